/* The course of a change of scene. It counts real ticks, so that it goes on in a pause. */
#include "assets/catalog.h"
#include "media/model.h"
#include "sim/play.h"
#include "systems/audio/clip.h"
#include "systems/flow/state.h"

static bool swap_to(sky_sim *sim, const sky_scene_change *change, bool is_target, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *request = sky_json_parse(&arena, sky_str_of(change->request), err);
    const sky_swap swap = {is_target ? change->target : change->loading, sky_json_get(request, "keep"),
                           sky_json_str(is_target ? sky_json_get(request, "spawn_at") : NULL)};
    const bool ok = request && sky_stage_swap(sim, &swap, err);
    sky_arena_free(&arena);
    if (ok && is_target)
        sky_flow_announce(sim, swap.source.name, swap.source.path, NULL, false);
    return ok;
}

/* Asking */

static bool change_at_once(sky_sim *sim, sky_flow *flow, const sky_scene_change *change, sky_error *err)
{
    if (!swap_to(sim, change, true, err))
        return false;
    sky_change_free(&flow->change);
    sky_curtain_free(&flow->curtain);
    return true;
}

/* A script may well ask in every tick until it is gone, so asking again for the same scene does nothing. */
static void replace(sky_flow *flow, sky_scene_change *change)
{
    const sky_scene_change former = flow->change;
    if (former.request && sky_str_equal(former.target.path, change->target.path))
        return;
    change->shows_loading = former.shows_loading;
    flow->change = *change;
    *change = former;
}

bool sky_change_ask(sky_sim *sim, const sky_json *request, bool at_once, sky_error *err)
{
    sky_flow *flow = sky_flow_of(sim);
    sky_scene_change change = {0};
    const bool ok =
        sky_change_read(&change, sim, request, err) && (!at_once || change_at_once(sim, flow, &change, err));
    if (ok && !at_once)
        replace(flow, &change);
    sky_change_free(&change);
    return ok;
}

/* A tick */

static void start(sky_sim *sim, sky_flow *flow)
{
    sky_scene_change *change = &flow->change;
    change->has_started = true;
    if (change->shows_loading)
        return;
    const sky_scene_source current = sky_flow_current(sim);
    sky_flow_announce(sim, current.name, current.path, &change->target.name, false);
    if (change->transition.kind == SKY_FADE)
        sky_curtain_begin_fade(&flow->curtain, change->transition);
}

/* A loading scene is to be seen, so a fade lifts for it. */
static void go_on_to(sky_sim *sim, sky_flow *flow, bool is_target)
{
    sky_scene_change *change = &flow->change;
    if (change->transition.kind == SKY_FADE && !is_target)
        sky_curtain_free(&flow->curtain);
    else if (change->transition.kind != SKY_NO_TRANSITION)
        sky_curtain_drop(&flow->curtain, change->transition, sim);
    sky_error fault;
    const bool ok = swap_to(sim, change, is_target, &fault);
    if (!ok)
        sky_system_report(sim, &sky_flow_system, NULL, &fault);
    change->shows_loading = true;
    if (is_target || !ok)
        sky_change_free(change);
}

void sky_change_advance(sky_sim *sim, sky_flow *flow)
{
    sky_scene_change *change = &flow->change;
    const bool starts = change->request && !change->has_started;
    if (starts)
        start(sim, flow);
    const bool fades_out = change->transition.kind == SKY_FADE && !change->shows_loading;
    const bool is_covered = !fades_out || sky_curtain_is_closed(&flow->curtain);
    sky_curtain_move(&flow->curtain, fades_out);
    if (!change->request || starts)
        return;

    if (change->loading.scene && !change->shows_loading) {
        if (is_covered)
            go_on_to(sim, flow, false);
    } else if (change->preloaded < change->assets.count) {
        change->preloaded = SKY_MIN(change->preloaded + change->per_tick, change->assets.count);
    } else if (is_covered) {
        go_on_to(sim, flow, true);
    }
}

/* Preloading. The ticks only count, so a change takes as long with a window as without. */

double sky_change_progress(const sky_scene_change *change)
{
    return change->assets.count > 0 ? (double)change->preloaded / (double)change->assets.count : 1;
}

void sky_change_preload(sky_sim *sim, void *state)
{
    sky_scene_change *change = state ? &((sky_flow *)state)->change : NULL;
    const sky_project *project = sim->config.project;
    while (change && project && change->warmed < change->preloaded) {
        const sky_str reference = sky_string_str(change->assets.items[change->warmed++]);
        const sky_asset_type type = sky_asset_type_of(sky_asset_reference_parse(reference).target);
        sky_error ignored; /* whatever uses the file will tell */
        if (type == SKY_ASSET_MESH)
            sky_model_get(project, reference, &ignored);
        else if (type == SKY_ASSET_TEXTURE)
            sky_texture_get(project, reference, &ignored);
        else if (sim->config.has_sound)
            sky_clip_get(project, reference, &ignored);
    }
}
