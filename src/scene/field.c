#include "scene/field.h"

#include "base/buf.h"
#include "base/suggest.h"
#include "scene/content.h"

static const size_t type_sizes[] = {
    [SKY_FIELD_FLOAT] = sizeof(float),         [SKY_FIELD_INT] = sizeof(int32_t),
    [SKY_FIELD_BOOL] = sizeof(bool),           [SKY_FIELD_ENUM] = sizeof(int32_t),
    [SKY_FIELD_STRING] = sizeof(sky_string *), [SKY_FIELD_VEC3] = sizeof(sky_vec3),
    [SKY_FIELD_COLOR] = sizeof(sky_color),     [SKY_FIELD_LINK] = sizeof(sky_link),
    [SKY_FIELD_VEC2] = sizeof(sky_vec3),
};

static const sky_kind type_kinds[] = {
    [SKY_FIELD_FLOAT] = SKY_NUMBER,  [SKY_FIELD_INT] = SKY_NUMBER,
    [SKY_FIELD_BOOL] = SKY_BOOL,     [SKY_FIELD_ENUM] = SKY_STRING,
    [SKY_FIELD_STRING] = SKY_STRING, [SKY_FIELD_VEC3] = SKY_VECTOR,
    [SKY_FIELD_COLOR] = SKY_COLOR,   [SKY_FIELD_LINK] = SKY_ENTITY | SKY_STRING | SKY_NONE,
    [SKY_FIELD_VEC2] = SKY_VECTOR,
};

// clang-format off
static const char *const reserved_names[] = {
    "body", "collider", "character", "physics_world", "navmesh", "nav_agent", "nav_obstacle",
    "animator", "attach", "sequencer", "particles", "audio", "listener", "sprite", "sprite_anim", "tilemap",
    "text", "light2d", "camera2d", "ui", "dialogue", "persist", "persistent", "carry",
    "reflection_probe", "terrain", "foliage", "water", "fluid", "groom", "vehicle", "chase_camera", "ik",
    "characterIk", "parallax", "particles2d", "body2d", "collider2d", "character2d", "joint2d",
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

size_t sky_field_floats(const sky_field *field)
{
    return field->type == SKY_FIELD_COLOR  ? 4
           : field->type == SKY_FIELD_VEC3 ? 3
           : field->type == SKY_FIELD_VEC2 ? 2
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

    assert(field->type == SKY_FIELD_STRING);
    return sky_string_assign(heap, &SKY_FIELD_PLACE(sky_string *, field, data), text) || sky_fail_memory(err);
}

static void hash_vec3(sky_hasher *hasher, sky_vec3 v)
{
    sky_hash_number(hasher, v.x);
    sky_hash_number(hasher, v.y);
    sky_hash_number(hasher, v.z);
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
        sky_hash_str(hasher, sky_field_text(field, data));
        break;
    case SKY_FIELD_VEC2:
    case SKY_FIELD_VEC3:
        hash_vec3(hasher, SKY_FIELD_READ(sky_vec3, field, data));
        break;
    case SKY_FIELD_COLOR: {
        sky_color color = SKY_FIELD_READ(sky_color, field, data);
        hash_vec3(hasher, (sky_vec3){color.r, color.g, color.b});
        sky_hash_number(hasher, color.a);
        break;
    }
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
    return field->type == SKY_FIELD_STRING ? SKY_FIELD_READ(sky_string *, field, data) : NULL;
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
    if (field->type == SKY_FIELD_STRING)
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

/* Script access */

sky_kind sky_field_kind(const sky_field *field)
{
    return type_kinds[field->type];
}

static bool get_text(sky_heap *heap, const sky_field *field, const void *data, sky_value *out)
{
    sky_string *text = sky_string_intern(heap, sky_field_text(field, data));
    if (text)
        *out = sky_string_value(text);
    return text;
}

bool sky_field_get_value(sky_heap *heap, const sky_field *field, const void *data, sky_value *out)
{
    switch (field->type) {
    case SKY_FIELD_FLOAT:
        *out = sky_number(SKY_FIELD_READ(float, field, data));
        break;
    case SKY_FIELD_INT:
        *out = sky_number(SKY_FIELD_READ(int32_t, field, data));
        break;
    case SKY_FIELD_BOOL:
        *out = sky_bool(SKY_FIELD_READ(bool, field, data));
        break;
    case SKY_FIELD_VEC2:
    case SKY_FIELD_VEC3:
        *out = sky_vector(SKY_FIELD_READ(sky_vec3, field, data));
        break;
    case SKY_FIELD_COLOR:
        return sky_color_new(heap, SKY_FIELD_READ(sky_color, field, data), out);
    case SKY_FIELD_ENUM:
    case SKY_FIELD_STRING:
        return get_text(heap, field, data, out);
    case SKY_FIELD_LINK:
        assert(!"a link is read with sky_link_target");
    }
    return true;
}

bool sky_field_set_value(sky_heap *heap, const sky_field *field, void *data, sky_value value, sky_error *err)
{
    if (value.kind != sky_field_kind(field))
        return sky_fail(err, SKY_ERR_TYPE_MISMATCH, "%s takes a value of type %s, not %s", field->name,
                        sky_kind_name(sky_field_kind(field)), sky_kind_name(value.kind));
    if (value.kind == SKY_NUMBER && isnan(value.number))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s cannot be nan", field->name);

    switch (field->type) {
    case SKY_FIELD_FLOAT:
        SKY_FIELD_PLACE(float, field, data) = sky_field_clamp(field, (float)value.number);
        break;
    case SKY_FIELD_INT:
        SKY_FIELD_PLACE(int32_t, field, data) = (int32_t)SKY_CLAMP(value.number, INT32_MIN, INT32_MAX);
        break;
    case SKY_FIELD_BOOL:
        SKY_FIELD_PLACE(bool, field, data) = value.boolean;
        break;
    case SKY_FIELD_VEC2:
        SKY_FIELD_PLACE(sky_vec3, field, data) = (sky_vec3){sky_as_vec3(value).x, sky_as_vec3(value).y, 0};
        break;
    case SKY_FIELD_VEC3:
        SKY_FIELD_PLACE(sky_vec3, field, data) = sky_as_vec3(value);
        break;
    case SKY_FIELD_COLOR:
        SKY_FIELD_PLACE(sky_color, field, data) = value.color->rgba;
        break;
    case SKY_FIELD_ENUM:
    case SKY_FIELD_STRING:
        return sky_field_set_text(heap, field, data, sky_string_str(value.string), err);
    case SKY_FIELD_LINK:
        assert(!"a link is written with sky_link_set_value");
    }
    return true;
}
