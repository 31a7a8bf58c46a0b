/* JSON into the fields of a component or of the environment. Messages here start with the field's name, and
 * the component's is put in front of it. */
#include "base/number.h"
#include "scene/kept.h"
#include "scene/read/reader.h"

static bool fail_form(const sky_field *field, const char *form, const sky_json *json, sky_error *err)
{
    return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s must be %s, not %s", field->name, form,
                    sky_json_kind_name(json));
}

static bool read_float(const sky_field *field, const sky_json *json, float *out, sky_error *err)
{
    if (json->kind != SKY_JSON_NUMBER)
        return fail_form(field, field->type == SKY_FIELD_FLOAT ? "a number" : "made of numbers", json, err);
    *out = (float)json->number;
    return isfinite(*out) || sky_fail(err, SKY_ERR_INVALID_VALUE,
                                      "%s has a number that is too large for a 32-bit float", field->name);
}

static bool read_floats(const sky_field *field, const sky_json *array, float *out, sky_error *err)
{
    SKY_JSON_EACH(item, array)
        if (!read_float(field, item, out++, err))
            return false;
    return true;
}

static bool read_int(const sky_field *field, const sky_json *json, int32_t *out, sky_error *err)
{
    if (json->kind != SKY_JSON_NUMBER)
        return fail_form(field, "a number", json, err);
    if (!(json->number > INT32_MIN - 1.0 && json->number < INT32_MAX + 1.0))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s is too large for a 32-bit integer", field->name);
    *out = (int32_t)json->number;
    return true;
}

/* An axis that is left out stays as it is. */
static bool read_axes(const sky_field *field, const sky_json *object, float xyz[3], sky_error *err)
{
    SKY_JSON_EACH(member, object) {
        size_t axis = sky_name_index((const char *const[]){"x", "y", "z", NULL}, sky_json_key(member));
        if (axis == SKY_NOT_FOUND)
            return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s has the axes x, y and z, not \"%s\"", field->name,
                            member->key);
        if (!read_float(field, member, &xyz[axis], err))
            return false;
    }
    return true;
}

/* A 2-vector may be written with a z, which is dropped. */
static bool read_vector(const sky_field *field, const sky_json *json, sky_vec3 *v, sky_error *err)
{
    unsigned axes = field->type == SKY_FIELD_VEC2 ? 2 : 3;
    float xyz[3] = {v->x, v->y, v->z};
    bool ok;
    if (json->kind == SKY_JSON_NUMBER) {
        ok = read_float(field, json, xyz, err);
        xyz[1] = xyz[2] = xyz[0];
    } else if (json->kind == SKY_JSON_OBJECT) {
        ok = read_axes(field, json, xyz, err);
    } else if (json->kind != SKY_JSON_ARRAY) {
        ok = fail_form(field,
                       axes == 2 ? "[x, y], {x, y} or one number" : "[x, y, z], {x, y, z} or one number",
                       json, err);
    } else if (json->size < axes || json->size > 3) {
        ok = sky_fail(err, SKY_ERR_INVALID_VALUE, "%s must have %u numbers, not %u", field->name, axes,
                      json->size);
    } else {
        ok = read_floats(field, json, xyz, err);
    }
    if (ok)
        *v = (sky_vec3){xyz[0], xyz[1], axes == 2 ? 0 : xyz[2]};
    return ok;
}

static bool read_four(const sky_field *field, const sky_json *json, sky_vec4 *v, sky_error *err)
{
    float numbers[4];
    bool is_one = json->kind == SKY_JSON_NUMBER;
    if (!is_one && (json->kind != SKY_JSON_ARRAY || json->size < 1 || json->size > 4))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s must be a number, or an array of one to four",
                        field->name);
    if (!(is_one ? read_float : read_floats)(field, json, numbers, err))
        return false;
    *v = sky_vec4_spread(numbers, is_one ? 1 : json->size);
    return true;
}

static bool read_color(const sky_field *field, const sky_json *json, sky_color *color, sky_error *err)
{
    if (json->kind == SKY_JSON_STRING && sky_color_parse(sky_json_str(json), color))
        return true;
    if (json->kind != SKY_JSON_ARRAY || json->size < 3 || json->size > 4) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s is not a color", field->name);
        return sky_hint(err, "write \"#rrggbb\", \"#rrggbbaa\", [r, g, b] or [r, g, b, a]");
    }
    float rgba[4] = {0, 0, 0, 1};
    if (!read_floats(field, json, rgba, err))
        return false;
    *color = (sky_color){rgba[0], rgba[1], rgba[2], rgba[3]};
    return true;
}

static bool read_value(sky_reader *reader, const sky_field *field, const sky_json *json, void *data)
{
    sky_error *err = reader->err;
    switch (field->type) {
    case SKY_FIELD_LINK:
        return sky_read_link(reader, field, json, &SKY_FIELD_PLACE(sky_link, field, data));
    case SKY_FIELD_FLOAT:
        return read_float(field, json, &SKY_FIELD_PLACE(float, field, data), err);
    case SKY_FIELD_INT:
        return read_int(field, json, &SKY_FIELD_PLACE(int32_t, field, data), err);
    case SKY_FIELD_VEC2:
    case SKY_FIELD_VEC3:
        return read_vector(field, json, &SKY_FIELD_PLACE(sky_vec3, field, data), err);
    case SKY_FIELD_VEC4:
        return read_four(field, json, &SKY_FIELD_PLACE(sky_vec4, field, data), err);
    case SKY_FIELD_JSON:
        return sky_field_set_json(reader->scene->heap, field, data, json, err);
    case SKY_FIELD_COLOR:
        return read_color(field, json, &SKY_FIELD_PLACE(sky_color, field, data), err);
    case SKY_FIELD_BOOL:
        if (json->kind != SKY_JSON_BOOL)
            return fail_form(field, "true or false", json, err);
        SKY_FIELD_PLACE(bool, field, data) = json->boolean;
        return true;
    case SKY_FIELD_ENUM:
    case SKY_FIELD_STRING:
        break;
    }
    if (json->kind != SKY_JSON_STRING)
        return fail_form(field, "a string", json, err);
    return sky_field_set_text(reader->scene->heap, field, data, sky_json_str(json), err);
}

/* Tells whether the number had to move. */
static bool clamp(const sky_field *field, void *data)
{
    if (field->type == SKY_FIELD_INT) {
        int32_t *place = &SKY_FIELD_PLACE(int32_t, field, data), given = *place;
        *place = (int32_t)SKY_CLAMP(given, field->min, field->max);
        return *place != given;
    }
    float *place = &SKY_FIELD_PLACE(float, field, data), given = *place;
    float clamped = sky_field_clamp(field, given);
    if (clamped != given)
        *place = clamped;
    return clamped != given;
}

static bool read_field(sky_reader *reader, const sky_component_def *def, const sky_field *field,
                       const sky_json *json, void *data)
{
    sky_error *err = reader->err;
    reader->line = json->line;
    if (!read_value(reader, field, json, data)) {
        if (err->code == SKY_ERR_INVALID_VALUE)
            sky_error_prefix(err, "%s.", def->name);
        return false;
    }
    if (sky_field_has_range(field) && clamp(field, data))
        sky_reader_warn(reader, "%s.%s was clamped to its range, %s to %s", def->name, field->name,
                        sky_format_double(field->min).text, sky_format_double(field->max).text);
    return !field->check || field->check(sky_json_str(json), err) || sky_reader_tolerate(reader);
}

static bool unknown_field(sky_reader *reader, const sky_component_def *def, const sky_json *member,
                          sky_json *kept)
{
    sky_suggestion suggestion = sky_suggest_start(sky_json_key(member), SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < def->field_count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(def->fields[i].name));
    sky_error_set(reader->err, SKY_ERR_UNKNOWN_FIELD, "%s has no field \"%s\"", def->name, member->key);
    if (!sky_suggest_hint(&suggestion, reader->err) && !reader->file)
        sky_error_hint(reader->err, "component_schema lists the fields");
    return sky_reader_set_aside(reader, member, kept);
}

/* Early scenes have another name for one field. */
static sky_str present_name(const sky_component_def *def, const sky_json *member)
{
    const bool is_former = strcmp(def->name, "attach") == 0 && sky_str_is(sky_json_key(member), "target");
    return is_former ? sky_str_of("character") : sky_json_key(member);
}

bool sky_read_fields(sky_reader *reader, const sky_component_def *def, const sky_json *object, void *data,
                     sky_string **kept)
{
    if (!sky_reader_expect(reader, object, SKY_JSON_OBJECT, def->name))
        return false;

    sky_json *unknown = sky_kept_open(&reader->scratch, *kept);
    SKY_JSON_EACH(member, object) {
        const sky_field *field = sky_field_find(def, present_name(def, member));
        if (!(field ? read_field(reader, def, field, member, data)
                    : unknown_field(reader, def, member, unknown)))
            return false;
    }
    return sky_reader_store(reader, unknown, kept);
}

bool sky_read_environment(sky_reader *reader, const sky_json *object)
{
    sky_scene *scene = reader->scene;
    return sky_read_fields(reader, &sky_environment_def, object, sky_scene_edit_environment(scene),
                           &scene->kept_environment);
}

bool sky_environment_patch(sky_scene *scene, const sky_json *patch, sky_warnings *warnings, sky_error *err)
{
    sky_reader reader = {.scene = scene, .warnings = warnings, .err = err};
    bool ok = sky_read_environment(&reader, patch);
    sky_arena_free(&reader.scratch);
    return ok;
}
