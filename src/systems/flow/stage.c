/* Putting a scene file into the play in place of another. */
#include "scene/import.h"
#include "sim/play.h"
#include "systems/dialogue/parting.h"
#include "systems/flow/state.h"

sky_id *sky_stage_new_ids(const sky_scene *file)
{
    return calloc(file->slots.count + 1, sizeof(sky_id));
}

bool sky_stage_number(sky_scene *scene, const sky_staged_scene *staged, sky_error *err)
{
    if (scene->next_id >= UINT64_MAX - staged->source.scene->count)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "the scene has run out of ids");
    SKY_SCENE_EACH(original, staged->source.scene) {
        if (!staged->ids[original->slot])
            staged->ids[original->slot] = scene->next_id++;
    }
    return true;
}

bool sky_stage_detach(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    if (!entity->parent)
        return true;
    const sky_affine world = *sky_entity_world(entity);
    sky_transform *transform = sky_entity_set_parent(scene, entity, NULL, err)
                                   ? sky_entity_edit_transform(scene, entity, err)
                                   : NULL;
    if (transform)
        sky_affine_decompose(&world, &transform->position, &transform->rotation, &transform->scale);
    return transform;
}

/* Stand-ins */

/* What refers to an entity that is left out goes to the carried one, and likewise by name below the two. */
static void match_subtree(const sky_scene *scene, const sky_entity *top, const sky_entity *stand_in,
                          sky_id *ids)
{
    ids[top->slot] = stand_in->id;
    for (const sky_entity *each = top; (each = sky_subtree_next(top, each));) {
        const sky_entity *namesake =
            sky_subtree_find(scene, stand_in, sky_string_str(each->name), false).first;
        if (namesake)
            ids[each->slot] = namesake->id;
    }
}

/* A saved game that knows the stand-in by this id has matched the rest too. */
static void match_stand_ins(const sky_luggage *luggage, const sky_scene *scene,
                            const sky_staged_scene *staged)
{
    SKY_SCENE_EACH(original, staged->source.scene) {
        const sky_entity *stand_in = sky_luggage_stand_in(luggage, original);
        if (stand_in && staged->ids[original->slot] != stand_in->id)
            match_subtree(scene, original, stand_in, staged->ids);
    }
}

static bool is_left_out(const sky_luggage *luggage, const sky_entity *original)
{
    while (original && !sky_luggage_stand_in(luggage, original))
        original = original->parent;
    return original;
}

/* Saved ids */

bool sky_flow_forget(sky_sim *sim, sky_entity *entity, sky_error *err)
{
    SKY_SYSTEMS_EACH(system, sim->config.components) {
        if ((*system)->load && !(*system)->load(sim, sky_system_state(sim, *system), entity, NULL))
            return sky_fail_memory(err);
    }
    return true;
}

static bool forget_and_destroy(sky_sim *sim, sky_entity *top, sky_error *err)
{
    for (sky_entity *each = top; each; each = sky_subtree_next(top, each)) {
        if (!sky_flow_forget(sim, each, err))
            return false;
    }
    return sky_entity_destroy(sim->scene, top, err);
}

static bool forget_left_behind(const sky_luggage *luggage, sky_sim *sim, sky_error *err)
{
    SKY_SCENE_EACH(entity, sim->scene) {
        if (!sky_luggage_holds(luggage, entity) && !sky_flow_forget(sim, entity, err))
            return false;
    }
    return true;
}

/* Destroys the entities that hold ids which the file's own are to have. */
static bool make_way(const sky_luggage *luggage, sky_sim *sim, const sky_staged_scene *staged, sky_error *err)
{
    const sky_scene *scene = sim->scene;
    SKY_ARRAY(sky_id) doomed = {0};
    bool ok = true;
    SKY_SCENE_EACH(original, staged->source.scene) {
        const sky_id id = staged->ids[original->slot];
        if (sky_scene_get(scene, id) && !is_left_out(luggage, original))
            ok = ok && (sky_array_push(&doomed, id) || sky_fail_memory(err));
    }
    for (size_t i = 0; ok && i < doomed.count; i++) {
        sky_entity *entity = sky_scene_get(scene, doomed.items[i]);
        ok = !entity || forget_and_destroy(sim, entity, err);
    }
    sky_array_free(&doomed);
    return ok;
}

/* The roster has to see the entities gone, or it would take their scripts for those of the new ones. */
static bool import_afresh(sky_sim *sim, const sky_import *import, sky_error *err)
{
    const sky_entity *last = sim->scene->last;
    if (!sky_roster_update(sim))
        return sky_fail_memory(err);
    if (!sky_scene_import(sim->scene, import, err))
        return false;
    SKY_EACH(entity, last ? last->next : sim->scene->first) {
        if (!sky_flow_forget(sim, entity, err))
            return false;
    }
    return true;
}

bool sky_stage_revive(sky_sim *sim, const sky_staged_scene *staged, sky_id parent, sky_vec3 offset,
                      sky_error *err)
{
    if (!make_way(&(sky_luggage){0}, sim, staged, err))
        return false;
    const sky_import import = {staged->source.scene, staged->ids, sky_scene_get(sim->scene, parent), offset};
    return import_afresh(sim, &import, err);
}

/* The swap */

static void arrive(const sky_luggage *luggage, sky_sim *sim, const sky_staged_scene *staged, sky_str name)
{
    sky_entity *original = NULL;
    sky_scene_find_all(staged->source.scene, name, &original, 1);
    sky_entity *marker = original ? sky_scene_get(sim->scene, staged->ids[original->slot]) : NULL;
    sky_error fault;
    if (marker && sky_luggage_spawn_at(luggage, sim, marker, &fault))
        return;
    if (!marker) {
        sky_error_set(&fault, SKY_ERR_NOT_FOUND,
                      "spawn_at: %.*s has no entity \"%.*s\", so nothing was moved",
                      SKY_STR_ARG(staged->source.name), SKY_STR_ARG(name));
        sky_error_hint(&fault, "spawn_at names an entity of the scene that is coming");
    }
    sky_system_report(sim, &sky_flow_system, NULL, &fault);
}

static bool has_own_ids(const sky_staged_scene *staged)
{
    SKY_SCENE_EACH(original, staged->source.scene) {
        if (staged->ids[original->slot] != original->id)
            return false;
    }
    return true;
}

/* Takes the ids. Additive scenes that have yet to come are for the new scene. */
static void take_over(sky_sim *sim, sky_staged_scene *staged)
{
    sky_flow *flow = sky_flow_of(sim);
    size_t kept = 0;
    for (size_t i = 0; i < flow->additives.count; i++) {
        if (flow->additives.items[i].phase == SKY_ADDITIVE_COMING)
            flow->additives.items[kept++] = flow->additives.items[i];
        else
            free(flow->additives.items[i].staged.ids);
    }
    flow->additives.count = kept;
    free(flow->main.ids);
    flow->main = (sky_staged_scene){0};
    if (staged->source.scene != sim->record.start || !has_own_ids(staged)) {
        flow->main = *staged;
        staged->ids = NULL;
    }
}

static size_t count_carried(const sky_luggage *luggage, const sky_scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < luggage->tops.count && count < scene->count; i++)
        count += sky_subtree_count(sky_scene_get(scene, luggage->tops.items[i]));
    return SKY_MIN(count, scene->count);
}

static bool swap_for(const sky_luggage *luggage, sky_sim *sim, const sky_swap *swap, sky_staged_scene *staged,
                     sky_error *err)
{
    sky_scene *scene = sim->scene;
    const sky_import import = {swap->source.scene, staged->ids};
    if (swap->ids)
        memcpy(staged->ids, swap->ids, import.from->slots.count * sizeof(sky_id));
    match_stand_ins(luggage, scene, staged);
    if (!sky_scene_check_room(import.from, count_carried(luggage, scene), NULL, err) ||
        !(swap->ids || sky_stage_number(scene, staged, err)) ||
        !sky_scene_set_path(scene, swap->source.path, err) ||
        (swap->ids && !forget_left_behind(luggage, sim, err)) || !sky_luggage_keep_only(luggage, scene, err))
        return false;

    sky_talks_cut_off(sim);
    sky_scene_take_settings(scene, import.from);
    const bool ok = swap->ids ? make_way(luggage, sim, staged, err) && import_afresh(sim, &import, err)
                              : sky_scene_import(scene, &import, err);
    if (ok && swap->spawn_at.size > 0)
        arrive(luggage, sim, staged, swap->spawn_at);
    take_over(sim, staged);
    return ok;
}

bool sky_stage_swap(sky_sim *sim, const sky_swap *swap, sky_error *err)
{
    const sky_json *always = sky_json_get(sky_json_get(sky_flow_settings(sim, err), "sceneFlow"), "carry");
    sky_staged_scene staged = {swap->source, sky_stage_new_ids(swap->source.scene)};
    sky_luggage luggage = {0};
    const bool ok = staged.ids && sky_luggage_gather(&luggage, sim->scene, always, swap->keep)
                        ? swap_for(&luggage, sim, swap, &staged, err)
                        : sky_fail_memory(err);
    sky_luggage_free(&luggage);
    free(staged.ids);
    return ok;
}
