#include "value/value.h"

#include "value/collection.h"
#include "value/convert.h"

bool sky_color_new(sky_heap *heap, sky_color color, sky_value *out)
{
    sky_boxed_color *box = sky_heap_alloc(heap, sizeof *box);
    if (!box)
        return false;
    *box = (sky_boxed_color){.object = {.references = 1}, .rgba = color};
    *out = (sky_value){.color = box, .kind = SKY_COLOR};
    return true;
}

void sky_object_destroy(sky_heap *heap, sky_object *object, sky_kind kind)
{
    sky_value value = {.object = object, .kind = kind};
    switch (kind) {
    case SKY_STRING:
        sky_string_destroy(heap, value.string);
        break;
    case SKY_LIST:
        sky_collection_clear(heap, value);
        if (value.list->items)
            sky_heap_release(heap, value.list->items, value.list->capacity * sizeof(sky_value));
        sky_heap_release(heap, object, sizeof(sky_list));
        break;
    case SKY_MAP:
        sky_table_free(heap, &value.map->table);
        sky_heap_release(heap, object, sizeof(sky_map));
        break;
    case SKY_STORED:
        sky_release(heap, value.stored->reading);
        sky_string_release(heap, value.stored->json);
        sky_heap_release(heap, object, sizeof(sky_stored));
        break;
    default:
        assert(kind == SKY_COLOR);
        sky_heap_release(heap, object, sizeof(sky_boxed_color));
    }
}

static bool lists_equal(const sky_list *a, const sky_list *b)
{
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++) {
        if (!sky_value_equal(a->items[i], b->items[i]))
            return false;
    }
    return true;
}

static bool maps_equal(const sky_map *a, const sky_map *b)
{
    if (a->table.count != b->table.count)
        return false;
    SKY_TABLE_EACH(slot, &a->table) {
        const sky_value *other = sky_map_find(b, a->table.keys[slot]);
        if (!other || !sky_value_equal(a->table.values[slot], *other))
            return false;
    }
    return true;
}

bool sky_value_equal(sky_value a, sky_value b)
{
    if ((a.kind | b.kind) == (SKY_BOOL | SKY_NUMBER))
        return sky_as_number(a) == sky_as_number(b);
    if (a.kind != b.kind || sky_value_size(a) != sky_value_size(b))
        return false;
    switch (a.kind) {
    case SKY_BOOL:
        return a.boolean == b.boolean;
    case SKY_NUMBER:
        return a.number == b.number;
    case SKY_VECTOR:
        return sky_vec3_equal(sky_as_vec3(a), sky_as_vec3(b));
    case SKY_ENTITY:
        return a.id == b.id;
    case SKY_COLOR:
        return sky_color_equal(a.color->rgba, b.color->rgba);
    case SKY_STRING:
        return sky_string_equal(a.string, b.string);
    case SKY_LIST:
        return lists_equal(a.list, b.list);
    case SKY_MAP:
        return maps_equal(a.map, b.map);
    case SKY_STORED:
        return sky_string_equal(a.stored->json, b.stored->json);
    default:
        return true;
    }
}

const char *sky_kind_name(sky_kind kind)
{
    static const char *const names[] = {"none",  "bool",   "number", "vector", "entity",
                                        "color", "string", "list",   "map"};
    assert(kind & SKY_ANY);
    return names[__builtin_ctz(kind)];
}
