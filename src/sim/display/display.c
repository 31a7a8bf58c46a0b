#include "sim/display/blend.h"
#include "sim/play.h"
#include "sim/process.h"

sky_display *sky_sim_display(sky_sim *sim)
{
    return &sim->display;
}

bool sky_display_is_smooth(const sky_sim *sim)
{
    return !sim->shows_only_ticks;
}

void sky_display_set_smooth(sky_sim *sim, bool smooth)
{
    sim->shows_only_ticks = !smooth;
}

void sky_display_free(sky_display *display)
{
    sky_trail_free(&display->trail);
    sky_makeup_free(&display->makeup);
    sky_vm_free(&display->vm);
}

/* Ticks */

void sky_display_expect_tick(sky_sim *sim)
{
    sim->display.expects_tick = true;
}

/* Under the debugger any tick can turn out to be the last of its step. */
void sky_display_begin_tick(sky_sim *sim)
{
    sky_display *display = &sim->display;
    display->trail.strides.count = 0;
    if (display->expects_tick || sim->vm.watcher)
        sky_trail_begin(&display->trail, sim->scene);
    display->expects_tick = false;
}

void sky_display_reset(sky_sim *sim)
{
    if (sim->scene)
        sim->scene->trail = NULL;
    sim->display.trail.strides.count = 0;
    sky_pacer_rest(&sim->display.pacer);
}

void sky_display_jump(sky_sim *sim, const sky_entity *entity)
{
    if (sim->scene)
        sky_trail_cut(&sim->display.trail, sim->scene, entity);
}

/* Frames */

/* The picture lags by a tick, so until the first one it stays at the tick that the game rested on. */
sky_moment sky_display_take_moment(sky_pacer *pacer)
{
    sky_moment moment = {pacer->has_ticked ? sky_pacer_alpha(pacer) : 1, pacer->unshown_seconds, true};
    pacer->unshown_seconds = 0;
    return moment;
}

/* Measured in the world, where a distance that is not finite is too long as well. */
static bool is_within_reach(const sky_stride *stride, const sky_entity *entity)
{
    sky_vec3 way = sky_vec3_sub(stride->end.position, stride->start.position);
    if (entity->parent)
        way = sky_affine_direction(sky_entity_world(entity->parent), way);
    return sky_vec3_length(way) <= SKY_LONGEST_STRIDE;
}

/* This comes before any entity is moved, so that the answer is the same at every alpha. */
static void find_jumps(sky_trail *trail, const sky_scene *scene)
{
    for (size_t i = 0; i < trail->strides.count; i++) {
        sky_stride *stride = &trail->strides.items[i];
        const sky_entity *entity = sky_stride_walker(stride, scene);
        stride->is_jump = !entity || !is_within_reach(stride, entity);
    }
}

static bool blend(sky_display *display, sky_scene *scene, float alpha, sky_error *err)
{
    find_jumps(&display->trail, scene);
    for (size_t i = 0; i < display->trail.strides.count; i++) {
        const sky_stride *stride = &display->trail.strides.items[i];
        sky_entity *entity = sky_stride_walker(stride, scene);
        if (!entity || sky_fields_equal(&sky_transform_def, &stride->start, &stride->end) ||
            !sky_process_rules_of(entity).is_interpolated)
            continue;
        sky_transform *shown = sky_makeup_apply(&display->makeup, scene, entity, &sky_transform_def, err);
        if (!shown)
            return false;
        *shown = sky_transform_blend(&stride->start, &stride->end, alpha);
        display->blended++;
    }
    return true;
}

static bool arrange(sky_sim *sim, sky_scene *scene)
{
    SKY_SYSTEMS_EACH(listed, sim->config.components) {
        if ((*listed)->arrange && !(*listed)->arrange(sim, scene, sky_system_state(sim, *listed)))
            return false;
    }
    return true;
}

sky_transform *sky_display_move(sky_sim *sim, sky_entity *entity)
{
    sky_error unused;
    return sky_makeup_apply(&sim->display.makeup, sim->display.shown, entity, &sky_transform_def, &unused);
}

bool sky_display_begin_frame(sky_sim *sim, sky_moment moment, sky_error *err)
{
    sky_display *display = &sim->display;
    display->blended = display->handler_runs = 0;
    if (!sim->scene || sky_sim_is_held(sim))
        return true;
    if (sim->shows_only_ticks)
        moment.alpha = 1;
    display->shown = sim->scene;
    display->lag = 1 - moment.alpha;
    if ((moment.alpha >= 1 || blend(display, sim->scene, (float)moment.alpha, err)) &&
        arrange(sim, sim->scene) && (!moment.runs_handlers || sky_display_run_handlers(sim, moment)))
        return true;
    sky_display_end_frame(sim);
    return sky_fail_memory(err);
}

bool sky_display_begin_picture(sky_sim *sim, sky_scene *scene, sky_moment moment, sky_error *err)
{
    if (sim->scene)
        return sky_display_begin_frame(sim, moment, err);
    sim->display.blended = sim->display.handler_runs = 0;
    sim->display.shown = scene;
    if (arrange(sim, scene))
        return true;
    sky_display_end_frame(sim);
    return sky_fail_memory(err);
}

void sky_display_end_frame(sky_sim *sim)
{
    sky_makeup_remove(&sim->display.makeup, sim->display.shown);
    sim->display.shown = NULL;
    sim->display.lag = 0;
}

double sky_display_alpha(const sky_sim *sim)
{
    return 1 - sim->display.lag;
}

float sky_display_alpha_of(const sky_sim *sim, const sky_entity *entity)
{
    return sim->display.lag > 0 && sky_process_rules_of(entity).is_interpolated
               ? (float)sky_display_alpha(sim)
               : 1;
}

double sky_display_time(const sky_sim *sim)
{
    const sky_pace pace = sim->clock.in_force;
    return fmax(sim->vm.time - sim->display.lag * (pace.paused ? 0 : sky_scaled_dt(pace.scale)), 0);
}
