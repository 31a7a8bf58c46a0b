/* Adding, moving and removing subtrees. */
#include <inttypes.h>

#include "engine/scene/handles.h"
#include "scene/tree.h"

typedef struct placement {
    sky_entity *entity, *parent;
    ptrdiff_t index;
    const sky_scene *from; /* when adding: the hidden scene, whose first entity is the top */
} placement;

static sky_entity *require_member(SkyScene *scene, SkyEntity *handle, const char *role, sky_error *err)
{
    if (!sky_require_content(scene, err))
        return NULL;
    sky_entity *entity = sky_require_target(handle, err);
    if (!handle || (entity && handle->home == scene))
        return entity;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the %s #%" PRIu64 " is not in this scene", role, handle->id);
    return NULL;
}

static bool find_parent(SkyScene *scene, SkyEntity *parent, placement *place, sky_error *err)
{
    place->parent = parent ? require_member(scene, parent, "parent", err) : NULL;
    return !parent || place->parent;
}

/* Moving */

static bool put_in_place(void *context, sky_scene *content, sky_error *err)
{
    const placement *place = context;
    return sky_entity_set_parent(content, place->entity, place->parent, err) &&
           sky_entity_set_index(content, place->entity, (size_t)SKY_MAX(place->index, 0), err);
}

static bool move(SkyScene *scene, SkyEntity *entity, SkyEntity *parent, ptrdiff_t index, sky_error *err)
{
    placement place = {require_member(scene, entity, "entity", err), .index = index};
    if (!place.entity || !find_parent(scene, parent, &place, err))
        return false;
    sky_stamps *stamps = sky_scene_stamps(scene->content);
    uint64_t version = stamps->version;
    if (!sky_run_edit(scene, "sky_scene_move", put_in_place, &place, err))
        return false;
    stamps->version = version + 1; /* even when it was there already */
    return true;
}

bool sky_scene_move(SkyScene *scene, SkyEntity *entity, SkyEntity *parent, ptrdiff_t index, SkyError *error)
{
    sky_error err;
    return sky_conclude(move(scene, entity, parent, index, &err), &err, error);
}

ptrdiff_t sky_scene_index_of(SkyScene *scene, SkyEntity *entity, SkyError *error)
{
    sky_error err;
    const sky_entity *member = require_member(scene, entity, "entity", &err);
    return sky_conclude(member, &err, error) ? (ptrdiff_t)sky_sibling_index(scene->content, member) : -1;
}

/* Adding */

static bool check_loose(SkyEntity *handle, sky_error *err)
{
    if (!sky_require_target(handle, err))
        return false;
    if (handle->home->top == handle)
        return true;
    if (handle->home->kind == SKY_SCENE_HIDDEN) {
        sky_error_set(err, SKY_ERR_INVALID_HIERARCHY, "#%" PRIu64 " still has a parent", handle->id);
        return sky_hint(err, "add #%" PRIu64 ", which was removed with it", handle->home->top->id);
    }
    sky_error_set(err, SKY_ERR_INVALID_HIERARCHY, "#%" PRIu64 " is in a scene already", handle->id);
    return sky_hint(err, "move it with sky_scene_move, or take it out first with sky_scene_remove");
}

static bool graft_in_place(void *context, sky_scene *content, sky_error *err)
{
    placement *place = context;
    place->entity = sky_scene_graft(content, place->from, place->from->first, err);
    return place->entity && put_in_place(place, content, err);
}

static bool add(SkyScene *scene, SkyEntity *entity, SkyEntity *parent, ptrdiff_t index, sky_error *err)
{
    placement place = {.index = index};
    if (!sky_require_content(scene, err) || !check_loose(entity, err) ||
        !find_parent(scene, parent, &place, err))
        return false;
    SkyScene *hidden = entity->home;
    place.from = hidden->content;
    if (!sky_handles_reserve(scene, hidden->handle_by_id.count, err) ||
        !sky_run_edit(scene, "sky_scene_add", graft_in_place, &place, err))
        return false;
    sky_handles_move(hidden, scene, hidden->content);
    sky_public_scene_close(hidden);
    return true;
}

bool sky_scene_add(SkyScene *scene, SkyEntity *entity, SkyEntity *parent, ptrdiff_t index, SkyError *error)
{
    sky_error err;
    return sky_conclude(add(scene, entity, parent, index, &err), &err, error);
}

/* Removing and destroying */

static bool destroy(void *entity, sky_scene *content, sky_error *err)
{
    return sky_entity_destroy(content, entity, err);
}

static bool take_out(SkyScene *scene, SkyEntity *entity, sky_error *err)
{
    sky_entity *member = require_member(scene, entity, "entity", err);
    if (!member)
        return false;
    SkyScene *hidden = sky_public_scene_open(scene->engine, SKY_SCENE_HIDDEN);
    if (!hidden)
        return sky_fail_memory(err);
    if (!sky_scene_graft(hidden->content, scene->content, member, err) ||
        !sky_handles_reserve(hidden, hidden->content->count, err) ||
        !sky_run_edit(scene, "sky_scene_remove", destroy, member, err)) {
        sky_public_scene_close(hidden);
        return false;
    }
    sky_handles_move(scene, hidden, hidden->content);
    hidden->top = sky_entity_retain(entity);
    return true;
}

SkyEntity *sky_scene_remove(SkyScene *scene, SkyEntity *entity, SkyError *error)
{
    sky_error err;
    return sky_conclude(take_out(scene, entity, &err), &err, error) ? entity : NULL;
}

bool sky_entity_delete(SkyEntity *entity, SkyError *error)
{
    sky_error err;
    sky_entity *target = sky_require_target(entity, &err);
    return sky_conclude(target &&
                            sky_run_simple_edit(entity->home, "sky_entity_delete", destroy, target,
                                                (sky_direct_change){SKY_DIRECT_DELETE, target->id}, &err),
                        &err, error);
}
