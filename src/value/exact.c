#include "value/exact.h"

#include "value/collection.h"
#include "value/convert.h"

/* Writing */

static sky_json *word_for(sky_arena *arena, double number)
{
    return sky_json_text(arena, isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

/* With a double's digits, so that reading it does not round twice. */
sky_json *sky_float_to_exact_json(sky_arena *arena, float number)
{
    return isfinite(number) ? sky_json_number(arena, number) : word_for(arena, number);
}

static sky_json *tagged(sky_arena *arena, const char *tag, sky_json *content)
{
    sky_json *array = sky_json_array(arena);
    sky_json_push(array, sky_json_text(arena, tag));
    if (content)
        sky_json_push(array, content);
    return array;
}

static sky_json *floats_json(sky_arena *arena, const char *tag, const float *numbers, size_t count)
{
    sky_json *array = tagged(arena, tag, NULL);
    for (size_t i = 0; i < count; i++)
        sky_json_push(array, sky_float_to_exact_json(arena, numbers[i]));
    return array;
}

static sky_json *collection_json(sky_arena *arena, sky_value value)
{
    sky_json *array = tagged(arena, value.kind == SKY_LIST ? "list" : "map", NULL);
    if (value.kind == SKY_LIST) {
        for (uint32_t i = 0; i < value.list->count && !arena->failed; i++)
            sky_json_push(array, sky_value_to_exact_json(arena, value.list->items[i]));
        return array;
    }
    SKY_TABLE_EACH(slot, &value.map->table) {
        sky_json_push(array, sky_json_string(arena, sky_string_str(value.map->table.keys[slot])));
        sky_json_push(array, sky_value_to_exact_json(arena, value.map->table.values[slot]));
    }
    return array;
}

sky_json *sky_value_to_exact_json(sky_arena *arena, sky_value value)
{
    switch (value.kind) {
    case SKY_UNSET:
        return tagged(arena, "unset", NULL);
    case SKY_NUMBER:
        return isfinite(value.number) ? sky_json_number(arena, value.number)
                                      : tagged(arena, "number", word_for(arena, value.number));
    case SKY_VECTOR:
        return floats_json(arena, "vec", (float[]){value.x, value.y, value.z}, 3);
    case SKY_COLOR: {
        sky_color color = value.color->rgba;
        return floats_json(arena, "color", (float[]){color.r, color.g, color.b, color.a}, 4);
    }
    case SKY_ENTITY:
        return tagged(arena, "entity", sky_json_uint(arena, value.id));
    case SKY_LIST:
    case SKY_MAP:
        return collection_json(arena, value);
    case SKY_STORED:
        return tagged(arena, "stored", sky_json_string(arena, sky_string_str(value.stored->json)));
    default:
        return sky_value_to_json(arena, value);
    }
}

/* Reading */

bool sky_number_from_exact_json(const sky_json *json, double *number)
{
    sky_str word = sky_json_str(json);
    if (sky_json_is(json, SKY_JSON_NUMBER))
        *number = json->number;
    else if (sky_str_is(word, "nan"))
        *number = NAN;
    else if (sky_str_is(word, "inf") || sky_str_is(word, "-inf"))
        *number = word.data[0] == '-' ? -INFINITY : INFINITY;
    else
        return false;
    return true;
}

static bool fail_form(sky_error *err)
{
    return sky_fail(err, SKY_ERR_INVALID_VALUE, "a value is in no known form");
}

static bool read_item(sky_heap *heap, const sky_json *json, sky_value *out, sky_error *err)
{
    if (!sky_value_from_exact_json(heap, json, out, err))
        return false;
    if (out->kind & SKY_ANY)
        return true;
    sky_release(heap, *out);
    return fail_form(err);
}

static bool fill_list(sky_heap *heap, const sky_json *first, sky_list *list, sky_error *err)
{
    SKY_EACH(json, first) {
        sky_value item;
        if (!read_item(heap, json, &item, err))
            return false;
        sky_list_append(list, item);
    }
    return true;
}

static bool fill_map(sky_heap *heap, const sky_json *first, sky_map *map, sky_error *err)
{
    for (const sky_json *key = first; key; key = key->next->next) {
        sky_value item;
        if (key->kind != SKY_JSON_STRING || !key->next)
            return fail_form(err);
        if (!read_item(heap, key->next, &item, err))
            return false;
        sky_string *name = sky_string_intern(heap, sky_json_str(key));
        bool ok = name && sky_map_set(heap, map, name, item);
        sky_string_release(heap, name);
        sky_release(heap, item);
        if (!ok)
            return sky_fail_memory(err);
    }
    return true;
}

static bool read_collection(sky_heap *heap, const sky_json *array, bool is_list, sky_value *out,
                            sky_error *err)
{
    if (!(is_list ? sky_list_new(heap, array->size - 1, out) : sky_map_new(heap, array->size / 2, out)))
        return sky_fail_memory(err);
    const sky_json *first = array->first->next;
    if (is_list ? fill_list(heap, first, out->list, err) : fill_map(heap, first, out->map, err))
        return true;
    sky_release(heap, *out);
    return false;
}

static bool read_stored(sky_heap *heap, sky_str text, sky_value *out, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *json = sky_json_parse(&arena, text, err);
    bool ok = json && (sky_value_store_json(heap, json, out) || sky_fail_memory(err));
    sky_arena_free(&arena);
    return ok;
}

static bool read_numbers(const sky_json *array, size_t count, double *numbers)
{
    bool ok = array->size == count + 1;
    for (const sky_json *item = array->first->next; ok && item; item = item->next)
        ok = sky_number_from_exact_json(item, numbers++);
    return ok;
}

static bool read_tagged(sky_heap *heap, const sky_json *array, sky_value *out, sky_error *err)
{
    sky_str tag = sky_json_str(array->first);
    const sky_json *content = sky_json_at(array, 1);
    double n[4] = {0};
    sky_id id;
    if (sky_str_is(tag, "list") || sky_str_is(tag, "map"))
        return read_collection(heap, array, tag.data[0] == 'l', out, err);
    if (sky_str_is(tag, "stored"))
        return read_stored(heap, sky_json_str(content), out, err);
    if (sky_str_is(tag, "color") && read_numbers(array, 4, n))
        return sky_color_new(heap, (sky_color){(float)n[0], (float)n[1], (float)n[2], (float)n[3]}, out) ||
               sky_fail_memory(err);
    if (sky_str_is(tag, "vec") && read_numbers(array, 3, n))
        *out = sky_vector((sky_vec3){(float)n[0], (float)n[1], (float)n[2]});
    else if (sky_str_is(tag, "number") && read_numbers(array, 1, n))
        *out = sky_number(n[0]);
    else if (sky_str_is(tag, "entity") && content && sky_json_to_uint64(content, &id))
        *out = sky_entity_reference(id, 0);
    else if (sky_str_is(tag, "unset"))
        *out = (sky_value){0};
    else
        return fail_form(err);
    return true;
}

bool sky_value_from_exact_json(sky_heap *heap, const sky_json *json, sky_value *out, sky_error *err)
{
    if (json->kind == SKY_JSON_ARRAY)
        return read_tagged(heap, json, out, err);
    if (json->kind == SKY_JSON_OBJECT)
        return fail_form(err);
    if (json->kind != SKY_JSON_STRING)
        return sky_value_from_json(heap, json, out);
    sky_string *string = sky_string_new(heap, sky_json_str(json));
    if (string)
        *out = sky_string_value(string);
    return string || sky_fail_memory(err);
}
