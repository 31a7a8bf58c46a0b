#include "systems/sequences/property.h"

#include "base/suggest.h"
#include "scene/record.h"
#include "tools/describe.h"

bool sky_keyed_field_find(sky_keyed_field *keyed, const sky_component_set *set, sky_str component,
                          sky_str field, sky_error *err)
{
    const sky_component_def *def =
        sky_str_is(component, "environment") ? &sky_environment_def : sky_component_find(set, component);
    *keyed = (sky_keyed_field){def, def ? sky_field_find(def, field) : NULL};
    if (keyed->field)
        return true;
    if (!def) {
        sky_unknown_component(set, component, "environment", err);
        return false;
    }
    sky_suggestion suggestion = sky_suggest_start(field, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < def->field_count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(def->fields[i].name));
    sky_error_set(err, SKY_ERR_UNKNOWN_FIELD, "%s has no field \"%.*s\"", def->name, SKY_STR_ARG(field));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "component_schema lists the fields");
    return false;
}

/* Values */

static bool blends(const sky_field *field)
{
    return field->type == SKY_FIELD_INT || sky_field_floats(field) > 0;
}

/* What the field wants, unless the key has it. */
static const char *lack_of(const sky_key *key, const sky_field *field)
{
    const bool is_text = key->value->kind == SKY_JSON_STRING;
    const size_t count = is_text ? 0 : key->number_count;
    switch (field->type) {
    case SKY_FIELD_FLOAT:
    case SKY_FIELD_INT:
        return key->value->kind == SKY_JSON_NUMBER && count == 1 ? NULL : "a number";
    case SKY_FIELD_VEC2:
        return count >= 1 && count <= 3 ? NULL : "[x, y] or one number";
    case SKY_FIELD_VEC3:
        return count == 1 || count == 3 ? NULL : "[x, y, z] or one number";
    case SKY_FIELD_VEC4:
        return count >= 1 ? NULL : "one to four numbers";
    case SKY_FIELD_COLOR:
        return key->number_count >= 3 ? NULL : "a color";
    case SKY_FIELD_BOOL:
        return key->value->kind == SKY_JSON_BOOL ? NULL : "true or false";
    case SKY_FIELD_LINK:
        return is_text || key->value->kind == SKY_JSON_NULL ? NULL : "an entity's name or null";
    case SKY_FIELD_ENUM:
    case SKY_FIELD_STRING:
        return is_text ? NULL : "a string";
    case SKY_FIELD_JSON:
        break;
    }
    return NULL;
}

bool sky_key_check(const sky_key *key, const sky_keyed_field *keyed, sky_error *err)
{
    const sky_field *field = keyed->field;
    const char *lack = lack_of(key, field);
    const sky_str text = sky_json_str(key->value);
    if (!lack && (field->type != SKY_FIELD_ENUM || sky_name_index(field->choices, text) != SKY_NOT_FOUND))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s.%s must be %s, not %.*s", keyed->def->name, field->name,
                  lack ? lack : "one of its choices", (int)SKY_MIN(key->value_text.size, 80),
                  key->value_text.data);
    return !lack && sky_hint_names(field->choices, text, err);
}

/* Four numbers, as the two vectors that a curve takes. */
typedef struct halves {
    sky_vec3 of[2];
} halves;

static halves numbers_of(const sky_key *key, const sky_field *field)
{
    sky_vec4 v = sky_vec4_spread(key->numbers, key->number_count);
    if (field->type == SKY_FIELD_COLOR && key->number_count == 3)
        v.w = 1;
    if (field->type == SKY_FIELD_VEC2)
        v.z = 0;
    return (halves){{{v.x, v.y, v.z}, {v.w}}};
}

/* The last key that has come, or else the first. */
static const sky_key *key_at(const sky_track *track, double time)
{
    return &track->keys[SKY_MAX(sky_track_keys_until(track, time), 1) - 1];
}

static bool blend(const sky_track *track, const sky_keyed_field *keyed, double time, halves *now,
                  sky_error *err)
{
    const sky_key *key = key_at(track, time), *last = &track->keys[track->key_count - 1];
    const sky_key *around[] = {key - (key > track->keys), key, key + (key < last),
                               key + SKY_MIN(last - key, 2)};
    sky_vec3 points[2][4];
    double times[4];
    for (size_t i = 0; i < 4; i++) {
        if (!sky_key_check(around[i], keyed, err))
            return false;
        const halves numbers = numbers_of(around[i], keyed->field);
        points[0][i] = numbers.of[0];
        points[1][i] = numbers.of[1];
        times[i] = around[i]->time;
    }
    const double part = key == last || time <= key->time
                            ? 0
                            : sky_ease_apply(&key->ease, (time - times[1]) / (times[2] - times[1]));
    for (size_t i = 0; i < 2; i++) {
        const sky_vec3 between = part == 0 ? points[i][1]
                                 : key->ease.kind == SKY_EASE_AUTO
                                     ? sky_curve_point(points[i], times, part)
                                     : sky_line_point(points[i][1], points[i][2], part);
        now->of[i] = sky_vec3_is_finite(between) ? between : points[i][1];
    }
    return true;
}

static bool write_numbers(const sky_track *track, const sky_keyed_field *keyed, double time, void *data,
                          sky_error *err)
{
    const sky_field *field = keyed->field;
    halves now;
    if (!blend(track, keyed, time, &now, err))
        return false;
    const float numbers[] = {sky_field_clamp(field, now.of[0].x), now.of[0].y, now.of[0].z, now.of[1].x};
    if (field->type == SKY_FIELD_INT)
        SKY_FIELD_PLACE(int32_t, field, data) =
            (int32_t)SKY_CLAMP(round((double)numbers[0]), INT32_MIN, INT32_MAX);
    else
        memcpy(&SKY_FIELD_PLACE(float, field, data), numbers, sky_field_floats(field) * sizeof(float));
    return true;
}

bool sky_property_write(sky_heap *heap, const sky_track *track, const sky_keyed_field *keyed, double time,
                        void *data, sky_error *err)
{
    const sky_field *field = keyed->field;
    const sky_key *key = key_at(track, time);
    if (blends(field))
        return write_numbers(track, keyed, time, data, err);
    if (!sky_key_check(key, keyed, err))
        return false;
    if (field->type == SKY_FIELD_BOOL) {
        SKY_FIELD_PLACE(bool, field, data) = key->value->boolean;
        return true;
    }
    if (field->type == SKY_FIELD_LINK)
        return sky_link_set(heap, &SKY_FIELD_PLACE(sky_link, field, data), 0, sky_json_str(key->value)) ||
               sky_fail_memory(err);
    if (field->type == SKY_FIELD_JSON)
        return sky_str_equal(sky_field_text(field, data), key->value_text) ||
               sky_field_set_json(heap, field, data, key->value, err);
    return sky_field_set_text(heap, field, data, sky_json_str(key->value), err);
}

sky_json *sky_property_json(sky_arena *arena, const sky_track *track, const sky_keyed_field *keyed,
                            double time, sky_error *err)
{
    const sky_key *key = key_at(track, time);
    if (!blends(keyed->field))
        return sky_key_check(key, keyed, err) ? sky_json_copy(arena, key->value) : NULL;
    void *data = sky_arena_alloc(arena, keyed->def->size);
    if (!(data ? write_numbers(track, keyed, time, data, err) : sky_fail_memory(err)))
        return NULL;
    return sky_field_to_json(arena, keyed->field, data);
}
