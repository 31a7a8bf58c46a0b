#include "value/convert.h"

#include "value/collection.h"

#define LARGEST_TREE ((size_t)2 << 30)

static const char entity_key[] = "$entity";

/* Fills `numbers` from an array of exactly `count` numbers. */
static bool read_floats(const sky_json *array, float *numbers, size_t count)
{
    if (array->size != count)
        return false;
    SKY_JSON_EACH(item, array) {
        if (item->kind != SKY_JSON_NUMBER)
            return false;
        *numbers++ = (float)item->number;
    }
    return true;
}

static bool list_from_json(sky_heap *heap, const sky_json *array, sky_value *out)
{
    float n[4] = {0};
    if (read_floats(array, n, 3)) {
        *out = sky_vector((sky_vec3){n[0], n[1], n[2]});
        return true;
    }
    if (read_floats(array, n, 4))
        return sky_color_new(heap, (sky_color){n[0], n[1], n[2], n[3]}, out);

    sky_value list;
    if (!sky_list_new(heap, array->size, &list))
        return false;
    SKY_JSON_EACH(json, array) {
        sky_value item;
        if (!sky_value_from_json(heap, json, &item)) {
            sky_release(heap, list);
            return false;
        }
        sky_list_append(list.list, item);
    }
    *out = list;
    return true;
}

static bool add_member(sky_heap *heap, sky_map *map, const sky_json *member)
{
    sky_value value = {0};
    sky_string *key = sky_string_intern(heap, sky_json_key(member));
    bool ok = key && sky_value_from_json(heap, member, &value) && sky_map_set(heap, map, key, value);
    sky_release(heap, value);
    sky_string_release(heap, key);
    return ok;
}

static bool map_from_json(sky_heap *heap, const sky_json *object, sky_value *out)
{
    const sky_json *id = object->size == 1 ? sky_json_get(object, entity_key) : NULL;
    if (sky_json_is(id, SKY_JSON_NUMBER)) {
        sky_id number = 0;
        *out = sky_entity_reference(sky_json_to_uint64(id, &number) ? number : 0, 0);
        return true;
    }

    sky_value map;
    if (!sky_map_new(heap, object->size, &map))
        return false;
    SKY_JSON_EACH(member, object) {
        if (!add_member(heap, map.map, member)) {
            sky_release(heap, map);
            return false;
        }
    }
    *out = map;
    return true;
}

static bool string_from_json(sky_heap *heap, sky_str text, sky_value *out)
{
    sky_color color;
    if (sky_color_parse(text, &color))
        return sky_color_new(heap, color, out);
    sky_string *string = sky_string_new(heap, text);
    if (string)
        *out = sky_string_value(string);
    return string != NULL;
}

bool sky_value_from_json(sky_heap *heap, const sky_json *json, sky_value *out)
{
    switch (json ? json->kind : SKY_JSON_NULL) {
    case SKY_JSON_STRING:
        return string_from_json(heap, sky_json_str(json), out);
    case SKY_JSON_ARRAY:
        return list_from_json(heap, json, out);
    case SKY_JSON_OBJECT:
        return map_from_json(heap, json, out);
    case SKY_JSON_NUMBER:
        *out = sky_number(json->number);
        return true;
    case SKY_JSON_BOOL:
        *out = sky_bool(json->boolean);
        return true;
    default:
        *out = sky_none();
        return true;
    }
}

static bool reading_is_exact(sky_value reading)
{
    if (reading.kind == SKY_NUMBER)
        return fabs(reading.number) < 0x1p53; /* a longer whole number has digits that a double lacks */
    return reading.kind & (SKY_NONE | SKY_BOOL | SKY_STRING);
}

bool sky_value_store_json(sky_heap *heap, const sky_json *json, sky_value *out)
{
    sky_value reading;
    if (!sky_value_from_json(heap, json, &reading))
        return false;
    if (reading_is_exact(reading)) {
        *out = reading;
        return true;
    }

    sky_buf text = {0};
    sky_json_write(&text, json);
    sky_string *written = text.failed ? NULL : sky_string_new(heap, sky_buf_str(&text));
    sky_buf_free(&text);
    sky_stored *stored = written ? sky_heap_alloc(heap, sizeof *stored) : NULL;
    if (!stored) {
        sky_string_release(heap, written);
        sky_release(heap, reading);
        return false;
    }
    *stored = (sky_stored){.object = {.references = 1}, .reading = reading, .json = written};
    *out = (sky_value){.stored = stored, .kind = SKY_STORED};
    return true;
}

static void forget_lines(sky_json *json)
{
    if (json)
        json->line = 0;
    SKY_JSON_EACH(item, json)
        forget_lines(item);
}

static sky_json *stored_to_json(sky_arena *arena, const sky_stored *stored)
{
    sky_error err;
    sky_json *json = sky_json_parse(arena, sky_string_str(stored->json), &err);
    arena->failed |= !json; /* we wrote the text, so only memory can be lacking */
    forget_lines(json);
    return json;
}

static sky_json *collection_to_json(sky_arena *arena, sky_value value)
{
    if (value.kind == SKY_LIST) {
        sky_json *array = sky_json_array(arena);
        for (uint32_t i = 0; i < value.list->count; i++)
            sky_json_push(array, sky_value_to_json(arena, value.list->items[i]));
        return array;
    }
    sky_json *object = sky_json_object(arena);
    const sky_table *table = &value.map->table;
    SKY_TABLE_EACH(slot, table) {
        sky_json *member = sky_value_to_json(arena, table->values[slot]);
        sky_json_add_copy(arena, object, sky_string_str(table->keys[slot]), member);
    }
    return object;
}

sky_json *sky_value_to_json(sky_arena *arena, sky_value value)
{
    /* Many vars can share one large value at no cost, and JSON has to spell out every copy. */
    arena->failed |= sky_value_size(value) > 0 && arena->total > LARGEST_TREE;
    if (arena->failed)
        return NULL;
    switch (value.kind) {
    case SKY_BOOL:
        return sky_json_bool(arena, value.boolean);
    case SKY_NUMBER:
        return sky_json_number(arena, value.number);
    case SKY_VECTOR:
        return sky_json_vec3(arena, sky_as_vec3(value));
    case SKY_COLOR:
        return sky_json_rgba(arena, value.color->rgba);
    case SKY_ENTITY: {
        sky_json *object = sky_json_object(arena);
        sky_json_add(object, entity_key, sky_json_uint(arena, value.id));
        return object;
    }
    case SKY_STRING:
        return sky_json_string(arena, sky_string_str(value.string));
    case SKY_LIST:
    case SKY_MAP:
        return collection_to_json(arena, value);
    case SKY_STORED:
        return stored_to_json(arena, value.stored);
    default:
        return sky_json_null(arena);
    }
}

static void hash_floats(sky_hasher *hasher, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sky_hash_number(hasher, numbers[i]);
}

static void hash_contents(sky_hasher *hasher, sky_value value)
{
    sky_hash_uint(hasher, value.kind);
    switch (value.kind) {
    case SKY_BOOL:
    case SKY_NUMBER:
        sky_hash_number(hasher, sky_as_number(value));
        break;
    case SKY_VECTOR:
        hash_floats(hasher, (float[]){value.x, value.y, value.z}, 3);
        break;
    case SKY_COLOR: {
        sky_color color = value.color->rgba;
        hash_floats(hasher, (float[]){color.r, color.g, color.b, color.a}, 4);
        break;
    }
    case SKY_ENTITY:
        sky_hash_uint(hasher, value.id);
        break;
    case SKY_STRING:
        sky_hash_str(hasher, sky_string_str(value.string));
        break;
    case SKY_LIST:
        sky_hash_uint(hasher, value.list->count);
        for (uint32_t i = 0; i < value.list->count; i++)
            sky_value_hash(hasher, value.list->items[i]);
        break;
    case SKY_MAP:
        sky_hash_uint(hasher, value.map->table.count);
        SKY_TABLE_EACH(slot, &value.map->table) {
            sky_hash_str(hasher, sky_string_str(value.map->table.keys[slot]));
            sky_value_hash(hasher, value.map->table.values[slot]);
        }
        break;
    default:
        break;
    }
}

/* Ends the stream so far, and starts a fresh one. */
static uint64_t cut(sky_hasher *hasher)
{
    uint64_t digest = sky_hash_finish(hasher);
    hasher->digest = hasher->pending = 0;
    return digest;
}

/* A large value goes in as a digest of its own, so one that is held in a million places is walked once. */
void sky_value_hash(sky_hasher *hasher, sky_value value)
{
    enum { LARGE = 1024 };
    if (value.kind == SKY_STORED)
        value = value.stored->reading;
    if (sky_value_size(value) < LARGE) {
        hash_contents(hasher, value);
        return;
    }
    sky_index *known = value.object->references > 1 ? hasher->known : NULL;
    uint64_t before = cut(hasher), key = sky_address_key(value.object);
    uintptr_t digest = known ? (uintptr_t)sky_index_get(known, key) : 0;
    if (!digest) {
        hash_contents(hasher, value);
        digest = cut(hasher) | 1;
        if (known)                                     /* without memory it is only slower */
            sky_index_put(known, key, (void *)digest); // NOLINT(performance-no-int-to-ptr)
    }
    sky_hash_uint(hasher, before);
    sky_hash_uint(hasher, digest);
}
