/* Lists and maps. Each keeps its size and depth up to date, so that limits cost nothing to check.
 * The functions that change one need its sole owner: see sky_make_unique. */
#pragma once
#include "value/table.h"

enum { SKY_ITEM_SIZE = 16 }; /* what an item adds to a value's size, beside what it holds */

typedef struct sky_list {
    sky_object object;
    uint32_t count, capacity;
    sky_value *items;
} sky_list;

typedef struct sky_map {
    sky_object object;
    sky_table table;
} sky_map;

/* These are false without memory, and then change nothing. */
SKY_MUST_CHECK bool sky_list_new(sky_heap *heap, size_t capacity, sky_value *out);
SKY_MUST_CHECK bool sky_list_reserve(sky_heap *heap, sky_list *list, size_t capacity);

SKY_MUST_CHECK static inline bool sky_map_new(sky_heap *heap, size_t capacity, sky_value *out)
{
    sky_map *map = sky_heap_alloc(heap, sizeof *map);
    if (!map)
        return false;
    *map = (sky_map){.object = {.references = 1, .depth = 1}};
    if (capacity > 0 && !sky_table_init(heap, &map->table, (uint32_t)capacity)) {
        sky_heap_release(heap, map, sizeof *map);
        return false;
    }
    *out = (sky_value){.map = map, .tail = sky_kind_tail(SKY_MAP)};
    return true;
}

/* Replaces a shared list, map or color with a copy of its top level, which `place` alone owns. */
SKY_MUST_CHECK bool sky_make_unique(sky_heap *heap, sky_value *place);

/* Notes in a list's or map's size and depth that `item` went in, or that it was taken out. */
static inline void sky_count_in(sky_object *container, sky_value item)
{
    if (!(item.kind & SKY_COUNTED))
        return;
    container->holds_counted = true;
    container->size += sky_value_size(item);
    if (sky_value_depth(item) >= container->depth)
        container->depth = (uint16_t)SKY_MIN(sky_value_depth(item) + 1, UINT16_MAX);
}

static inline void sky_count_out(sky_object *container, sky_value item)
{
    container->size -= sky_value_size(item);
}

/* Appends `item`, which it takes, to a list that has room. */
static inline void sky_list_append(sky_list *list, sky_value item)
{
    assert(list->count < list->capacity);
    list->items[list->count++] = item;
    list->object.size += SKY_ITEM_SIZE;
    sky_count_in(&list->object, item);
}

/* These retain what they put in. */
SKY_MUST_CHECK bool sky_list_insert(sky_heap *heap, sky_list *list, size_t index, sky_value item);
SKY_MUST_CHECK bool sky_map_set(sky_heap *heap, sky_map *map, sky_string *key, sky_value value);

/* sky_map_set for a key that is not there yet. */
SKY_MUST_CHECK static inline bool sky_map_add(sky_heap *heap, sky_map *map, sky_string *key, sky_value value)
{
    uint32_t slot = sky_table_append(heap, &map->table, key);
    if (slot == SKY_NO_SLOT)
        return false;
    sky_value_store(&map->table.values[slot], sky_retain(value));
    map->object.size += SKY_ITEM_SIZE + key->object.size;
    sky_count_in(&map->object, value);
    return true;
}

/* Takes an item out and hands it to the caller. */
sky_value sky_list_remove(sky_list *list, size_t index);

/* Tells whether the key was there. */
bool sky_map_remove(sky_heap *heap, sky_map *map, sky_string *key);

/* Empties a list or a map. */
void sky_collection_clear(sky_heap *heap, sky_value collection);

/* The place of a key's value, or NULL. */
static inline sky_value *sky_map_find(const sky_map *map, sky_string *key)
{
    uint32_t slot = sky_table_find(&map->table, key);
    return slot == SKY_NO_SLOT ? NULL : &map->table.values[slot];
}

/* The true depth, found by a walk of the whole value. */
unsigned sky_value_measure_depth(sky_value value);
