#include "sim/display/makeup.h"

#include "scene/passing.h"

static bool keep(sky_makeup *makeup, sky_entity *entity, const sky_component_def *def, const void *data)
{
    void *copy = sky_arena_alloc(&makeup->arena, def->size);
    if (!copy || !sky_array_reserve(&makeup->originals, makeup->originals.count + 1) ||
        !sky_index_put(&makeup->is_kept, sky_address_key(data), copy))
        return false;
    sky_fields_copy(def, copy, data);
    makeup->originals.items[makeup->originals.count++] = (sky_original){entity, def, copy};
    return true;
}

void *sky_makeup_apply(sky_makeup *makeup, sky_scene *scene, sky_entity *entity, const sky_component_def *def,
                       sky_error *err)
{
    assert(def->cosmetic);
    void *data = sky_entity_touch_up(scene, entity, def, err);
    if (!data || sky_index_get(&makeup->is_kept, sky_address_key(data)) || keep(makeup, entity, def, data))
        return data;
    (void)sky_fail_memory(err);
    return NULL;
}

void sky_makeup_remove(sky_makeup *makeup, sky_scene *scene)
{
    sky_error unused; /* an open transaction has an image of each of these entities by now */
    for (size_t i = 0; i < makeup->originals.count; i++) {
        const sky_original *original = &makeup->originals.items[i];
        void *data = sky_entity_touch_up(scene, original->entity, original->def, &unused);
        assert(data);
        sky_fields_release(scene->heap, original->def, data);
        memcpy(data, original->data, original->def->size);
    }
    makeup->originals.count = 0;
    sky_index_clear(&makeup->is_kept);
    sky_arena_reset(&makeup->arena);
}

void sky_makeup_free(sky_makeup *makeup)
{
    assert(makeup->originals.count == 0);
    sky_array_free(&makeup->originals);
    sky_index_free(&makeup->is_kept);
    sky_arena_free(&makeup->arena);
}
