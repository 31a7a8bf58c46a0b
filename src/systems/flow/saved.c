/* The scenes of a play in a saved game. */
#include <stdio.h>

#include "scene/import.h"
#include "sim/play.h"
#include "systems/flow/state.h"
#include "tools/movie/pose.h"

#define HIGHEST_ID (UINT64_MAX - 1)

static sky_id running_id(const sky_staged_scene *staged, const sky_entity *original)
{
    return staged->ids ? staged->ids[original->slot] : original->id;
}

bool sky_flow_next_arrival(const sky_sim *sim, sky_arrival *at)
{
    const sky_flow *flow = sky_flow_of(sim);
    for (; at->scene <= flow->additives.count; at->scene++) {
        const sky_staged_scene *staged =
            at->scene ? &flow->additives.items[at->scene - 1].staged : &flow->main;
        if (at->scene && !staged->ids)
            continue;
        const sky_scene *file = staged->ids ? staged->source.scene : sim->record.start;
        at->original = at->original ? at->original->next : file->first;
        if (at->original) {
            at->id = running_id(staged, at->original);
            return true;
        }
    }
    return false;
}

/* Saving */

static void save_staged(const sky_staged_scene *staged, sky_json *json, sky_arena *arena)
{
    sky_json_add(json, "scene", sky_json_string(arena, staged->source.name));
    sky_json *pairs = sky_json_add(json, "sceneIds", sky_json_array(arena));
    SKY_SCENE_EACH(original, staged->source.scene) {
        if (running_id(staged, original) == original->id)
            continue;
        sky_json *pair = sky_json_push(pairs, sky_json_array(arena));
        sky_json_push(pair, sky_json_uint(arena, original->id));
        sky_json_push(pair, sky_json_uint(arena, running_id(staged, original)));
    }
}

static sky_json *additive_json(const sky_additive *additive, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "id", sky_json_text(arena, additive->handle));
    save_staged(&additive->staged, json, arena);
    sky_json_add(json, "parent", sky_json_uint(arena, additive->parent));
    sky_json_add(json, "offset", sky_json_vec3(arena, additive->offset));
    sky_json_add(json, "phase", sky_json_uint(arena, additive->phase));
    return json;
}

static void save_transition(const sky_flow *flow, sky_json *json, sky_arena *arena)
{
    const sky_scene_change *change = &flow->change;
    const sky_curtain *curtain = &flow->curtain;
    if (change->shows_loading) {
        sky_json_add(json, "change", sky_field_parse_json(arena, sky_str_of(change->request)));
        sky_json_add(json, "preloaded", sky_json_uint(arena, change->preloaded));
    }
    if (!change->request && curtain->transition.kind == SKY_FADE && curtain->level > 0) {
        sky_json_add(json, "fade", sky_transition_json(arena, &curtain->transition));
        sky_json_add(json, "fadeLeft", sky_json_uint(arena, curtain->level));
    }
}

void sky_flow_save(sky_sim *sim, sky_json *saved_game, sky_arena *arena)
{
    const sky_flow *flow = sky_flow_of(sim);
    save_staged(&(sky_staged_scene){sky_flow_current(sim), flow->main.ids}, saved_game, arena);
    sky_json *more = sky_json_object(arena), *additives = sky_json_array(arena);
    for (size_t i = 0; i < flow->additives.count; i++) {
        const sky_additive *additive = &flow->additives.items[i];
        if (additive->phase != SKY_ADDITIVE_COMING || !flow->change.request || flow->change.shows_loading)
            sky_json_push(additives, additive_json(additive, arena));
    }
    if (sky_json_first(additives))
        sky_json_add(more, "additive", additives);
    save_transition(flow, more, arena);
    if (sky_json_first(more))
        sky_json_add(saved_game, "flow", more);
}

/* Reading, into a state of its own */

static bool fail_damaged(const char *key, sky_error *err)
{
    return sky_fail(err, SKY_ERR_INVALID_VALUE, "the saved game's %s makes no sense", key);
}

static bool read_pairs(const sky_staged_scene *staged, const sky_json *pairs, sky_index *taken,
                       sky_error *err)
{
    SKY_JSON_EACH(pair, pairs) {
        sky_id in_file, running;
        if (!sky_json_to_uint64(sky_json_at(pair, 0), &in_file) ||
            !sky_json_to_uint64(sky_json_at(pair, 1), &running) || running == 0 || running > HIGHEST_ID)
            return fail_damaged("sceneIds", err);
        const sky_entity *original = sky_scene_get(staged->source.scene, in_file);
        if (original)
            staged->ids[original->slot] = running;
        if (!sky_index_put(taken, running, staged->ids))
            return sky_fail_memory(err);
    }
    return true;
}

/* The file may have gained entities since. One whose own id is not surely free keeps 0, to get a new one. */
static bool read_staged(sky_staged_scene *staged, sky_sim *sim, const sky_json *json, sky_error *err)
{
    const sky_json *name = sky_json_get(json, "scene"), *pairs = sky_json_get(json, "sceneIds");
    if (!sky_json_is(name, SKY_JSON_STRING))
        return fail_damaged("scene", err);
    if (!sky_source_open(&staged->source, sim, sky_json_str(name), NULL, err))
        return false;
    if (!(staged->ids = sky_stage_new_ids(staged->source.scene)))
        return sky_fail_memory(err);
    sky_index taken = {0};
    const bool ok = read_pairs(staged, pairs, &taken, err);
    SKY_SCENE_EACH(original, staged->source.scene) {
        if (!staged->ids[original->slot] && !sky_index_get(&taken, original->id))
            staged->ids[original->slot] = original->id;
    }
    sky_index_free(&taken);
    return ok;
}

static bool read_additive(sky_flow *wanted, sky_sim *sim, const sky_json *json, sky_error *err)
{
    const sky_str handle = sky_json_str(sky_json_get(json, "id"));
    uint64_t phase = SKY_ADDITIVE_IN;
    sky_json_to_uint64(sky_json_get(json, "phase"), &phase);
    if (handle.size >= SKY_HANDLE_SIZE || phase > SKY_ADDITIVE_LEAVING ||
        wanted->additives.count >= SKY_MOST_ADDITIVE_SCENES || sky_additive_find(wanted, handle, err))
        return fail_damaged("list of additive scenes", err);
    if (!sky_array_push(&wanted->additives, (sky_additive){.phase = (sky_additive_phase)phase}))
        return sky_fail_memory(err);
    sky_additive *additive = &wanted->additives.items[wanted->additives.count - 1];
    snprintf(additive->handle, sizeof additive->handle, "%.*s", SKY_STR_ARG(handle));
    sky_json_to_uint64(sky_json_get(json, "parent"), &additive->parent);
    sky_point_read(sky_json_get(json, "offset"), &additive->offset);
    if (phase != SKY_ADDITIVE_COMING)
        return read_staged(&additive->staged, sim, json, err);
    return sky_source_open(&additive->staged.source, sim, sky_json_str(sky_json_get(json, "scene")), NULL,
                           err);
}

static bool read_change(sky_scene_change *change, sky_sim *sim, const sky_json *more, sky_error *err)
{
    uint64_t preloaded = 0;
    if (!sky_json_get(more, "change"))
        return true;
    if (!sky_change_read(change, sim, sky_json_get(more, "change"), err))
        return false;
    sky_json_to_uint64(sky_json_get(more, "preloaded"), &preloaded);
    change->preloaded = SKY_MIN(preloaded, change->assets.count);
    change->has_started = change->shows_loading = true;
    return true;
}

static bool read_fade(sky_curtain *curtain, const sky_json *more, sky_error *err)
{
    sky_transition fade = {.ticks = 1};
    sky_arena arena = {0};
    uint64_t left = 0;
    const bool ok = sky_transition_read(&fade, sky_json_get(more, "fade"), &arena, err);
    sky_arena_free(&arena);
    if (ok && fade.kind == SKY_FADE && sky_json_to_uint64(sky_json_get(more, "fadeLeft"), &left))
        *curtain =
            (sky_curtain){fade, (uint32_t)SKY_MIN(left, fade.ticks), (uint32_t)SKY_MIN(left, fade.ticks)};
    return ok;
}

static bool read_flow(sky_flow *wanted, sky_sim *sim, const sky_json *saved_game, sky_error *err)
{
    const sky_json *more = sky_json_get(saved_game, "flow");
    if (!read_staged(&wanted->main, sim, saved_game, err))
        return false;
    size_t entities = wanted->main.source.scene->count;
    SKY_JSON_EACH(additive, sky_json_get(more, "additive")) {
        if (!read_additive(wanted, sim, additive, err))
            return false;
        const sky_scene *file = wanted->additives.items[wanted->additives.count - 1].staged.source.scene;
        if (!sky_scene_check_room(file, entities, NULL, err))
            return false;
        entities += file->count;
    }
    return read_change(&wanted->change, sim, more, err) && read_fade(&wanted->curtain, more, err);
}

/* Restoring */

/* The two may be of different editions of the file. */
static bool is_same(const sky_staged_scene *present, const sky_staged_scene *wanted)
{
    if (!wanted->ids || !sky_str_equal(present->source.path, wanted->source.path))
        return false;
    SKY_SCENE_EACH(original, present->source.scene) {
        const sky_entity *twin = sky_scene_get(wanted->source.scene, original->id);
        if (twin && wanted->ids[twin->slot] != running_id(present, original))
            return false;
    }
    return true;
}

static bool drop_additive(sky_sim *sim, sky_additive *additive, sky_error *err)
{
    const sky_staged_scene *staged = &additive->staged;
    SKY_EACH(original, staged->ids ? staged->source.scene->first : NULL) {
        sky_entity *entity = sky_scene_get(sim->scene, staged->ids[original->slot]);
        if (entity && !sky_flow_forget(sim, entity, err))
            return false;
    }
    return sky_additive_remove(sim, additive, err);
}

static bool drop_additives(sky_sim *sim, sky_flow *flow, const sky_flow *wanted, sky_error *err)
{
    for (size_t i = flow->additives.count; i-- > 0;) {
        sky_additive *present = &flow->additives.items[i];
        const sky_additive *twin = sky_additive_find(wanted, sky_str_of(present->handle), err);
        if (!(present->staged.ids && twin && is_same(&present->staged, &twin->staged)) &&
            !drop_additive(sim, present, err))
            return false;
    }
    return true;
}

static bool restore_additives(sky_sim *sim, sky_flow *flow, sky_flow *wanted, sky_error *err)
{
    bool ok = drop_additives(sim, flow, wanted, err);
    for (size_t i = 0; ok && i < wanted->additives.count; i++) {
        const sky_additive *additive = &wanted->additives.items[i];
        if (additive->staged.ids && !sky_additive_find(flow, sky_str_of(additive->handle), err))
            ok = sky_stage_revive(sim, &additive->staged, additive->parent, additive->offset, err);
    }
    return ok;
}

static void retire_ids(sky_scene *scene, const sky_staged_scene *staged)
{
    SKY_EACH(original, staged->ids ? staged->source.scene->first : NULL)
        scene->next_id = SKY_MAX(scene->next_id, staged->ids[original->slot] + 1);
}

static bool number_newcomers(sky_scene *scene, const sky_flow *wanted, const sky_json *saved_game,
                             sky_error *err)
{
    sky_id counter = 0;
    if (sky_json_to_uint64(sky_json_get(saved_game, "nextId"), &counter) && counter < HIGHEST_ID)
        scene->next_id = SKY_MAX(scene->next_id, counter);
    retire_ids(scene, &wanted->main);
    for (size_t i = 0; i < wanted->additives.count; i++)
        retire_ids(scene, &wanted->additives.items[i].staged);
    bool ok = sky_stage_number(scene, &wanted->main, err);
    for (size_t i = 0; ok && i < wanted->additives.count; i++)
        ok = !wanted->additives.items[i].staged.ids ||
             sky_stage_number(scene, &wanted->additives.items[i].staged, err);
    return ok;
}

bool sky_flow_restore(sky_sim *sim, const sky_json *saved_game, bool *changed, sky_error *err)
{
    sky_flow *flow = sky_flow_of(sim), wanted = {0};
    const sky_id counter = sim->scene->next_id;
    bool ok =
        read_flow(&wanted, sim, saved_game, err) && number_newcomers(sim->scene, &wanted, saved_game, err);
    if (!ok)
        sim->scene->next_id = counter;
    *changed = ok && !is_same(&(sky_staged_scene){sky_flow_current(sim), flow->main.ids}, &wanted.main);
    ok = ok &&
         (!*changed || sky_stage_swap(sim, &(sky_swap){wanted.main.source, .ids = wanted.main.ids}, err)) &&
         restore_additives(sim, flow, &wanted, err);
    if (ok) { /* all but the main scene trades places, so that what was there is freed */
        sky_flow former = *flow;
        *flow = wanted;
        flow->main = former.main;
        former.main = wanted.main;
        wanted = former;
    }
    sky_flow_free(&wanted);
    return ok;
}
