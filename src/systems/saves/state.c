#include "systems/saves/state.h"

#include "sim/play.h"
#include "value/convert.h"

sky_saves *sky_saves_of(const sky_sim *sim)
{
    sky_saves *saves = sky_system_state(sim, &sky_saves_system);
    if (saves)
        saves->heap = sim->config.heap;
    return saves;
}

bool sky_saves_put(sky_heap *heap, sky_value *map, sky_string *key, sky_value value)
{
    if (!(map->kind == SKY_MAP ? sky_make_unique(heap, map) : sky_map_new(heap, 0, map)))
        return false;
    if (value.kind != SKY_NONE)
        return sky_map_set(heap, map->map, key, value);
    sky_map_remove(heap, map->map, key);
    return true;
}

sky_value sky_saves_get(sky_value map, sky_string *key)
{
    const sky_value *found = map.kind == SKY_MAP ? sky_map_find(map.map, key) : NULL;
    return found ? *found : sky_none();
}

void sky_errands_free(sky_errands *errands, sky_heap *heap)
{
    for (size_t i = 0; i < errands->count; i++) {
        sky_string_release(heap, errands->items[i].slot);
        sky_release(heap, errands->items[i].meta);
    }
    sky_array_free(errands);
}

bool sky_saves_copy(void *to, const void *from)
{
    const sky_saves *original = from;
    sky_saves *copy = to;
    *copy = *original;
    copy->errands = (sky_errands){0};
    sky_retain(copy->globals);
    sky_retain(copy->outcomes);
    sky_retain(copy->files);
    for (size_t i = 0; i < SKY_SIGHT_KINDS; i++)
        sky_retain(copy->sights[i].value);
    for (size_t i = 0; i < original->errands.count; i++) {
        if (!sky_array_push(&copy->errands, original->errands.items[i]))
            return false;
        sky_string_retain(copy->errands.items[i].slot);
        sky_retain(copy->errands.items[i].meta);
    }
    return true;
}

void sky_saves_free(void *state)
{
    sky_saves *saves = state;
    sky_release(saves->heap, saves->globals);
    sky_release(saves->heap, saves->outcomes);
    sky_release(saves->heap, saves->files);
    for (size_t i = 0; i < SKY_SIGHT_KINDS; i++)
        sky_release(saves->heap, saves->sights[i].value);
    sky_errands_free(&saves->errands, saves->heap);
}

size_t sky_saves_weigh(const void *state)
{
    const sky_saves *saves = state;
    return sky_value_size(saves->globals) + sky_value_size(saves->files);
}

void sky_saves_hash(const void *state, sky_hasher *hasher)
{
    const sky_saves *saves = state;
    if (sky_value_size(saves->globals) > 0)
        sky_value_hash(hasher, saves->globals);
}
