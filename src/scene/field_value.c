/* Fields as scripts read and write them. */
#include "scene/field.h"
#include "value/collection.h"
#include "value/convert.h"

static const sky_kind type_kinds[] = {
    [SKY_FIELD_FLOAT] = SKY_NUMBER,
    [SKY_FIELD_INT] = SKY_NUMBER,
    [SKY_FIELD_BOOL] = SKY_BOOL,
    [SKY_FIELD_ENUM] = SKY_STRING,
    [SKY_FIELD_STRING] = SKY_STRING,
    [SKY_FIELD_VEC3] = SKY_VECTOR,
    [SKY_FIELD_COLOR] = SKY_COLOR,
    [SKY_FIELD_LINK] = SKY_ENTITY | SKY_STRING | SKY_NONE,
    [SKY_FIELD_VEC2] = SKY_VECTOR,
    [SKY_FIELD_VEC4] = SKY_LIST | SKY_NUMBER | SKY_VECTOR,
    [SKY_FIELD_JSON] = SKY_NONE | SKY_BOOL | SKY_NUMBER | SKY_VECTOR | SKY_COLOR | SKY_ENTITY | SKY_STRING |
                       SKY_LIST | SKY_MAP,
};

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

static bool get_four(sky_heap *heap, const float *numbers, sky_value *out)
{
    if (!sky_list_new(heap, 4, out))
        return false;
    for (size_t i = 0; i < 4; i++)
        sky_list_append(out->list, sky_number(numbers[i]));
    return true;
}

static bool get_json(sky_heap *heap, sky_str text, sky_value *out)
{
    sky_arena arena = {0};
    const sky_json *json = sky_field_parse_json(&arena, text);
    bool ok = json && sky_value_from_json(heap, json, out);
    sky_arena_free(&arena);
    return ok;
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
    case SKY_FIELD_VEC4:
        return get_four(heap, &SKY_FIELD_READ(float, field, data), out);
    case SKY_FIELD_JSON:
        return get_json(heap, sky_field_text(field, data), out);
    case SKY_FIELD_LINK:
        assert(!"a link is read with sky_link_target");
    }
    return true;
}

static bool set_four(const sky_field *field, void *data, sky_value value, sky_error *err)
{
    float numbers[4] = {0};
    size_t count = 0;
    if (value.kind == SKY_NUMBER) {
        numbers[count++] = (float)value.number;
    } else if (value.kind == SKY_VECTOR) {
        const sky_vec3 v = sky_as_vec3(value);
        memcpy(numbers, &v, sizeof v);
        count = 3;
    } else if (value.kind == SKY_LIST && value.list->count <= 4) {
        for (; count < value.list->count && value.list->items[count].kind == SKY_NUMBER; count++)
            numbers[count] = (float)value.list->items[count].number;
        count = count == value.list->count ? count : 0;
    }
    if (count == 0)
        return sky_fail(err, SKY_ERR_TYPE_MISMATCH, "%s takes a number, or a list of one to four",
                        field->name);
    SKY_FIELD_PLACE(sky_vec4, field, data) = sky_vec4_spread(numbers, count);
    return true;
}

static bool set_json(sky_heap *heap, const sky_field *field, void *data, sky_value value, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *json = sky_value_to_json(&arena, value);
    bool ok = arena.failed ? sky_fail_memory(err) : sky_field_set_json(heap, field, data, json, err);
    sky_arena_free(&arena);
    return ok;
}

bool sky_field_set_value(sky_heap *heap, const sky_field *field, void *data, sky_value value, sky_error *err)
{
    if (field->type == SKY_FIELD_VEC4)
        return set_four(field, data, value, err);
    if (field->type == SKY_FIELD_JSON)
        return set_json(heap, field, data, value, err);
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
    case SKY_FIELD_VEC4:
    case SKY_FIELD_JSON:
    case SKY_FIELD_LINK:
        assert(!"a link is written with sky_link_set_value");
    }
    return true;
}
