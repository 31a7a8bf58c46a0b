#include "scene/field.h"

#include "base/buf.h"
#include "base/suggest.h"
#include "scene/content.h"

static const size_t type_sizes[] = {
    [SKY_FIELD_FLOAT] = sizeof(float),         [SKY_FIELD_INT] = sizeof(int32_t),
    [SKY_FIELD_BOOL] = sizeof(bool),           [SKY_FIELD_ENUM] = sizeof(int32_t),
    [SKY_FIELD_STRING] = sizeof(sky_string *), [SKY_FIELD_VEC3] = sizeof(sky_vec3),
    [SKY_FIELD_COLOR] = sizeof(sky_color),     [SKY_FIELD_LINK] = sizeof(sky_link),
    [SKY_FIELD_VEC2] = sizeof(sky_vec3),       [SKY_FIELD_VEC4] = sizeof(sky_vec4),
    [SKY_FIELD_JSON] = sizeof(sky_string *),
};

// clang-format off
static const char *const reserved_names[] = {
    "reflection_probe", "terrain", "foliage", "water", "fluid", "groom", "vehicle", "chase_camera",
    "parallax", "particles2d", "body2d", "collider2d", "character2d", "joint2d",
    "physics2d_world", "sprite_trail", NULL,
};
// clang-format on

/* Names */

size_t sky_name_index(const char *const *names, sky_str name)
{
    for (size_t i = 0; names[i]; i++)
        if (sky_str_is(name, names[i]))
            return i;
    return SKY_NOT_FOUND;
}

bool sky_hint_names(const char *const *names, sky_str typed, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(typed, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; names[i]; i++)
        sky_suggest_offer(&suggestion, sky_str_of(names[i]));
    if (sky_suggest_hint(&suggestion, err))
        return false;

    sky_buf list = {0};
    for (size_t i = 0; names[i]; i++)
        sky_buf_printf(&list, "%s%s", i ? ", " : "", names[i]);
    if (!list.failed)
        sky_error_hint(err, "use one of: %s", list.data);
    sky_buf_free(&list);
    return false;
}

const sky_component_def *sky_component_find(const sky_component_set *set, sky_str name)
{
    for (size_t i = 0; i < set->count; i++)
        if (sky_str_is(name, set->defs[i]->name))
            return set->defs[i];
    return NULL;
}

const sky_field *sky_field_find(const sky_component_def *def, sky_str name)
{
    /* A load asks this for every field of every entity; the first letter rules most rows out. */
    for (size_t i = 0; name.size && i < def->field_count; i++)
        if (def->fields[i].name[0] == name.data[0] && sky_str_is(name, def->fields[i].name))
            return &def->fields[i];
    return NULL;
}

bool sky_component_is_reserved(sky_str name)
{
    return sky_name_index(reserved_names, name) != SKY_NOT_FOUND;
}

/* One field */

static bool holds_text(const sky_field *field)
{
    return field->type == SKY_FIELD_STRING || field->type == SKY_FIELD_JSON;
}

size_t sky_field_floats(const sky_field *field)
{
    return field->type == SKY_FIELD_COLOR || field->type == SKY_FIELD_VEC4 ? 4
           : field->type == SKY_FIELD_VEC3                                 ? 3
           : field->type == SKY_FIELD_VEC2                                 ? 2
                                                                           : field->type == SKY_FIELD_FLOAT;
}

bool sky_field_has_choice(const sky_field *field, int32_t place)
{
    int32_t count = 0;
    while (field->choices[count])
        count++;
    return place >= 0 && place < count;
}

float sky_field_clamp(const sky_field *field, float number)
{
    return sky_field_has_range(field) ? SKY_CLAMP(number, (float)field->min, (float)field->max) : number;
}

bool sky_field_fits_a_file(const sky_field *field, const void *data)
{
    if (field->type == SKY_FIELD_INT) {
        const int32_t number = SKY_FIELD_READ(int32_t, field, data);
        return !sky_field_has_range(field) || (number >= field->min && number <= field->max);
    }
    const float *numbers = &SKY_FIELD_READ(float, field, data);
    bool fits = true;
    for (size_t i = 0; i < sky_field_floats(field); i++)
        fits &= isfinite(numbers[i]) &&
                (field->type == SKY_FIELD_COLOR ? !signbit(numbers[i]) && numbers[i] <= 1
                                                : sky_field_clamp(field, numbers[i]) == numbers[i]);
    return fits;
}

sky_str sky_field_text(const sky_field *field, const void *data)
{
    if (field->type == SKY_FIELD_ENUM)
        return sky_str_of(field->choices[SKY_FIELD_READ(int32_t, field, data)]);
    return sky_string_str(SKY_FIELD_READ(sky_string *, field, data));
}

static bool set_choice(const sky_field *field, void *data, sky_str text, sky_error *err)
{
    size_t choice = sky_name_index(field->choices, text);
    if (choice == SKY_NOT_FOUND) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s cannot be \"%.*s\"", field->name, SKY_STR_ARG(text));
        return sky_hint_names(field->choices, text, err);
    }
    SKY_FIELD_PLACE(int32_t, field, data) = (int32_t)choice;
    return true;
}

bool sky_field_set_text(sky_heap *heap, const sky_field *field, void *data, sky_str text, sky_error *err)
{
    if (field->type == SKY_FIELD_ENUM)
        return set_choice(field, data, text, err);

    assert(holds_text(field));
    return sky_string_assign(heap, &SKY_FIELD_PLACE(sky_string *, field, data), text) || sky_fail_memory(err);
}

static bool nests_within(const sky_json *json, int levels)
{
    SKY_JSON_EACH(item, json)
        if (levels == 0 || !nests_within(item, levels - 1))
            return false;
    return true;
}

bool sky_field_set_json(sky_heap *heap, const sky_field *field, void *data, const sky_json *json,
                        sky_error *err)
{
    enum { DEEPEST = 32 }; /* which leaves room for the file around it */
    if (!nests_within(json, DEEPEST))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s nests more than %d deep", field->name, DEEPEST);
    sky_buf text = {0};
    sky_json_write(&text, json);
    bool ok =
        text.failed ? sky_fail_memory(err) : sky_field_set_text(heap, field, data, sky_buf_str(&text), err);
    sky_buf_free(&text);
    return ok;
}

sky_json *sky_field_parse_json(sky_arena *arena, sky_str text)
{
    sky_error unused; /* we wrote the text */
    return sky_json_parse(arena, text, &unused);
}

sky_vec4 sky_vec4_spread(const float *numbers, size_t count)
{
    float second = numbers[count > 1];
    return (sky_vec4){numbers[0], second, numbers[count > 2 ? 2 : 0], count > 3 ? numbers[3] : second};
}

static void hash_field(sky_hasher *hasher, const sky_field *field, const void *data)
{
    switch (field->type) {
    case SKY_FIELD_FLOAT:
        sky_hash_number(hasher, SKY_FIELD_READ(float, field, data));
        break;
    case SKY_FIELD_INT:
    case SKY_FIELD_ENUM:
        sky_hash_uint(hasher, (uint32_t)SKY_FIELD_READ(int32_t, field, data));
        break;
    case SKY_FIELD_BOOL:
        sky_hash_uint(hasher, SKY_FIELD_READ(bool, field, data));
        break;
    case SKY_FIELD_STRING:
    case SKY_FIELD_JSON:
        sky_hash_str(hasher, sky_field_text(field, data));
        break;
    case SKY_FIELD_VEC2:
    case SKY_FIELD_VEC3:
        sky_hash_vec3(hasher, SKY_FIELD_READ(sky_vec3, field, data));
        break;
    case SKY_FIELD_COLOR:
    case SKY_FIELD_VEC4:
        for (size_t i = 0; i < 4; i++)
            sky_hash_number(hasher, (&SKY_FIELD_READ(float, field, data))[i]);
        break;
    case SKY_FIELD_LINK:
        sky_hash_uint(hasher, SKY_FIELD_READ(sky_link, field, data).id);
        sky_hash_str(hasher, sky_string_str(SKY_FIELD_READ(sky_link, field, data).name));
        break;
    }
}

/* Whole components */

bool sky_fields_init(sky_heap *heap, const sky_component_def *def, void *data)
{
    memcpy(data, def->defaults, def->size);
    for (size_t i = 0; i < def->field_count; i++) {
        const sky_field *field = &def->fields[i];
        sky_error ignored;
        if (field->default_text &&
            !sky_field_set_text(heap, field, data, sky_str_of(field->default_text), &ignored))
            return false;
    }
    return true;
}

/* NULL for a field that holds none. */
static sky_string *owned_string(const sky_field *field, const void *data)
{
    if (field->type == SKY_FIELD_LINK)
        return SKY_FIELD_READ(sky_link, field, data).name;
    return holds_text(field) ? SKY_FIELD_READ(sky_string *, field, data) : NULL;
}

void sky_fields_copy(const sky_component_def *def, void *to, const void *from)
{
    memcpy(to, from, def->size);
    for (size_t i = 0; i < def->field_count; i++)
        sky_string_retain(owned_string(&def->fields[i], to));
}

void sky_fields_release(sky_heap *heap, const sky_component_def *def, void *data)
{
    for (size_t i = 0; i < def->field_count; i++)
        sky_string_release(heap, owned_string(&def->fields[i], data));
}

bool sky_fields_equal(const sky_component_def *def, const void *a, const void *b)
{
    for (size_t i = 0; i < def->field_count; i++) {
        const sky_field *field = &def->fields[i];
        if (memcmp((const char *)a + field->offset, (const char *)b + field->offset,
                   type_sizes[field->type]) != 0)
            return false;
    }
    return true;
}

static bool is_at_default(const sky_component_def *def, const sky_field *field, const void *data)
{
    if (holds_text(field))
        return sky_str_is(sky_field_text(field, data), field->default_text);
    if (field->type == SKY_FIELD_LINK)
        return !SKY_FIELD_READ(sky_link, field, data).id && !SKY_FIELD_READ(sky_link, field, data).name;
    return memcmp((const char *)data + field->offset, (const char *)def->defaults + field->offset,
                  type_sizes[field->type]) == 0;
}

void sky_fields_hash_changed(sky_hasher *hasher, const sky_component_def *def, const void *data)
{
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (is_at_default(def, field, data))
            continue;
        sky_hash_str(hasher, sky_str_of(field->name));
        hash_field(hasher, field, data);
    }
    sky_hash_uint(hasher, 0);
}

void sky_fields_hash(sky_hasher *hasher, const sky_component_def *def, const void *data)
{
    for (size_t i = 0; i < def->field_count; i++)
        hash_field(hasher, &def->fields[i], data);
}
