/* An entity's vars, as tools and files see them. */
#include "scene/edit.h"
#include "scene/kept.h"
#include "value/convert.h"

static uint32_t slot_of(const sky_scene *scene, const sky_entity *entity, sky_str name)
{
    sky_string *key = sky_string_find_interned(scene->heap, name);
    return key ? sky_table_find(&entity->vars, key) : SKY_NO_SLOT;
}

static bool exists(const sky_entity *entity, uint32_t slot)
{
    return slot != SKY_NO_SLOT && entity->vars.values[slot].kind != SKY_UNSET;
}

sky_json *sky_entity_var_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *entity,
                                 sky_str name)
{
    uint32_t slot = slot_of(scene, entity, name);
    return exists(entity, slot) ? sky_value_to_json(arena, entity->vars.values[slot]) : NULL;
}

static bool remove_var(sky_scene *scene, sky_entity *entity, uint32_t slot, sky_error *err)
{
    if (!sky_barrier_content(scene, entity, err))
        return false;
    sky_table_remove(scene->heap, &entity->vars, slot);
    scene->script_version++;
    return true;
}

static uint32_t add_slot(sky_heap *heap, sky_entity *entity, sky_str name)
{
    sky_string *key = sky_string_intern(heap, name);
    uint32_t slot = key ? sky_table_add(heap, &entity->vars, key) : SKY_NO_SLOT;
    sky_string_release(heap, key);
    return slot;
}

static bool assign(sky_scene *scene, sky_entity *entity, sky_str name, const sky_json *json, sky_error *err)
{
    if (!sky_barrier_content(scene, entity, err))
        return false;
    sky_value value;
    if (!sky_value_store_json(scene->heap, json, &value))
        return sky_fail_memory(err);

    uint32_t slot = slot_of(scene, entity, name);
    if (slot == SKY_NO_SLOT)
        slot = add_slot(scene->heap, entity, name);
    if (slot == SKY_NO_SLOT) {
        sky_release(scene->heap, value);
        return sky_fail_memory(err);
    }
    sky_replace(scene->heap, &entity->vars.values[slot], value);
    return true;
}

bool sky_entity_set_var(sky_scene *scene, sky_entity *entity, sky_str name, const sky_json *json,
                        sky_error *err)
{
    assert(json);
    if (json->kind == SKY_JSON_NULL) {
        uint32_t slot = slot_of(scene, entity, name);
        return !exists(entity, slot) || remove_var(scene, entity, slot, err);
    }
    if (!sky_check_savable(json, "a var", err))
        return false;

    /* JSON cannot tell a script's list of three numbers from a vector, so writing it back would change it. */
    sky_arena scratch = {0};
    const sky_json *present = sky_entity_var_to_json(&scratch, scene, entity, name);
    bool failed = scratch.failed, same = !failed && present && sky_json_equal(present, json);
    sky_arena_free(&scratch);
    if (failed)
        return sky_fail_memory(err);
    return same || assign(scene, entity, name, json, err);
}
