#include "engine/scene/handles.h"

#include <inttypes.h>

enum { FEWEST_TO_SWEEP = 16 };

/* There must be room in the index. */
static void move_in(SkyScene *scene, SkyEntity *handle)
{
    sky_index_put(&scene->handle_by_id, handle->id, handle);
    handle->home = scene;
    handle->next = scene->handles;
    handle->link = &scene->handles;
    if (handle->next)
        handle->next->link = &handle->next;
    scene->handles = handle;
}

static void move_out(SkyEntity *handle)
{
    sky_index_remove(&handle->home->handle_by_id, handle->id);
    *handle->link = handle->next;
    if (handle->next)
        handle->next->link = handle->link;
    handle->home = NULL;
}

/* One that is held is freed by its last release. */
static void disown(SkyScene *scene, SkyEntity *handle)
{
    move_out(handle);
    if (handle->holds == 0) {
        handle->next = scene->spare_handles;
        scene->spare_handles = handle;
    }
}

void sky_handles_disown(SkyScene *scene, sky_id first)
{
    for (SkyEntity *handle = scene->handles, *next; handle; handle = next) {
        next = handle->next;
        if (handle->id >= first)
            disown(scene, handle);
    }
}

void sky_handles_free(SkyScene *scene)
{
    sky_handles_disown(scene, 0);
    while (scene->spare_handles) {
        SkyEntity *handle = scene->spare_handles;
        scene->spare_handles = handle->next;
        free(handle);
    }
    sky_index_free(&scene->handle_by_id);
}

/* Nobody tells a handle that its entity is gone. One that is held stays, since undo may bring that back. */
static void sweep(SkyScene *scene)
{
    for (SkyEntity *handle = scene->handles, *next; handle; handle = next) {
        next = handle->next;
        if (handle->holds == 0 && !sky_scene_get(scene->content, handle->id))
            disown(scene, handle);
    }
    scene->sweep_at = 2 * scene->handle_by_id.count;
}

static SkyEntity *take_handle(SkyScene *scene)
{
    if (!scene->spare_handles && scene->handle_by_id.count >= SKY_MAX(scene->sweep_at, FEWEST_TO_SWEEP))
        sweep(scene);
    SkyEntity *handle = scene->spare_handles;
    if (!handle)
        return malloc(sizeof *handle);
    scene->spare_handles = handle->next;
    return handle;
}

SkyEntity *sky_handle_of(SkyScene *scene, const sky_entity *entity)
{
    if (!entity)
        return NULL;
    SkyEntity *handle = sky_index_get(&scene->handle_by_id, entity->id);
    if (handle)
        return handle;
    if (!sky_index_reserve(&scene->handle_by_id, scene->handle_by_id.count + 1))
        return NULL;
    handle = take_handle(scene);
    if (handle) {
        *handle = (SkyEntity){.id = entity->id};
        move_in(scene, handle);
    }
    return handle;
}

sky_entity *sky_handle_target(SkyEntity *handle)
{
    /* Catching up may disown the handle. */
    const sky_scene *content = handle ? sky_content_of(handle->home) : NULL;
    return content && handle->home ? sky_scene_get(content, handle->id) : NULL;
}

sky_entity *sky_require_target(SkyEntity *handle, sky_error *err)
{
    sky_entity *entity = sky_handle_target(handle);
    if (!handle)
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the entity is NULL");
    else if (!entity)
        sky_error_set(err, SKY_ERR_DESTROYED_ENTITY, "#%" PRIu64 " no longer exists", handle->id);
    return entity;
}

bool sky_handles_reserve(SkyScene *to, size_t count, sky_error *err)
{
    return sky_index_reserve(&to->handle_by_id, to->handle_by_id.count + count) || sky_fail_memory(err);
}

void sky_handles_move(SkyScene *from, SkyScene *to, const sky_scene *which)
{
    SKY_SCENE_EACH(entity, which) {
        SkyEntity *former = sky_index_get(&to->handle_by_id, entity->id); /* of an earlier one with this id */
        if (former)
            disown(to, former);
        SkyEntity *handle = sky_index_get(&from->handle_by_id, entity->id);
        if (handle) {
            move_out(handle);
            move_in(to, handle);
        }
    }
}

SkyEntity *sky_entity_retain(SkyEntity *entity)
{
    if (entity)
        entity->holds++;
    return entity;
}

void sky_entity_release(SkyEntity *entity)
{
    assert(!entity || entity->holds > 0);
    if (!entity || --entity->holds > 0)
        return;
    if (!entity->home)
        free(entity);
    else if (entity->home->top == entity)
        sky_public_scene_close(entity->home);
}
