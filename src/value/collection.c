#include "value/collection.h"

bool sky_list_reserve(sky_heap *heap, sky_list *list, size_t capacity)
{
    if (capacity <= list->capacity)
        return true;
    capacity = SKY_MAX(capacity, (size_t)list->capacity * 2);
    sky_value *items = capacity <= UINT32_MAX ? sky_heap_alloc(heap, capacity * sizeof *items) : NULL;
    if (!items)
        return false;
    if (list->items) {
        memcpy(items, list->items, list->count * sizeof *items);
        sky_heap_release(heap, list->items, list->capacity * sizeof *items);
    }
    list->items = items;
    list->capacity = (uint32_t)capacity;
    return true;
}

bool sky_list_new(sky_heap *heap, size_t capacity, sky_value *out)
{
    sky_list *list = sky_heap_alloc(heap, sizeof *list);
    if (!list)
        return false;
    *list = (sky_list){.object = {.references = 1, .depth = 1}};
    if (!sky_list_reserve(heap, list, capacity)) {
        sky_heap_release(heap, list, sizeof *list);
        return false;
    }
    *out = (sky_value){.list = list, .tail = sky_kind_tail(SKY_LIST)};
    return true;
}

static bool copy_list(sky_heap *heap, const sky_list *list, sky_value *copy)
{
    if (!sky_list_new(heap, list->count, copy))
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        sky_list_append(copy->list, sky_retain(list->items[i]));
    return true;
}

static bool copy_map(sky_heap *heap, const sky_map *map, sky_value *copy)
{
    if (!sky_map_new(heap, 0, copy))
        return false;
    if (!sky_table_copy(heap, &copy->map->table, &map->table)) {
        sky_release(heap, *copy);
        return false;
    }
    copy->object->size = map->object.size;
    copy->object->holds_counted = map->object.holds_counted;
    return true;
}

bool sky_make_unique(sky_heap *heap, sky_value *place)
{
    assert(place->kind & (SKY_LIST | SKY_MAP | SKY_COLOR));
    if (place->object->references == 1)
        return true;
    sky_value copy;
    bool copied = place->kind == SKY_LIST  ? copy_list(heap, place->list, &copy)
                  : place->kind == SKY_MAP ? copy_map(heap, place->map, &copy)
                                           : sky_color_new(heap, place->color->rgba, &copy);
    if (!copied)
        return false;
    copy.object->depth = place->object->depth; /* even an overstated one: sharing must not show */
    sky_replace(heap, place, copy);
    return true;
}

bool sky_list_insert(sky_heap *heap, sky_list *list, size_t index, sky_value item)
{
    assert(index <= list->count);
    if (list->count == list->capacity && !sky_list_reserve(heap, list, SKY_MAX(list->count + 1, 8)))
        return false;
    sky_list_append(list, sky_retain(item));
    if (index + 1 < list->count) {
        memmove(&list->items[index + 1], &list->items[index], (list->count - 1 - index) * sizeof item);
        list->items[index] = item;
    }
    return true;
}

sky_value sky_list_remove(sky_list *list, size_t index)
{
    assert(index < list->count);
    sky_value item = list->items[index];
    memmove(&list->items[index], &list->items[index + 1], (--list->count - index) * sizeof item);
    list->object.size -= SKY_ITEM_SIZE;
    sky_count_out(&list->object, item);
    return item;
}

bool sky_map_set(sky_heap *heap, sky_map *map, sky_string *key, sky_value value)
{
    uint32_t slot = sky_table_find(&map->table, key);
    if (slot == SKY_NO_SLOT)
        return sky_map_add(heap, map, key, value);
    sky_value *place = &map->table.values[slot];
    sky_count_out(&map->object, *place);
    sky_count_in(&map->object, value);
    sky_replace(heap, place, sky_retain(value));
    return true;
}

bool sky_map_remove(sky_heap *heap, sky_map *map, sky_string *key)
{
    uint32_t slot = sky_table_find(&map->table, key);
    if (slot == SKY_NO_SLOT)
        return false;
    map->object.size -= SKY_ITEM_SIZE + key->object.size;
    sky_count_out(&map->object, map->table.values[slot]);
    sky_table_remove(heap, &map->table, slot);
    return true;
}

void sky_collection_clear(sky_heap *heap, sky_value collection)
{
    if (collection.kind == SKY_MAP) {
        sky_table_free(heap, &collection.map->table);
    } else {
        const sky_value *items = collection.list->items;
        uint32_t count = collection.object->holds_counted ? collection.list->count : 0;
        for (uint32_t i = 0; i < count; i++)
            sky_release(heap, items[i]);
        collection.list->count = 0;
    }
    collection.object->size = 0;
    collection.object->depth = 1;
}

unsigned sky_value_measure_depth(sky_value value)
{
    if (!(value.kind & (SKY_LIST | SKY_MAP)))
        return 0;
    const sky_value *items = value.kind == SKY_LIST ? value.list->items : value.map->table.values;
    uint32_t count = value.kind == SKY_LIST ? value.list->count : value.map->table.slots;
    unsigned deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        unsigned depth = sky_value_measure_depth(items[i]);
        deepest = SKY_MAX(deepest, depth);
    }
    return deepest + 1;
}
