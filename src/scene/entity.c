/* Creating, copying, destroying and naming entities. */
#include <inttypes.h>
#include <stdio.h>

#include "scene/content.h"
#include "scene/edit.h"
#include "scene/store.h"

/* Gives an absent entity its name. */
static bool christen(sky_heap *heap, sky_entity *entity, sky_str name)
{
    char fallback[32];
    if (name.size == 0) {
        snprintf(fallback, sizeof(fallback), "Entity %" PRIu64, entity->id);
        name = sky_str_of(fallback);
    }
    sky_string_replace(heap, &entity->name, sky_string_intern(heap, name));
    return entity->name;
}

static sky_entity *abandon(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    sky_store_release(scene, entity);
    sky_fail_memory(err);
    return NULL;
}

sky_entity *sky_entity_create_with_id(sky_scene *scene, sky_id id, sky_str name, sky_error *err)
{
    sky_entity *entity = sky_store_allocate(scene, id, err);
    if (!entity)
        return NULL;
    entity->enabled = true;
    sky_fields_copy(&sky_transform_def, &entity->transform, sky_transform_def.defaults);
    if (!christen(scene->heap, entity, name))
        return abandon(scene, entity, err);
    return sky_store_admit(scene, entity, err) ? entity : NULL;
}

sky_entity *sky_entity_create(sky_scene *scene, sky_str name, sky_error *err)
{
    return sky_entity_create_with_id(scene, scene->next_id, name, err);
}

sky_entity *sky_entity_copy(sky_scene *scene, const sky_entity *original, sky_id id, sky_str name,
                            sky_entity *parent, sky_error *err)
{
    if (parent && parent->depth >= SKY_MAX_HIERARCHY_DEPTH) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the hierarchy would be more than %d levels deep",
                      SKY_MAX_HIERARCHY_DEPTH);
        return NULL;
    }
    sky_heap *heap = scene->heap;
    sky_entity *copy = sky_store_allocate(scene, id, err);
    if (!copy)
        return NULL;
    if (!sky_content_copy(heap, copy, original) || !christen(heap, copy, name))
        return abandon(scene, copy, err);
    sky_membership_release(heap, &copy->prefab);
    copy->parent = parent;
    return sky_store_admit(scene, copy, err) ? copy : NULL;
}

/* For a subtree that has passed the barrier. */
static void remove_subtree(sky_scene *scene, sky_entity *top)
{
    while (top->first_child)
        remove_subtree(scene, top->first_child);
    sky_store_detach(scene, top);
    if (!scene->txn)
        sky_store_release(scene, top);
}

void sky_entity_retract(sky_scene *scene, sky_entity *top)
{
    scene->next_id = top->id;
    remove_subtree(scene, top);
}

bool sky_entity_destroy(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    assert(sky_store_is_present(scene, entity));
    for (sky_entity *each = entity; each; each = sky_subtree_next(entity, each))
        if (!sky_barrier_presence(scene, each, err))
            return false;
    remove_subtree(scene, entity);
    sky_store_count_change(scene);
    return true;
}

/* Borrows `name`. */
static bool relabel(sky_scene *scene, sky_entity *entity, sky_string *name, bool unique, sky_error *err)
{
    if (name == entity->name && unique == entity->unique)
        return true;
    if (!sky_groups_reserve(&scene->store->groups, SKY_NAME_GROUPS))
        return sky_fail_memory(err);
    if (!sky_barrier_content(scene, entity, err))
        return false;

    sky_store_each_name_group(scene, entity, sky_store_leave);
    sky_string_replace(scene->heap, &entity->name, sky_string_retain(name));
    entity->unique = unique;
    sky_store_each_name_group(scene, entity, sky_store_join);
    return true;
}

bool sky_entity_set_name(sky_scene *scene, sky_entity *entity, sky_str name, sky_error *err)
{
    sky_string *interned = sky_string_intern(scene->heap, name);
    if (!interned)
        return sky_fail_memory(err);
    bool ok = relabel(scene, entity, interned, entity->unique, err);
    sky_string_release(scene->heap, interned);
    return ok;
}

bool sky_entity_set_unique(sky_scene *scene, sky_entity *entity, bool unique, sky_error *err)
{
    return relabel(scene, entity, entity->name, unique, err);
}
