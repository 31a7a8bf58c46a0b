/* Scenes that are loaded into the current one, and taken out again. */
#include <stdio.h>

#include "base/suggest.h"
#include "base/utf8.h"
#include "scene/import.h"
#include "sim/play.h"
#include "systems/dialogue/parting.h"
#include "systems/flow/state.h"
#include "tools/movie/pose.h"
#include "tools/params.h"

const sky_param sky_additive_params[] = {
    SKY_SCENE_PARAM,
    {"id", SKY_ARG_STRING,
     "Its handle. Default: the scene's short name. One that is taken gets #2, #3 and so on."},
    {"parent", SKY_ARG_ENTITY, "The entity to put its roots under."},
    {"offset", SKY_ARG_VEC3, "Added to the position of its root entities."},
    {0},
};

/* Handles */

static sky_additive *find(const sky_flow *flow, sky_str handle)
{
    for (size_t i = 0; i < flow->additives.count; i++) {
        if (sky_str_is(handle, flow->additives.items[i].handle))
            return &flow->additives.items[i];
    }
    return NULL;
}

sky_additive *sky_additive_find(const sky_flow *flow, sky_str handle, sky_error *err)
{
    sky_additive *additive = find(flow, handle);
    if (additive)
        return additive;
    sky_suggestion suggestion = sky_suggest_start(handle, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < flow->additives.count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(flow->additives.items[i].handle));
    sky_error_set(err, SKY_ERR_SCENE_NOT_LOADED, "no additive scene has the handle \"%.*s\"",
                  SKY_STR_ARG(handle));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "scene_flow_info lists the handles");
    return NULL;
}

static void choose_handle(const sky_flow *flow, sky_additive *additive, sky_str wanted)
{
    wanted = sky_utf8_truncate(wanted, SKY_LONGEST_HANDLE);
    snprintf(additive->handle, sizeof additive->handle, "%.*s", SKY_STR_ARG(wanted));
    for (unsigned short number = 2; find(flow, sky_str_of(additive->handle)); number++)
        snprintf(additive->handle, sizeof additive->handle, "%.*s#%u", SKY_STR_ARG(wanted), number);
}

static void forget(sky_flow *flow, sky_additive *additive)
{
    free(additive->staged.ids);
    const sky_additive *end = flow->additives.items + flow->additives.count--;
    memmove(additive, additive + 1, (size_t)(end - additive - 1) * sizeof *additive);
}

/* After a failure, which may have left a part of it in the scene. */
static void give_up(sky_sim *sim, sky_additive *additive)
{
    sky_error ignored;
    if (!sky_additive_remove(sim, additive, &ignored))
        forget(sky_flow_of(sim), additive);
}

/* Coming */

static bool bring_in(sky_sim *sim, sky_additive *additive, sky_error *err)
{
    sky_scene *scene = sim->scene;
    sky_staged_scene *staged = &additive->staged;
    sky_entity *parent = sky_scene_get(scene, additive->parent);
    if (additive->parent && !parent)
        return sky_fail(err, SKY_ERR_DESTROYED_ENTITY,
                        "the scene \"%s\" was not loaded, because its parent is gone", additive->handle);
    if (!sky_scene_check_room(staged->source.scene, scene->count, parent, err))
        return false;
    if (!(staged->ids = sky_stage_new_ids(staged->source.scene)))
        return sky_fail_memory(err);
    if (!sky_stage_number(scene, staged, err) ||
        !sky_scene_import(scene, &(sky_import){staged->source.scene, staged->ids, parent, additive->offset},
                          err))
        return false;
    additive->phase = SKY_ADDITIVE_IN;
    sky_flow_announce(sim, sky_str_of(additive->handle), staged->source.path, NULL, true);
    return true;
}

static bool read_request(sky_additive *additive, sky_sim *sim, const sky_json *request, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *checked =
        sky_check_json(&arena, sim->scene, "options", sky_additive_params, request, err);
    const bool ok = checked && sky_source_open(&additive->staged.source, sim,
                                               sky_json_str(sky_json_get(checked, "scene")), NULL, err);
    if (ok) {
        const sky_str id = sky_json_str(sky_json_get(checked, "id"));
        choose_handle(sky_flow_of(sim), additive,
                      id.size ? id : sky_source_short_name(&additive->staged.source));
        sky_json_to_uint64(sky_json_get(checked, "parent"), &additive->parent);
        sky_point_read(sky_json_get(checked, "offset"), &additive->offset);
    }
    sky_arena_free(&arena);
    return ok;
}

bool sky_additive_load(sky_sim *sim, const sky_json *request, bool at_once, sky_error *err)
{
    sky_flow *flow = sky_flow_of(sim);
    sky_additive additive = {0};
    if (flow->additives.count >= SKY_MOST_ADDITIVE_SCENES)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "a play holds at most %d additive scenes",
                        SKY_MOST_ADDITIVE_SCENES);
    if (!read_request(&additive, sim, request, err))
        return false;
    if (!sky_array_push(&flow->additives, additive))
        return sky_fail_memory(err);
    sky_additive *last = &flow->additives.items[flow->additives.count - 1];
    if (!at_once || bring_in(sim, last, err))
        return true;
    give_up(sim, last);
    return false;
}

/* Going */

static sky_entity *entity_for(const sky_additive *additive, const sky_scene *scene,
                              const sky_entity *original)
{
    return additive->staged.ids ? sky_scene_get(scene, additive->staged.ids[original->slot]) : NULL;
}

size_t sky_additive_count(const sky_additive *additive, const sky_scene *scene)
{
    size_t count = 0;
    SKY_SCENE_EACH(original, additive->staged.source.scene)
        count += entity_for(additive, scene, original) != NULL;
    return count;
}

sky_json *sky_additive_orphans(const sky_additive *additive, const sky_scene *scene, sky_arena *arena)
{
    sky_json *orphans = sky_json_array(arena);
    sky_index own = {0};
    SKY_SCENE_EACH(original, additive->staged.source.scene) {
        sky_entity *entity = entity_for(additive, scene, original);
        arena->failed |= entity && !sky_index_put(&own, entity->id, entity);
    }
    SKY_SCENE_EACH(original, additive->staged.source.scene) {
        const sky_entity *entity = entity_for(additive, scene, original);
        for (const sky_entity *child = entity ? entity->first_child : NULL; child;
             child = child->next_sibling) {
            if (!sky_index_get(&own, child->id))
                sky_json_push(orphans, sky_json_uint(arena, child->id));
        }
    }
    sky_index_free(&own);
    return orphans;
}

static bool spare_orphans(sky_scene *scene, const sky_additive *additive, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *orphans = sky_additive_orphans(additive, scene, &arena);
    bool ok = !arena.failed || sky_fail_memory(err);
    SKY_JSON_EACH(orphan, orphans) {
        sky_id id = 0;
        ok = ok && sky_json_to_uint64(orphan, &id) && sky_stage_detach(scene, sky_scene_get(scene, id), err);
    }
    sky_arena_free(&arena);
    return ok;
}

bool sky_additive_remove(sky_sim *sim, sky_additive *additive, sky_error *err)
{
    if (!spare_orphans(sim->scene, additive, err))
        return false;
    SKY_SCENE_EACH(original, additive->staged.source.scene) {
        sky_entity *entity = entity_for(additive, sim->scene, original);
        if (entity && !sky_entity_destroy(sim->scene, entity, err))
            return false;
    }
    sky_talks_cut_off(sim);
    forget(sky_flow_of(sim), additive);
    return true;
}

static void announce_leaving(sky_sim *sim, const char *handle)
{
    const sky_str nowhere = sky_str_of("");
    sky_flow_announce(sim, sky_str_of(handle), nowhere, &nowhere, true);
}

bool sky_additive_unload(sky_sim *sim, sky_str handle, bool at_once, sky_error *err)
{
    sky_additive *additive = sky_additive_find(sky_flow_of(sim), handle, err);
    if (!additive)
        return false;
    if (!at_once && additive->phase == SKY_ADDITIVE_IN)
        additive->phase = SKY_ADDITIVE_DISMISSED;
    if (!at_once && additive->phase != SKY_ADDITIVE_COMING)
        return true;
    const sky_additive gone = *additive;
    if (!sky_additive_remove(sim, additive, err))
        return false;
    if (gone.phase == SKY_ADDITIVE_IN || gone.phase == SKY_ADDITIVE_DISMISSED)
        announce_leaving(sim, gone.handle);
    return true;
}

/* A tick */

/* What is asked for during a change is meant for the scene that is coming. */
static bool advance(sky_sim *sim, const sky_flow *flow, sky_additive *additive, sky_error *err)
{
    if (additive->phase == SKY_ADDITIVE_COMING)
        return flow->change.request || bring_in(sim, additive, err);
    if (additive->phase == SKY_ADDITIVE_LEAVING)
        return sky_additive_remove(sim, additive, err);
    if (additive->phase == SKY_ADDITIVE_DISMISSED) {
        announce_leaving(sim, additive->handle);
        additive->phase = SKY_ADDITIVE_LEAVING;
    }
    return true;
}

void sky_additives_advance(sky_sim *sim, sky_flow *flow)
{
    for (size_t i = 0; i < flow->additives.count;) {
        const size_t count = flow->additives.count;
        sky_error fault;
        if (!advance(sim, flow, &flow->additives.items[i], &fault)) {
            sky_system_report(sim, &sky_flow_system, NULL, &fault);
            give_up(sim, &flow->additives.items[i]);
        }
        i += flow->additives.count == count;
    }
}
