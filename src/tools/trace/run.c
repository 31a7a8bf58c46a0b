/* Taking a trace's samples, from ticks or from the frames of an imagined display. */
#include "base/number.h"
#include "sim/display/display.h"
#include "tools/trace/trace.h"
#include "tools/workspace.h"

static bool is_held(const sky_trace *trace)
{
    return sky_sim_is_held(trace->call->workspace->sim);
}

static bool run_ticks(sky_trace *trace, uint64_t ticks, sky_error *err)
{
    sky_workspace *workspace = trace->call->workspace;
    uint64_t before = sky_sim_clock(workspace->sim).frame;
    bool is_shown = trace->display_hz > 0 || trace->ticks_run + ticks == trace->ticks;
    bool ok = sky_workspace_tick(workspace, ticks, is_shown, err);
    trace->ticks_run += sky_sim_clock(workspace->sim).frame - before;
    return ok;
}

static bool check_size(const sky_arena *arena, sky_error *err)
{
    if (arena->failed)
        return sky_fail_memory(err);
    if (arena->total <= SKY_MAX_TRACE_BYTES)
        return true;
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "a trace's samples cannot take more than %d MiB",
                  SKY_MAX_TRACE_BYTES >> 20);
    return sky_hint(err, "raise `every`, or follow fewer entities and properties");
}

/* {PATH: value} as the scene is now, or "destroyed". It is cut short when the arena has grown too large. */
static sky_json *read_entity(const sky_trace *trace, const sky_traced_entity *traced, sky_arena *arena)
{
    const sky_scene *scene = sky_workspace_scene(trace->call->workspace);
    const sky_entity *entity = sky_scene_get(scene, traced->id);
    if (!entity)
        return sky_json_text(arena, "destroyed");
    sky_json *values = sky_json_object(arena);
    for (size_t i = 0; i < trace->property_count && arena->total <= SKY_MAX_TRACE_BYTES; i++) {
        const sky_traced_property *property = &trace->properties[i];
        sky_json *value = sky_traced_read(arena, property, scene, entity);
        sky_json_add_copy(arena, values, property->path, value);
        traced->series[i].has_had_a_value |= !sky_json_is(value, SKY_JSON_NULL);
    }
    return values;
}

static bool read_entities(const sky_trace *trace, sky_arena *arena, sky_json *into, sky_error *err)
{
    for (size_t i = 0; i < trace->entity_count; i++)
        sky_json_add(into, trace->entities[i].key, read_entity(trace, &trace->entities[i], arena));
    return check_size(arena, err);
}

/* Ticks */

static bool sample_tick(sky_trace *trace, sky_error *err)
{
    sky_arena *arena = trace->call->arena;
    sky_json *sample = sky_json_push(trace->samples, sky_json_object(arena));
    sky_json_add(sample, "tick", sky_json_uint(arena, trace->ticks_run));
    sky_json_add(sample, "time",
                 sky_json_number(arena, sky_round_decimals((double)trace->ticks_run / 60, 3)));
    return read_entities(trace, arena, sample, err);
}

static bool trace_ticks(sky_trace *trace, sky_error *err)
{
    while (!is_held(trace)) {
        if (trace->ticks_run % trace->every == 0 && !sample_tick(trace, err))
            return false;
        if (trace->ticks_run == trace->ticks)
            break;
        if (!run_ticks(trace, SKY_MIN(trace->every, trace->ticks - trace->ticks_run), err))
            return false;
    }
    return true;
}

/* Frames */

/* Both have a member for each entity, in the same order, and so do those for each property. */
typedef struct frame_values {
    sky_json *shown, *ticked;
} frame_values;

static bool read_frame(sky_trace *trace, sky_arena *arena, frame_values *values, sky_error *err)
{
    sky_sim *sim = trace->call->workspace->sim;
    *values = (frame_values){sky_json_object(arena), sky_json_object(arena)};
    bool ok = read_entities(trace, arena, values->ticked, err) &&
              sky_display_begin_frame(sim, sky_display_take_moment(&trace->pacer), err) &&
              read_entities(trace, arena, values->shown, err);
    sky_display_end_frame(sim);
    return ok;
}

static void measure(const sky_trace *trace, const sky_json *values, bool are_shown)
{
    const sky_traced_entity *traced = trace->entities;
    SKY_JSON_EACH(entity, values) {
        sky_series *series = traced++->series;
        SKY_JSON_EACH(value, entity) {
            sky_jitter_add(are_shown ? &series->shown : &series->ticked, value);
            series++;
        }
    }
}

/* {PATH: {shown, tick}}, or "destroyed". */
static sky_json *pair_up(sky_arena *arena, const sky_json *shown, const sky_json *ticked)
{
    if (!sky_json_is(shown, SKY_JSON_OBJECT))
        return sky_json_copy(arena, shown);
    sky_json *pairs = sky_json_object(arena);
    for (shown = shown->first, ticked = ticked->first; shown; shown = shown->next, ticked = ticked->next) {
        sky_json *pair = sky_json_add_copy(arena, pairs, sky_json_key(shown), sky_json_object(arena));
        sky_json_add(pair, "shown", sky_json_copy(arena, shown));
        sky_json_add(pair, "tick", sky_json_copy(arena, ticked));
    }
    return pairs;
}

static bool sample_frame(sky_trace *trace, frame_values values, uint32_t ticks, sky_error *err)
{
    sky_arena *arena = trace->call->arena;
    const sky_pacer *pacer = &trace->pacer;
    double time = (double)pacer->frames / trace->display_hz;
    sky_json *sample = sky_json_push(trace->samples, sky_json_object(arena));
    sky_json_add(sample, "frame", sky_json_uint(arena, pacer->frames));
    sky_json_add(sample, "time", sky_json_number(arena, sky_round_decimals(time, 4)));
    sky_json_add(sample, "alpha", sky_json_number(arena, sky_round_decimals(sky_pacer_alpha(pacer), 4)));
    sky_json_add(sample, "ticks", sky_json_uint(arena, ticks));
    const sky_json *ticked = sky_json_first(values.ticked);
    SKY_JSON_EACH(shown, values.shown) {
        sky_json_add(sample, shown->key, pair_up(arena, shown, ticked));
        ticked = ticked->next;
    }
    return check_size(arena, err);
}

static bool show_frame(sky_trace *trace, uint32_t ticks, sky_arena *scratch, sky_error *err)
{
    frame_values values;
    sky_arena_reset(scratch);
    if (!read_frame(trace, scratch, &values, err))
        return false;
    if (trace->pacer.has_ticked) {
        measure(trace, values.shown, true);
        measure(trace, values.ticked, false);
    }
    bool is_sampled =
        trace->pacer.frames % trace->every == 0 && trace->samples->size < SKY_MAX_DISPLAY_SAMPLES;
    return !is_sampled || sample_frame(trace, values, ticks, err);
}

static bool trace_frames(sky_trace *trace, sky_error *err)
{
    sky_arena scratch = {0};
    bool ok = true;
    while (ok && !is_held(trace) &&
           (double)trace->pacer.frames < (double)trace->ticks * trace->display_hz / 60) {
        uint32_t ticks = sky_pacer_advance(&trace->pacer, 1 / trace->display_hz);
        ok = run_ticks(trace, ticks, err) && (is_held(trace) || show_frame(trace, ticks, &scratch, err));
    }
    sky_arena_free(&scratch);
    return ok;
}

bool sky_trace_run(sky_trace *trace, sky_error *err)
{
    trace->samples = sky_json_array(trace->call->arena);
    if (!trace->samples)
        return sky_fail_memory(err);
    return trace->display_hz > 0 ? trace_frames(trace, err) : trace_ticks(trace, err);
}
