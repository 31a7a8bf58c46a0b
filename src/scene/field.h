/* Field tables. One row drives loading, saving, validation, schemas, script access, undo and hashing. */
#pragma once
#include "base/error.h"
#include "base/hash.h"
#include "base/json.h"
#include "value/string.h"

typedef enum sky_field_type {
    SKY_FIELD_FLOAT,  /* float */
    SKY_FIELD_INT,    /* int32_t */
    SKY_FIELD_BOOL,   /* bool */
    SKY_FIELD_ENUM,   /* int32_t: a place in `choices` */
    SKY_FIELD_STRING, /* sky_string *, interned; NULL is "" */
    SKY_FIELD_VEC2,   /* sky_vec3, with a z of 0 */
    SKY_FIELD_VEC3,   /* sky_vec3 */
    SKY_FIELD_COLOR,  /* sky_color */
    SKY_FIELD_LINK,   /* sky_link */
    SKY_FIELD_VEC4,   /* sky_vec4 */
    SKY_FIELD_JSON,   /* sky_string *, interned: any JSON, as compact text. It needs a `default_text` */
} sky_field_type;

/* A reference from a component to an entity, which link.h follows. Zero is none. */
typedef struct sky_link {
    sky_id id;        /* 0 until it is bound */
    sky_string *name; /* interned; what it means while no entity has the id */
    bool awaited;     /* the id is that of a member of a missing prefab, for which no namesake will do */
} sky_link;

typedef struct sky_field {
    const char *name;
    size_t offset;
    sky_field_type type;
    double min, max;            /* both 0 when any number will do */
    const char *const *choices; /* of an enum, ending in NULL */
    const char *default_text;   /* of a string, or of JSON */
    /* Of a string that names something: fails when it does not. NULL when any text will do. */
    bool (*check)(sky_str text, sky_error *err);
    const char *doc;
} sky_field;

/* The start of a row: its name in files, and the member of the component's struct that holds it. */
#define SKY_FIELD(key, owner, member, kind) \
    .name = (key), .offset = offsetof(owner, member), .type = SKY_FIELD_##kind
#define SKY_RANGE(low, high) .min = (low), .max = (high)
#define SKY_CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

/* The field inside a component, as the C type that `field->type` names. */
#define SKY_FIELD_PLACE(type, field, data) (*(type *)((char *)(data) + (field)->offset))            // NOLINT
#define SKY_FIELD_READ(type, field, data) (*(type const *)((const char *)(data) + (field)->offset)) // NOLINT

/* A component type, or the environment. */
typedef struct sky_component_def {
    const char *name;
    const char *doc;
    size_t size;
    const void *defaults;
    const sky_field *fields;
    size_t field_count;
    bool cosmetic;    /* `on frame` handlers may write its fields */
    bool gives_color; /* its `color` is the entity's, where that has no mesh and no light */
} sky_component_def;

/* The component types that an engine knows, in the order they are written. */
typedef struct sky_component_set {
    const sky_component_def *const *defs;
    size_t count;
    const struct sky_system *const *systems; /* that act on them, ending in NULL; or NULL for none */
} sky_component_set;

/* The place of a name in a list that ends in NULL, or SKY_NOT_FOUND. */
size_t sky_name_index(const char *const *names, sky_str name);

/* Hints at the name in such a list that is nearest to a mistyped one, or else lists them. Always false. */
bool sky_hint_names(const char *const *names, sky_str typed, sky_error *err);

/* NULL when there is no such name. */
const sky_component_def *sky_component_find(const sky_component_set *set, sky_str name);
const sky_field *sky_field_find(const sky_component_def *def, sky_str name);

/* True for the name of a component that the scene format has and this engine does not act on yet. */
bool sky_component_is_reserved(sky_str name);

static inline bool sky_field_has_range(const sky_field *field)
{
    return field->min < field->max;
}

/* How many floats in a row it consists of: 0 when it is of another type. */
size_t sky_field_floats(const sky_field *field);

/* Whether an enum has a choice at this place. */
bool sky_field_has_choice(const sky_field *field, int32_t place);

/* The value in the field's range that is nearest to a number. */
float sky_field_clamp(const sky_field *field, float number);

/* Whether a reader of files would leave the field as it is. A script can put numbers there that one would
 * not. */
bool sky_field_fits_a_file(const sky_field *field, const void *data);

/* Whole components. `data` is a struct of `def->size` bytes that owns its strings. */

/* Fills `data` with the defaults. False without memory, when it still has to be released. */
SKY_MUST_CHECK bool sky_fields_init(sky_heap *heap, const sky_component_def *def, void *data);

/* Fills `to`, which owns nothing yet. */
void sky_fields_copy(const sky_component_def *def, void *to, const void *from);
void sky_fields_release(sky_heap *heap, const sky_component_def *def, void *data);

/* Compares bits, so that 0 differs from -0 as it does in a file. */
bool sky_fields_equal(const sky_component_def *def, const void *a, const void *b);
void sky_fields_hash(sky_hasher *hasher, const sky_component_def *def, const void *data);

/* Only those that are not at their default, by name, so that a field added later changes nothing. */
void sky_fields_hash_changed(sky_hasher *hasher, const sky_component_def *def, const void *data);

/* The text of an enum, a string or JSON. */
sky_str sky_field_text(const sky_field *field, const void *data);

/* Sets an enum or a string. Fails, changing nothing, with invalid_value on a name that an enum lacks. */
bool sky_field_set_text(sky_heap *heap, const sky_field *field, void *data, sky_str text, sky_error *err);

/* Sets a field of the type JSON. Fails, changing nothing, with invalid_value when it nests too deep. */
bool sky_field_set_json(sky_heap *heap, const sky_field *field, void *data, const sky_json *json,
                        sky_error *err);

/* The tree of such a field's text. NULL without memory, and for NULL. */
sky_json *sky_field_parse_json(sky_arena *arena, sky_str text);

/* One to four numbers, spread over four as CSS spreads insets. */
sky_vec4 sky_vec4_spread(const float *numbers, size_t count);

/* Script access. `data` is the component. A link needs its scene, so only sky_field_kind takes one. */

/* What scripts read from the field and may write to it: one kind, except for a link and for JSON. A
 * 4-vector is a list, and also takes a number or a vector. */
sky_kind sky_field_kind(const sky_field *field);

/* False without memory. */
SKY_MUST_CHECK bool sky_field_get_value(sky_heap *heap, const sky_field *field, const void *data,
                                        sky_value *out);

/* Floats clamp to their range and ints truncate. Fails, changing nothing, with type_mismatch on another
 * kind, and with invalid_value on a name that an enum lacks or on NaN in a float or an int. */
bool sky_field_set_value(sky_heap *heap, const sky_field *field, void *data, sky_value value, sky_error *err);
