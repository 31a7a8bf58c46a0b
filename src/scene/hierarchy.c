/* Parents and children, and what passes from one to the other: being active, and the world matrix.
 * The limit on depth is what bounds the recursion here. */
#include <inttypes.h>

#include "scene/edit.h"
#include "scene/store.h"
#include "scene/trail.h"

sky_entity *sky_subtree_next(const sky_entity *top, const sky_entity *entity)
{
    if (entity->first_child)
        return entity->first_child;
    while (entity != top && !entity->next_sibling)
        entity = entity->parent;
    return entity == top ? NULL : entity->next_sibling;
}

size_t sky_subtree_count(const sky_entity *top)
{
    size_t count = 0;
    for (const sky_entity *each = top; each; each = sky_subtree_next(top, each))
        count++;
    return count;
}

void sky_entity_inherit(sky_entity *entity)
{
    const sky_entity *parent = entity->parent;
    bool active = entity->enabled && (!parent || parent->active);
    uint32_t depth = parent ? parent->depth + 1 : 1;
    if (active == entity->active && depth == entity->depth)
        return;

    entity->active = active;
    entity->depth = depth;
    for (sky_entity *child = entity->first_child; child; child = child->next_sibling)
        sky_entity_inherit(child);
}

static void join_the_fresh(sky_entity *entity)
{
    entity->fresh_link = &entity->parent->first_fresh;
    entity->next_fresh = *entity->fresh_link;
    if (entity->next_fresh)
        entity->next_fresh->fresh_link = &entity->next_fresh;
    *entity->fresh_link = entity;
}

static void leave_the_fresh(sky_entity *entity)
{
    *entity->fresh_link = entity->next_fresh;
    if (entity->next_fresh)
        entity->next_fresh->fresh_link = entity->fresh_link;
}

/* Everything below a stale entity is stale too, so the walk takes only the fresh. It costs no more than
 * finding their matrices did. */
void sky_entity_moved(sky_scene *scene, sky_entity *entity)
{
    if (entity->world_stale)
        return;
    entity->world_stale = true;
    sky_atlas_note_move(&scene->store->atlas, entity);
    sky_store_note_change(scene, entity);
    if (entity->parent)
        leave_the_fresh(entity);
    while (entity->first_fresh)
        sky_entity_moved(scene, entity->first_fresh);
}

const sky_affine *sky_entity_world(sky_entity *entity)
{
    if (entity->world_stale) {
        const sky_transform *transform = &entity->transform;
        sky_affine local = sky_affine_compose(transform->position, transform->rotation, transform->scale);
        entity->world =
            entity->parent ? sky_affine_multiply(sky_entity_world(entity->parent), &local) : local;
        entity->world_stale = false;
        if (entity->parent)
            join_the_fresh(entity);
    }
    return &entity->world;
}

bool sky_entity_set_enabled(sky_scene *scene, sky_entity *entity, bool enabled, sky_error *err)
{
    if (enabled == entity->enabled)
        return true;
    if (!sky_barrier_content(scene, entity, err))
        return false;
    entity->enabled = enabled;
    scene->store->stamps.activity++;
    scene->heap->epoch++;
    sky_entity_inherit(entity);
    sky_entity_moved(scene, entity); /* the atlas shows only the active */
    return true;
}

bool sky_entity_is_within(const sky_entity *entity, const sky_entity *top)
{
    while (top->first_child && entity->depth > top->depth)
        entity = entity->parent;
    return entity == top;
}

static uint32_t height_of(const sky_entity *top)
{
    uint32_t deepest = top->depth;
    for (const sky_entity *each = top; each; each = sky_subtree_next(top, each))
        deepest = SKY_MAX(deepest, each->depth);
    return deepest - top->depth + 1;
}

static bool check_parent(const sky_entity *entity, const sky_entity *parent, sky_error *err)
{
    if (parent == entity)
        return sky_fail(err, SKY_ERR_INVALID_HIERARCHY, "#%" PRIu64 " cannot be its own parent", entity->id);
    if (sky_entity_is_within(parent, entity))
        return sky_fail(err, SKY_ERR_INVALID_HIERARCHY,
                        "#%" PRIu64 " cannot be the parent of #%" PRIu64 ", which is its ancestor",
                        parent->id, entity->id);

    bool sinks = parent->depth >= entity->depth;
    if (sinks && parent->depth + height_of(entity) > SKY_MAX_HIERARCHY_DEPTH)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED,
                        "with the parent #%" PRIu64 " the hierarchy would be more than %d levels deep",
                        parent->id, SKY_MAX_HIERARCHY_DEPTH);
    return true;
}

bool sky_entity_set_parent(sky_scene *scene, sky_entity *entity, sky_entity *parent, sky_error *err)
{
    if (parent == entity->parent)
        return true;
    if (parent && !check_parent(entity, parent, err))
        return false;
    if (!sky_groups_reserve(&scene->store->groups, 1))
        return sky_fail_memory(err);
    if (!sky_barrier_content(scene, entity, err))
        return false;

    if (scene->trail)
        sky_trail_note_parent(scene->trail, entity, parent);
    sky_store_move(scene, entity, parent);
    sky_entity_inherit(entity);
    sky_store_count_change(scene);
    scene->script_version++;
    return true;
}
