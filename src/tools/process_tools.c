/* The game's clock, and who runs by it: process_info. */
#include "tools/process_tools.h"

#include <inttypes.h>

#include "base/number.h"
#include "sim/process.h"
#include "tools/describe.h"
#include "tools/display_report.h"
#include "tools/families.h"
#include "tools/workspace.h"

enum { MOST_LISTED = 100 };

void sky_add_pace(sky_arena *arena, sky_clock clock, sky_json *game)
{
    sky_json_add(game, "paused", sky_json_bool(arena, clock.requested.paused));
    sky_json_add(game, "timeScale", sky_json_number(arena, clock.requested.scale));
    sky_json_add(game, "pausedThisTick", sky_json_bool(arena, clock.in_force.paused));
    sky_json_add(game, "timeScaleThisTick", sky_json_number(arena, clock.in_force.scale));
    if (clock.hit_stop_left > 0)
        sky_json_add(game, "hitStopLeft", sky_json_number(arena, clock.hit_stop_left));
}

static sky_digits rounded(double seconds)
{
    return sky_format_double(sky_round_decimals(seconds, 3));
}

void sky_say_pace(sky_call *call, sky_clock clock)
{
    if (clock.requested.paused != clock.in_force.paused)
        sky_say(call, "the game %s with the next tick", clock.requested.paused ? "pauses" : "resumes");
    else if (clock.requested.paused)
        sky_say(call, "the game is paused");
    if (clock.requested.scale != 1)
        sky_say(call, "the time scale is %s", sky_format_double(clock.requested.scale).text);
    if (clock.hit_stop_left > 0)
        sky_say(call, "a hit stop has %s s to go", rounded(clock.hit_stop_left).text);
}

static const char *origin_of_mode(sky_call *call, const sky_entity *entity, const sky_process_rules *rules)
{
    const sky_entity *decider = rules->decided_by;
    if (!decider)
        return "default";
    const char *how = rules->is_canvas_default ? " (UI canvas default)"
                      : decider != entity      ? " (inherited)"
                                               : "";
    return sky_arena_printf(call->arena, "%s%s", sky_entity_title(call, decider), how);
}

static sky_json *report_entity(sky_call *call, const sky_entity *entity, sky_pace pace, bool aloud)
{
    sky_arena *arena = call->arena;
    const sky_process_rules rules = sky_process_rules_of(entity);
    const char *mode = sky_field_find(&sky_process_def, sky_str_of("mode"))->choices[rules.mode],
               *origin = origin_of_mode(call, entity, &rules), *clock = rules.on_real_clock ? "real" : "game",
               *interpolation = rules.is_interpolated ? "on" : "off";
    bool is_running = sky_entity_runs(call->scene, entity, &rules, pace);
    double scale = is_running ? sky_process_scale(&rules, pace) : 0;
    if (aloud)
        sky_say_item(call, "%s %s: mode %s from %s, %s clock, dt x%s, priority %d, interpolation %s",
                     sky_entity_title(call, entity),
                     is_running       ? "runs"
                     : entity->active ? "is stopped"
                                      : "is not active",
                     mode, origin, clock, sky_format_double(scale).text, rules.priority, interpolation);

    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "entity", sky_json_uint(arena, entity->id));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(entity->name)));
    sky_json_add(json, "mode", sky_json_text(arena, mode));
    sky_json_add(json, "modeFrom", sky_json_text(arena, origin));
    sky_json_add(json, "clock", sky_json_text(arena, clock));
    sky_json_add(json, "interpolation", sky_json_text(arena, interpolation));
    sky_json_add(json, "priority", sky_json_number(arena, rules.priority));
    sky_json_add(json, "runs", sky_json_bool(arena, is_running));
    sky_json_add(json, "dtScale", sky_json_number(arena, scale));
    return json;
}

static void report_clock(sky_call *call, sky_clock clock)
{
    sky_arena *arena = call->arena;
    const char *state = sky_workspace_state_name(call->workspace);
    sky_json *game = sky_json_add(call->json, "game", sky_json_object(arena));
    sky_json_add(game, "playState", sky_json_text(arena, state));
    sky_add_pace(arena, clock, game);
    sky_json_add(game, "gameTime", sky_json_number(arena, clock.time));
    sky_json_add(game, "unscaledTime", sky_json_number(arena, clock.unscaled_time));
    sky_json_add(game, "tick", sky_json_uint(arena, clock.frame));
    sky_say(call, "%s at frame %" PRIu64 ": %s s of game time in %s s of real time", state, clock.frame,
            rounded(clock.time).text, rounded(clock.unscaled_time).text);
    sky_say_pace(call, clock);
}

static bool has_enabled_behavior(const sky_entity *entity)
{
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        if (entity->behaviors.items[i].enabled)
            return true;
    }
    return false;
}

static void report_behaviors(sky_call *call, sky_clock clock)
{
    size_t running = 0, stopped = 0;
    bool some_will_run = false;
    SKY_SCENE_EACH(entity, call->scene) {
        if (entity->behaviors.count == 0)
            continue;
        const sky_process_rules rules = sky_process_rules_of(entity);
        bool is_willing = has_enabled_behavior(entity);
        ++*(is_willing && sky_entity_runs(call->scene, entity, &rules, clock.in_force) ? &running : &stopped);
        some_will_run |= is_willing && sky_entity_runs(call->scene, entity, &rules, clock.requested);
    }
    sky_json *counts = sky_json_add(call->json, "behaviors", sky_json_object(call->arena));
    sky_json_add(counts, "running", sky_json_uint(call->arena, running));
    sky_json_add(counts, "stopped", sky_json_uint(call->arena, stopped));
    sky_say(call, "entities with behaviors: %zu running, %zu stopped", running, stopped);

    if (clock.requested.paused && !some_will_run)
        sky_warn(
            call->warnings, "",
            "the game is paused and no behavior runs in a pause, so none can call resume_game(); put the "
            "menu's behavior on a ui_canvas, or give its entity the process mode always or when_paused");
    if (!clock.requested.paused && clock.requested.scale == 0)
        sky_warn(call->warnings, "",
                 "the time scale is 0, so game time stands still although the game is not paused; "
                 "time_scale(1) lets it run");
}

static bool process_info(sky_call *call, sky_error *err)
{
    (void)err;
    sky_clock clock = sky_sim_clock(call->workspace->sim);
    const sky_entity *chosen = sky_arg_entity(call, "entity");
    report_clock(call, clock);
    sky_report_frames(call);
    report_behaviors(call, clock);

    sky_json *listed = sky_json_add(call->json, "processEntities", sky_json_array(call->arena));
    size_t count = 0;
    SKY_SCENE_EACH(entity, call->scene) {
        if ((sky_entity_component(entity, &sky_process_def) ||
             sky_entity_component(entity, &sky_ui_canvas_def)) &&
            count++ < MOST_LISTED)
            sky_json_push(listed, report_entity(call, entity, clock.in_force, !chosen));
    }
    sky_json_add(call->json, "processEntityCount", sky_json_uint(call->arena, count));
    sky_json_add(call->json, "warnings", sky_json_array(call->arena));
    if (chosen)
        sky_json_add(call->json, "entity", report_entity(call, chosen, clock.in_force, true));
    else
        sky_say(call, "%s a process component or a ui_canvas",
                sky_counted(call, count, "entity has", "entities have"));
    return true;
}

static const sky_param info_params[] = {
    {"entity", SKY_ARG_ENTITY, "The id or name of an entity whose effective settings to give."},
    {0},
};

static const sky_tool tools[] = {
    {"process_info", "Show the game clock and who runs",
     "Tells why something does or does not run: the game's pause and time scale, game and real time, and the "
     "effective settings of the first 100 entities with a `process` component or a `ui_canvas`, each with "
     "the ancestor that decided its mode. It warns of a game that cannot go on.",
     "sim", SKY_TOOL_UNLISTED, info_params, .run = process_info},
};

const sky_tool_family sky_process_tools = {tools, SKY_COUNT(tools)};
