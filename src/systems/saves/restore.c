/* A load, step by step. Any of them may fail half-way, since the whole is taken back then. */
#include <inttypes.h>

#include "scene/store.h"
#include "sim/play.h"
#include "systems/dialogue/parting.h"
#include "systems/flow/flow.h"
#include "systems/saves/file.h"
#include "systems/saves/image.h"
#include "systems/saves/renumber.h"
#include "systems/saves/runtime.h"
#include "systems/saves/stock.h"
#include "value/tagged.h"

typedef struct load {
    const sky_transfer *t;
    sky_scene *scene;
    sky_json *save;
    sky_plan plan;
    sky_index existed;    /* the ids in the save's order */
    sky_open_talks talks; /* from before the load */
    sky_restoration done;
} load;

#define EACH_ITEM(item, l) \
    for (sky_saved_entity * (item) = (l)->plan.items.items; \
         (item) && (item) < (l)->plan.items.items + (l)->plan.items.count; (item)++)

static sky_id id_of(const sky_json *json)
{
    sky_id id;
    return sky_json_to_uint64(json, &id) ? id : 0;
}

/* Removing */

/* It came under a doomed entity after the save, as a camera may come under a car. */
static bool outlives_parent(const load *l, const sky_entity *entity)
{
    return sky_index_get(&l->plan.by_present_id, entity->id) ||
           (sky_plan_original(&l->plan, entity->id) && sky_index_get(&l->existed, entity->id));
}

static bool let_go_of(load *l, sky_entity *entity, sky_error *err)
{
    for (sky_entity *child = entity->first_child, *next; child; child = next) {
        next = child->next_sibling;
        if (!(outlives_parent(l, child) ? sky_entity_set_parent(l->scene, child, NULL, err)
                                        : let_go_of(l, child, err)))
            return false;
    }
    l->done.removed += sky_entity_component(entity, &sky_persist_def) != NULL;
    return sky_flow_forget(l->t->sim, entity, err);
}

static bool remove_doomed(load *l, sky_error *err)
{
    const sky_entity_list list = sky_scene_with_component(l->scene, &sky_persist_def);
    sky_id *doomed = sky_arena_array(l->t->arena, sky_id, list.count + 1);
    size_t count = 0;
    for (size_t i = 0; doomed && i < list.count; i++) {
        const sky_fate fate = sky_plan_fate(&l->plan, list.items[i]);
        if (fate == SKY_FATE_DESTROYED_IN_SAVE || fate == SKY_FATE_SPAWNED_SINCE)
            doomed[count++] = list.items[i]->id;
    }
    SKY_JSON_EACH(id, sky_json_get(l->save, "order"))
        l->t->arena->failed |= id_of(id) && !sky_index_put(&l->existed, id_of(id), id);
    if (!doomed || l->t->arena->failed)
        return sky_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        sky_entity *entity = sky_scene_get(l->scene, doomed[i]);
        if (entity && !(let_go_of(l, entity, err) && sky_entity_destroy(l->scene, entity, err)))
            return false;
    }
    return true;
}

/* Recreating */

/* A part comes back with its parent, unless it is a scene's own and lives on elsewhere. */
static bool is_missing(const load *l, const sky_saved_entity *item)
{
    if (item->key.size > 0)
        return !item->entity;
    const sky_saved_entity *parent = sky_plan_find(&l->plan, sky_save_whole(item->image, "parent"));
    return parent && parent->is_recreated &&
           !(!item->is_spawned && sky_plan_original(&l->plan, item->saved_id) &&
             sky_scene_get(l->scene, item->saved_id));
}

static bool recreate(load *l, sky_error *err)
{
    sky_scene *scene = l->scene;
    scene->next_id = SKY_MAX(sky_save_whole(l->save, "nextId"), 1);
    SKY_SCENE_EACH(entity, scene)
        scene->next_id = SKY_MAX(scene->next_id, entity->id + 1);
    EACH_ITEM(item, l)
    scene->next_id = SKY_MAX(scene->next_id, item->saved_id + 1);
    for (sky_arrival at = {0}; sky_flow_next_arrival(l->t->sim, &at);)
        scene->next_id = SKY_MAX(scene->next_id, at.id + 1);

    EACH_ITEM(item, l)
    {
        if (!(item->is_recreated = is_missing(l, item)))
            continue;
        const bool is_taken = sky_scene_get(scene, item->saved_id) ||
                              (item->is_spawned && sky_plan_original(&l->plan, item->saved_id));
        item->entity =
            sky_entity_create_with_id(scene, is_taken ? scene->next_id : item->saved_id, sky_str_of(""), err);
        if (!item->entity)
            return false;
        l->done.recreated += item->key.size > 0;
    }
    return true;
}

/* Filling */

static bool blame(const sky_saved_entity *item, sky_error *err)
{
    err->line = 0;
    if (err->code != SKY_ERR_OUT_OF_MEMORY)
        sky_error_prefix(err, "entity #%" PRIu64 ": ", item->saved_id);
    return false;
}

static bool choose_image(load *l, sky_saved_entity *item, sky_error *err)
{
    sky_arena *arena = l->t->arena;
    const sky_choice choice = sky_persist_choice(arena, item->is_recreated ? NULL : item->entity);
    const sky_json *order = sky_json_get(item->image, "varOrder");
    item->first_new_slot =
        sky_json_first(order) && sky_choice_takes(&choice, sky_str_of("vars"), sky_str_of("")) ? order->size
                                                                                               : 0;
    if (!item->is_recreated)
        item->image = sky_image_merge(arena, l->scene, item->entity,
                                      sky_plan_original(&l->plan, item->entity->id), item->image);
    return !arena->failed || sky_fail_memory(err);
}

/* All leave before any joins, so that no state in between is a cycle. */
static bool leave_parent(load *l, sky_saved_entity *item, sky_error *err)
{
    const sky_entity *parent = item->entity->parent;
    return !parent || parent->id == sky_save_whole(item->image, "parent") ||
           sky_entity_set_parent(l->scene, item->entity, NULL, err);
}

static bool join_parent(load *l, sky_saved_entity *item, sky_error *err)
{
    const sky_id id = sky_save_whole(item->image, "parent");
    sky_entity *parent = id ? sky_scene_get(l->scene, id) : NULL;
    if (!id || (parent && sky_entity_set_parent(l->scene, item->entity, parent, err)))
        return true;
    if (parent && err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    sky_warn(l->t->warnings, sky_persist_place(l->t->arena, item->entity),
             "its parent #%" PRIu64
             " is gone or cannot hold it, so it is a root; give the parent `persist` too",
             id);
    return true;
}

static bool fill(load *l, sky_saved_entity *item, sky_error *err)
{
    return sky_image_apply(l->t->arena, l->scene, item->entity, item->image, err);
}

static bool update_code(load *l, sky_saved_entity *item, sky_error *err)
{
    return !item->is_recreated || !item->has_stock_behaviors ||
           sky_take_stock_behaviors(l->t->sim, item->entity, sky_plan_original(&l->plan, item->entity->id),
                                    err);
}

static bool for_each(load *l, bool (*pass)(load *, sky_saved_entity *, sky_error *), sky_error *err)
{
    EACH_ITEM(item, l)
    {
        if (item->entity && !pass(l, item, err))
            return blame(item, err);
    }
    return true;
}

/* Each saved entity goes after the one that it followed. The others stay in their order. */
static bool put_in_order(load *l, sky_error *err)
{
    const sky_entity *previous = NULL;
    SKY_JSON_EACH(id, sky_json_get(l->save, "order")) {
        const sky_saved_entity *item = sky_plan_find(&l->plan, id_of(id));
        if (item && item->entity) {
            if (!sky_entity_place_before(l->scene, item->entity, previous ? previous->next : l->scene->first,
                                         err))
                return false;
            previous = item->entity;
            continue;
        }
        const sky_entity *other = id_of(id) ? sky_scene_get(l->scene, id_of(id)) : NULL;
        const sky_saved_entity *holder = other ? sky_index_get(&l->plan.by_present_id, other->id) : NULL;
        if (other && !holder && (!previous || previous->order < other->order))
            previous = other;
    }
    return true;
}

/* The rest */

static bool restore_globals(const load *l, sky_error *err)
{
    sky_saves *saves = sky_saves_of(l->t->sim);
    sky_value globals;
    if (!sky_value_from_tagged_json(saves->heap, sky_json_get(l->save, "globals"), &globals))
        return sky_fail_memory(err);
    sky_replace(saves->heap, &saves->globals, globals);
    return globals.kind == SKY_MAP || sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "its globals are not a map");
}

static bool has_started(const sky_roster *roster, const sky_actor *actor)
{
    for (size_t i = 0; i < actor->role_count; i++) {
        const sky_script *script = roster->roles.items[actor->first_role + i].script;
        if (script && script->started)
            return true;
    }
    return false;
}

/* For the scripts that were not restored, the load is what pauses or resumes the game, and ends its talks. */
static void tell_bystanders(load *l, bool was_paused)
{
    sky_sim *sim = l->t->sim;
    const bool is_paused = sim->clock.in_force.paused;
    const bool tells_of_pause = is_paused != was_paused && !sky_clock_notice(&sim->clock);
    for (size_t i = 0; i < sim->roster.actors.count; i++) {
        const sky_actor *actor = &sim->roster.actors.items[i];
        const sky_id id = actor->entity->id;
        const sky_saved_entity *item = sky_plan_find(&l->plan, id);
        if (sky_index_get(&l->plan.by_present_id, id) || (item && item->is_recreated))
            continue;
        if (tells_of_pause)
            sky_system_send(sim, sky_str_of(is_paused ? SKY_PAUSE_EVENT : SKY_RESUME_EVENT), sky_none(), NULL,
                            id);
        if (has_started(&sim->roster, actor))
            sky_open_talks_tell_ends(&l->talks, sim, id);
    }
}

static bool restore_entities(load *l, sky_error *err)
{
    if (!remove_doomed(l, err) || !recreate(l, err))
        return false;
    sky_plan_renumber(&l->plan, l->save);
    return for_each(l, choose_image, err) && for_each(l, leave_parent, err) && for_each(l, fill, err) &&
           for_each(l, join_parent, err) && for_each(l, update_code, err) && put_in_order(l, err);
}

static bool restore(void *context, sky_error *err)
{
    load *l = context;
    sky_sim *sim = l->t->sim;
    const sky_json *runtime = sky_json_get(l->save, "runtime");
    const bool was_paused = sim->clock.in_force.paused;
    if (!sky_open_talks_note(&l->talks, sim))
        return sky_fail_memory(err);
    if (!sky_flow_restore(sim, l->save, &l->done.changed_scene, err))
        return err->code == SKY_ERR_INVALID_VALUE && sky_save_blame(err);
    if (!sky_plan_make(&l->plan, l->t, l->save, err))
        return false;
    if (!restore_entities(l, err) || !restore_globals(l, err) || !sky_runtime_restore(l->t, runtime, err))
        return sky_save_blame(err);
    if (!sky_instances_restore(&l->plan, sky_json_get(runtime, "instances")))
        return sky_fail_memory(err);
    tell_bystanders(l, was_paused);
    return true;
}

bool sky_snapshot_restore(const sky_transfer *t, sky_json *save, sky_restoration *done, sky_error *err)
{
    load l = {t, t->sim->scene, save};
    bool ok = sky_sim_attempt(t->sim, restore, &l, err);
    if (ok) {
        sky_display_reset(t->sim);
        sky_instances_catch_up(&l.plan);
    }
    *done = l.done;
    sky_plan_free(&l.plan);
    sky_index_free(&l.existed);
    sky_array_free(&l.talks);
    return ok;
}
