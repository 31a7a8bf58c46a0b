#include "value/tagged.h"

#include "value/collection.h"
#include "value/convert.h"
#include "value/exact.h"

/* Writing */

static sky_json *tag(sky_arena *arena, const char *name, sky_json *content)
{
    sky_json *object = sky_json_object(arena);
    sky_json_add(object, name, content);
    return object;
}

static sky_json *floats_json(sky_arena *arena, const float *numbers, size_t count)
{
    sky_json *array = sky_json_array(arena);
    for (size_t i = 0; i < count; i++)
        sky_json_push(array,
                      (isfinite(numbers[i]) ? sky_json_float : sky_float_to_exact_json)(arena, numbers[i]));
    return array;
}

static sky_json *list_json(sky_arena *arena, const sky_list *list)
{
    sky_json *array = sky_json_array(arena);
    for (uint32_t i = 0; i < list->count && !arena->failed; i++)
        sky_json_push(array, sky_value_to_tagged_json(arena, list->items[i]));
    return array;
}

static sky_str escaped(sky_arena *arena, sky_str key)
{
    char *longer = key.size > 0 && key.data[0] == '$' ? sky_arena_alloc(arena, key.size + 1) : NULL;
    if (!longer)
        return key;
    longer[0] = '$';
    memcpy(longer + 1, key.data, key.size);
    return (sky_str){longer, key.size + 1};
}

static sky_json *map_json(sky_arena *arena, const sky_table *table)
{
    sky_json *object = sky_json_object(arena);
    SKY_TABLE_EACH(slot, table) {
        if (arena->failed)
            break;
        sky_json_add_copy(arena, object, escaped(arena, sky_string_str(table->keys[slot])),
                          sky_value_to_tagged_json(arena, table->values[slot]));
    }
    return object;
}

sky_json *sky_value_to_tagged_json(sky_arena *arena, sky_value value)
{
    arena->failed |= arena->total > SKY_LARGEST_TAGGED_TREE;
    if (arena->failed)
        return NULL;
    switch (value.kind) {
    case SKY_NUMBER:
        return isfinite(value.number)
                   ? sky_json_number(arena, value.number)
                   : tag(arena, "$number", sky_float_to_exact_json(arena, (float)value.number));
    case SKY_VECTOR:
        return tag(arena, "$vec", floats_json(arena, (float[]){value.x, value.y, value.z}, 3));
    case SKY_COLOR: {
        const sky_color color = value.color->rgba;
        return tag(arena, "$color", floats_json(arena, (float[]){color.r, color.g, color.b, color.a}, 4));
    }
    case SKY_ENTITY:
        return tag(arena, SKY_ENTITY_TAG, sky_json_uint(arena, value.id));
    case SKY_LIST:
        return list_json(arena, value.list);
    case SKY_MAP:
        return map_json(arena, &value.map->table);
    case SKY_STORED:
        return tag(arena, "$json", sky_value_to_json(arena, value));
    case SKY_UNSET:
        return sky_json_null(arena);
    default:
        return sky_value_to_json(arena, value);
    }
}

/* Reading */

static const sky_json *content_of(const sky_json *json, const char *name)
{
    return sky_json_is(json, SKY_JSON_OBJECT) && json->size == 1 ? sky_json_get(json, name) : NULL;
}

static bool read_floats(const sky_json *array, float *numbers, size_t count)
{
    if (!sky_json_is(array, SKY_JSON_ARRAY) || array->size != count)
        return false;
    SKY_JSON_EACH(item, array) {
        double number;
        if (!sky_number_from_exact_json(item, &number))
            return false;
        *numbers++ = (float)number;
    }
    return true;
}

/* A number, a vector or an entity; else unset. */
static sky_value read_plain(const sky_json *json)
{
    const sky_json *word = content_of(json, "$number");
    float n[3] = {0};
    double number;
    sky_id id;
    if (sky_json_is(json, SKY_JSON_NUMBER))
        return sky_number(json->number);
    if (word && sky_number_from_exact_json(word, &number))
        return sky_number(number);
    if (read_floats(content_of(json, "$vec"), n, 3))
        return sky_vector((sky_vec3){n[0], n[1], n[2]});
    if (sky_json_to_uint64(content_of(json, SKY_ENTITY_TAG), &id))
        return sky_entity_reference(id, 0);
    return (sky_value){0};
}

double sky_tagged_number(const sky_json *json, double fallback)
{
    const sky_value value = read_plain(json);
    return value.kind == SKY_NUMBER ? value.number : fallback;
}

sky_value sky_tagged_entity(const sky_json *json)
{
    const sky_value value = read_plain(json);
    return value.kind == SKY_ENTITY ? value : sky_none();
}

sky_vec3 sky_tagged_vector(const sky_json *json)
{
    const sky_value value = read_plain(json);
    return value.kind == SKY_VECTOR ? sky_as_vec3(value) : (sky_vec3){0};
}

static bool add_member(sky_heap *heap, sky_map *map, const sky_json *member, sky_value value)
{
    sky_str name = sky_json_key(member);
    if (sky_str_starts_with(name, sky_str_of("$$")))
        name = sky_str_slice(name, 1, name.size);
    sky_string *key = sky_string_intern(heap, name);
    bool ok = key && sky_map_set(heap, map, key, value);
    sky_string_release(heap, key);
    sky_release(heap, value);
    return ok;
}

static bool read_collection(sky_heap *heap, const sky_json *json, sky_value *out)
{
    const bool is_list = json->kind == SKY_JSON_ARRAY;
    sky_value whole, item;
    if (!(is_list ? sky_list_new(heap, json->size, &whole) : sky_map_new(heap, json->size, &whole)))
        return false;
    SKY_JSON_EACH(member, json) {
        if (!sky_value_from_tagged_json(heap, member, &item) ||
            (!is_list && !add_member(heap, whole.map, member, item))) {
            sky_release(heap, whole);
            return false;
        }
        if (is_list)
            sky_list_append(whole.list, item);
    }
    *out = whole;
    return true;
}

bool sky_value_from_tagged_json(sky_heap *heap, const sky_json *json, sky_value *out)
{
    const sky_value plain = read_plain(json);
    float n[4] = {0};
    if (plain.kind != SKY_UNSET) {
        *out = plain;
        return true;
    }
    if (read_floats(content_of(json, "$color"), n, 4))
        return sky_color_new(heap, (sky_color){n[0], n[1], n[2], n[3]}, out);
    if (content_of(json, "$json"))
        return sky_value_from_json(heap, json->first, out);
    if (sky_json_is(json, SKY_JSON_ARRAY) || sky_json_is(json, SKY_JSON_OBJECT))
        return read_collection(heap, json, out);
    if (!sky_json_is(json, SKY_JSON_STRING))
        return sky_value_from_json(heap, json, out);
    sky_string *string = sky_string_new(heap, sky_json_str(json));
    if (string)
        *out = sky_string_value(string);
    return string != NULL;
}

bool sky_var_from_tagged_json(sky_heap *heap, const sky_json *json, sky_value *out)
{
    const sky_json *kept = content_of(json, "$json");
    return kept ? sky_value_store_json(heap, kept, out) : sky_value_from_tagged_json(heap, json, out);
}
