/* Motion over time: sim_trace and sim_teleport. */
#include <inttypes.h>

#include "sim/display/display.h"
#include "tools/debug_report.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/messages.h"
#include "tools/step.h"
#include "tools/trace/trace.h"

enum { DEFAULT_EVERY = 10 };

/* sim_trace */

static bool has_property(const sky_trace *trace, sky_str path)
{
    for (size_t i = 0; i < trace->property_count; i++) {
        if (sky_str_equal(trace->properties[i].path, path))
            return true;
    }
    return false;
}

static bool read_properties(sky_trace *trace, const sky_json *paths, sky_error *err)
{
    sky_call *call = trace->call;
    trace->properties = sky_arena_array(call->arena, sky_traced_property, paths->size);
    if (!trace->properties)
        return sky_fail_memory(err);
    SKY_JSON_EACH(item, paths) {
        sky_str path = sky_json_str(item);
        if (has_property(trace, path))
            continue;
        if (!sky_traced_parse(&trace->properties[trace->property_count++], call->scene->components, path,
                              err)) {
            sky_error_prefix(err, "cannot trace \"%s\": ", sky_excerpt(call, path));
            return false;
        }
    }
    return true;
}

static bool has_entity(const sky_trace *trace, sky_id id)
{
    for (size_t i = 0; i < trace->entity_count; i++) {
        if (trace->entities[i].id == id)
            return true;
    }
    return false;
}

static bool read_entities(sky_trace *trace, sky_entity_list entities, sky_error *err)
{
    sky_arena *arena = trace->call->arena;
    trace->entities = sky_arena_array(arena, sky_traced_entity, entities.count);
    for (size_t i = 0; trace->entities && i < entities.count; i++) {
        const sky_entity *entity = entities.items[i];
        if (!has_entity(trace, entity->id))
            trace->entities[trace->entity_count++] =
                (sky_traced_entity){entity->id, sky_arena_printf(arena, "%" PRIu64, entity->id),
                                    sky_entity_title(trace->call, entity),
                                    sky_arena_array(arena, sky_series, trace->property_count)};
    }
    return !arena->failed || sky_fail_memory(err);
}

static bool read_series(sky_trace *trace, sky_error *err)
{
    sky_entity_list entities = sky_arg_entities(trace->call, "entities");
    const sky_json *paths = sky_arg_json(trace->call, "properties");
    if (entities.count == 0 || paths->size == 0) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "a trace needs at least one entity and one property");
        return sky_hint(err, "sim_control with the action 'step' runs the game without sampling it");
    }
    if (entities.count * paths->size > SKY_MAX_TRACE_SERIES)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "entities times properties cannot be more than %d",
                        SKY_MAX_TRACE_SERIES);
    return read_properties(trace, paths, err) && read_entities(trace, entities, err);
}

static void read_every(sky_trace *trace)
{
    sky_call *call = trace->call;
    bool is_given = sky_arg_given(call, "every"), counts_frames = trace->display_hz > 0;
    uint64_t most =
        counts_frames ? (uint64_t)ceil((double)trace->ticks * trace->display_hz / 60) : trace->ticks;
    uint64_t wanted = is_given ? (uint64_t)sky_arg_int(call, "every") : counts_frames ? 1 : DEFAULT_EVERY;
    trace->every = SKY_MIN(wanted, most);
    if (is_given && wanted > most)
        sky_warn(call->warnings, "", "every was lowered to %" PRIu64 ", which is all of the trace's %s", most,
                 counts_frames ? "frames" : "ticks");
}

static bool send_keys(sky_call *call, const char *name, sky_key_action action, sky_error *err)
{
    SKY_JSON_EACH(key, sky_arg_json(call, name)) {
        if (!sky_sim_key(call->workspace->sim, sky_json_str(key), action, err))
            return false;
    }
    return true;
}

static bool play(sky_trace *trace, sky_transcript *transcript, sky_error *err)
{
    sky_call *call = trace->call;
    sky_workspace *workspace = call->workspace;
    if (!send_keys(call, "press", SKY_KEY_PRESS, err) || !send_keys(call, "hold", SKY_KEY_HOLD, err) ||
        !sky_sim_refresh_sources(workspace->sim, err) || !sky_step_start_play(workspace, err))
        return false;
    sky_pacer_rest(&sky_sim_display(workspace->sim)->pacer);
    sky_step_forget(workspace);
    workspace->log.transcript = transcript;
    bool ok = sky_trace_run(trace, err);
    workspace->log.transcript = NULL;
    sky_error later;
    return send_keys(call, "hold", SKY_KEY_RELEASE, ok ? err : &later) && ok;
}

static void report(const sky_trace *trace, const sky_transcript *transcript, bool restores)
{
    sky_call *call = trace->call;
    const sky_sim *sim = call->workspace->sim;
    const char *ticks = sky_counted(call, trace->ticks_run, "tick", "ticks");
    if (sky_sim_is_held(sim)) {
        sky_say(call, "the debugger ended the trace after %s; wander_continue finishes the tick", ticks);
        sky_report_stop(call, sky_json_add(call->json, "debugger", sky_json_object(call->arena)));
    } else if (restores) {
        sky_say(call, "traced %s; the play has stopped, and the scene is as before", ticks);
    } else {
        sky_say(call, "traced %s; %s at frame %" PRIu64, ticks, sky_workspace_state_name(call->workspace),
                sky_sim_clock(sim).frame);
    }
    sky_trace_report(trace);
    sky_report_transcript(call, transcript);
}

static bool sim_trace(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    if (sky_step_awaits_turn(workspace))
        return true; /* nobody reads this result */
    sky_trace trace = {call, .ticks = (uint64_t)sky_arg_int(call, "ticks"),
                       .display_hz = sky_arg_number(call, "display_hz")};
    if (!read_series(&trace, err))
        return false;
    read_every(&trace);

    bool restores = sky_arg_bool(call, "restore") && !sky_workspace_is_playing(workspace);
    bool was_smooth = sky_display_is_smooth(workspace->sim);
    if (sky_arg_given(call, "interpolation") && trace.display_hz == 0)
        sky_warn(call->warnings, "", "interpolation applies only together with display_hz");
    if (sky_arg_given(call, "interpolation"))
        sky_display_set_smooth(workspace->sim, sky_arg_bool(call, "interpolation"));

    sky_transcript transcript = {call->arena, sky_json_array(call->arena)};
    bool ok = play(&trace, &transcript, err) && (!call->arena->failed || sky_fail_memory(err));
    call->scene = sky_workspace_scene(workspace);
    if (ok)
        report(&trace, &transcript, restores);
    sky_display_set_smooth(workspace->sim, was_smooth);
    if (restores && !sky_sim_is_held(workspace->sim))
        sky_sim_stop(workspace->sim);
    call->scene = sky_workspace_scene(workspace);
    return ok;
}

static const sky_param trace_params[] = {
    {"entities", SKY_ARG_ENTITY, "The ids or names of the entities to follow.", .required = true,
     .list = true},
    {"properties", SKY_ARG_STRING,
     "What to sample of each: `transform.position`, `transform.position.y` or any other COMPONENT.FIELD; "
     "`vars.score` or `vars.stats.hp`; `name`, `enabled` or `tags`.",
     .required = true, .list = true},
    {"ticks", SKY_ARG_INTEGER, "How many ticks to run, at 60 a second.", .fallback = 120, .min = 1,
     .max = 7200},
    {"every", SKY_ARG_INTEGER,
     "Ticks between two samples (default 10), or with display_hz frames (default 1).", .min = 1,
     .max = INFINITY},
    {"press", SKY_ARG_STRING, "Keys to tap in the first tick.", .list = true},
    {"hold", SKY_ARG_STRING, "Keys to keep down until the trace ends.", .list = true},
    {"restore", SKY_ARG_BOOL, "Stop the play afterwards, if this call started it.", .fallback = true},
    {"display_hz", SKY_ARG_NUMBER,
     "Sample what a display of this rate shows, and measure how smooth that is.", .min = 30, .max = 240},
    {"interpolation", SKY_ARG_BOOL, "For this display only. Default: as sim_control has set it."},
    {0},
};

/* sim_teleport */

static bool sim_teleport(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_transform *transform = sky_entity_edit_transform(call->scene, entity, err);
    if (!transform)
        return false;
    if (sky_arg_given(call, "position"))
        transform->position = sky_arg_vec3(call, "position");
    if (sky_arg_given(call, "rotation"))
        transform->rotation = sky_arg_vec3(call, "rotation");
    sky_display_jump(call->workspace->sim, entity);

    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(call->json, "position", sky_json_vec3(call->arena, transform->position));
    sky_label(call, "Teleport %s", sky_excerpt(call, sky_string_str(entity->name)));
    sky_say(call, "teleported: %s", sky_entity_line(call, entity));
    return true;
}

static const sky_param teleport_params[] = {
    SKY_ENTITY_PARAM,
    {"position", SKY_ARG_VEC3, "Meters from its parent."},
    {"rotation", SKY_ARG_VEC3, "Pitch, yaw and roll in degrees, relative to its parent."},
    {0},
};

static const sky_tool tools[] = {
    {"sim_trace", "Trace properties over time",
     "Runs the game for `ticks` and samples properties of entities along the way, from before the first "
     "tick. "
     "Use it to check a jump, a chase or a score in numbers. It goes on from a play that is running; else it "
     "starts one and stops it afterwards. With display_hz it samples the frames of a display, with "
     "interpolation and `on frame`, and gives stepJitter: 0 is even motion, 2 is every other frame standing "
     "still.",
     "sim", SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE, trace_params, .run = sim_trace},
    {"sim_teleport", "Teleport an entity",
     "Puts an entity at a position or rotation so that no frame shows it on the way there. With neither, it "
     "only ends the smoothing of its latest move.",
     "sim", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, teleport_params, .run = sim_teleport},
};

const sky_tool_family sky_trace_tools = {tools, SKY_COUNT(tools)};
