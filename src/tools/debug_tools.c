/* Driving the debugger: pause, continue, step, and the frames of the tick that it holds. */
#include <inttypes.h>

#include "sim/debug/look.h"
#include "tools/debug_report.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/messages.h"
#include "tools/step.h"
#include "value/convert.h"

enum { VALUE_WIDTH = 4000, LONGEST_DISPLAY = 1 << 20 };

static bool check_held(const sky_call *call, sky_error *err)
{
    if (sky_sim_is_held(call->workspace->sim))
        return true;
    sky_error_set(err, SKY_ERR_NOT_PAUSED, "the debugger is not holding a tick");
    return sky_hint(err, "call wander_break_set or wander_pause, and then sim_control 'step'");
}

static bool read_frame(const sky_call *call, size_t *frame, sky_error *err)
{
    int64_t wanted = sky_arg_int(call, "frame");
    size_t count = sky_sim_frame_count(call->workspace->sim);
    *frame = (size_t)wanted;
    return (wanted >= 0 && *frame < count) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENT,
                    "there is no frame %" PRId64 ": the innermost is 0, and the outermost %zu", wanted,
                    count - 1);
}

/* Stopping and going on */

static bool report_state(sky_call *call, const sky_transcript *transcript)
{
    sky_sim *sim = call->workspace->sim;
    const sky_debugger *debugger = sky_sim_debugger(sim);
    if (sky_step_await_stop(call->workspace, (double)sky_arg_int(call, "wait_ms") / 1000))
        return true; /* nobody reads this result */
    if (sky_sim_is_held(sim)) {
        sky_report_stop(call, call->json);
    } else {
        sky_json_add(call->json, "paused", sky_json_bool(call->arena, false));
        sky_say(call, "no tick is held: %s at frame %" PRIu64, sky_workspace_state_name(call->workspace),
                sky_sim_clock(sim).frame);
        if (debugger->pause_requested || debugger->is_stepping)
            sky_say(call, "the game stops at the next statement that it runs, such as in sim_control 'step'");
    }
    sky_json_add(call->json, "pauseRequested", sky_json_bool(call->arena, debugger->pause_requested));
    sky_json_add(call->json, "stops", sky_json_uint(call->arena, debugger->stops));
    sky_report_breakpoints(call);
    if (transcript) {
        sky_step_report(call);
        sky_report_transcript(call, transcript);
    }
    return sky_debug_done(call);
}

static bool wander_debug_state(sky_call *call, sky_error *err)
{
    (void)err;
    return report_state(call, NULL);
}

static bool wander_pause(sky_call *call, sky_error *err)
{
    (void)err;
    sky_sim *sim = call->workspace->sim;
    if (!sky_step_is_under_way(call->workspace) && !sky_sim_is_held(sim))
        sky_sim_debugger(sim)->pause_requested = true;
    return report_state(call, NULL);
}

static bool go_on(sky_call *call, sky_error *err)
{
    sky_transcript transcript = {call->arena, sky_json_array(call->arena)};
    return sky_step_resume(call->workspace, &transcript, err) && report_state(call, &transcript);
}

static bool wander_continue(sky_call *call, sky_error *err)
{
    return (sky_step_is_under_way(call->workspace) || check_held(call, err)) && go_on(call, err);
}

static bool wander_step(sky_call *call, sky_error *err)
{
    if (sky_step_is_under_way(call->workspace))
        return go_on(call, err);
    if (!check_held(call, err))
        return false;
    sky_debugger_step(call->workspace->sim, (sky_step_mode)sky_arg_choice(call, "mode"));
    return go_on(call, err);
}

/* Frames */

static void say_variables(sky_call *call, const char *lead, const sky_json *variables)
{
    SKY_JSON_EACH(variable, variables) {
        sky_str name = variable->key ? sky_json_key(variable) : sky_json_str(sky_json_get(variable, "name"));
        const char *quote = sky_str_is(sky_json_str(sky_json_get(variable, "type")), "string") ? "\"" : "";
        sky_buf display = {0};
        sky_put_excerpt(&display, sky_json_str(sky_json_get(variable, "display")), VALUE_WIDTH);
        sky_say_item(call, "    %s%s = %s%s%s", lead, sky_excerpt(call, name), quote,
                     sky_call_keep_text(call, &display), quote);
    }
}

static bool wander_stack(sky_call *call, sky_error *err)
{
    if (!check_held(call, err))
        return false;
    sky_arena *arena = call->arena;
    const sky_sim *sim = call->workspace->sim;
    sky_json_add(call->json, "paused", sky_json_bool(arena, true));
    sky_json *frames = sky_json_add(call->json, "frames", sky_json_array(arena));
    for (size_t i = 0; i < sky_sim_frame_count(sim); i++) {
        sky_json *frame = sky_json_push(frames, sky_sim_frame_json(sim, i, arena));
        sky_say_frame(call, sky_arena_printf(arena, "frame %zu: ", i), frame, i);
        if (sky_arg_bool(call, "vars"))
            sky_sim_add_variables(sim, i, arena, frame);
        say_variables(call, "", sky_json_get(frame, "args"));
        say_variables(call, "", sky_json_get(frame, "locals"));
    }
    sky_clock clock = sky_sim_clock(sim);
    sky_say(call, "self is %s, in tick %" PRIu64, sky_entity_title(call, sky_sim_held_entity(sim)),
            clock.frame);
    say_variables(call, "self.", sky_json_get(sky_json_first(frames), "self"));

    sky_json *globals = sky_json_add(call->json, "globals", sky_json_object(arena));
    sky_json_add(globals, "time", sky_json_number(arena, clock.time));
    sky_json_add(globals, "frame", sky_json_uint(arena, clock.frame));
    sky_json_add(globals, "unscaled_time", sky_json_number(arena, clock.unscaled_time));
    sky_json_add(globals, "dt", sky_json_float(arena, sky_sim_held_dt(sim)));
    return sky_debug_done(call);
}

/* Adds `value`, `display` and `type`, and lets go of the value. */
static bool report_value(sky_call *call, const char *lead, sky_value value)
{
    sky_buf display = {0}, excerpt = {0};
    sky_value_show(call->scene, value, LONGEST_DISPLAY, &display);
    sky_put_excerpt(&excerpt, sky_buf_str(&display), VALUE_WIDTH);
    sky_json_add(call->json, "value", sky_value_to_json(call->arena, value));
    sky_json_add(call->json, "display", sky_json_text(call->arena, sky_call_keep_text(call, &display)));
    sky_json_add(call->json, "type", sky_json_text(call->arena, sky_kind_name(value.kind)));
    sky_say(call, "%s%s (%s)", lead, sky_call_keep_text(call, &excerpt), sky_kind_name(value.kind));
    sky_release(&call->workspace->heap, value);
    return sky_debug_done(call);
}

static bool wander_eval(sky_call *call, sky_error *err)
{
    sky_sim *sim = call->workspace->sim;
    sky_str expression = sky_arg_string(call, "expression");
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_value value;
    size_t frame = 0;
    bool in_frame = !entity && (sky_sim_is_held(sim) || sky_arg_int(call, "frame") != 0);
    bool ok = in_frame ? check_held(call, err) && read_frame(call, &frame, err) &&
                             sky_sim_eval_in_frame(sim, frame, expression, &value, err)
                       : sky_sim_eval(sim, call->scene, entity, expression, &value, err);
    return ok && report_value(call, "", value);
}

static bool wander_set_var(sky_call *call, sky_error *err)
{
    sky_heap *heap = &call->workspace->heap;
    sky_str name = sky_arg_string(call, "name");
    sky_value value;
    size_t frame = 0;
    if (!check_held(call, err) || !read_frame(call, &frame, err))
        return false;
    if (!sky_value_from_json(heap, sky_arg_json(call, "value"), &value))
        return sky_fail_memory(err);
    if (!sky_sim_set_variable(call->workspace->sim, frame, name, value, err)) {
        sky_release(heap, value);
        return false;
    }
    sky_json_add(call->json, "name", sky_json_string(call->arena, name));
    return report_value(call, sky_arena_printf(call->arena, "%s = ", sky_excerpt(call, name)), value);
}

static bool wander_inspect(sky_call *call, sky_error *err)
{
    (void)err;
    sky_arena *arena = call->arena;
    const sky_entity *entity = sky_arg_entity(call, "entity");
    bool playing = sky_workspace_is_playing(call->workspace);
    sky_json_add(call->json, "entity", sky_json_uint(arena, entity->id));
    sky_json_add(call->json, "playing", sky_json_bool(arena, playing));
    sky_json_add(call->json, "scripts", sky_sim_inspect(call->workspace->sim, entity, arena));
    sky_json *vars = sky_json_add(call->json, "vars", sky_json_object(arena));
    SKY_TABLE_EACH(slot, &entity->vars) {
        if (entity->vars.values[slot].kind != SKY_UNSET)
            sky_json_add_copy(arena, vars, sky_string_str(entity->vars.keys[slot]),
                              sky_value_to_json(arena, entity->vars.values[slot]));
    }
    sky_say(call, "%s has %s%s", sky_entity_title(call, entity),
            sky_counted(call, entity->behaviors.count, "script", "scripts"),
            playing ? "" : "; states and waits show during a play");
    return true;
}

#define WAIT_PARAM \
    { \
        "wait_ms", SKY_ARG_INTEGER, "On a shared server, how long to wait for the game to stop.", \
            .max = 600000 \
    }
#define FRAME_PARAM \
    { \
        "frame", SKY_ARG_INTEGER, "Which frame of the stack; 0 is the innermost." \
    }

static const sky_param wait_params[] = {WAIT_PARAM, {0}};

static const char *const modes[] = {
    [SKY_STEP_OVER] = "over", [SKY_STEP_INTO] = "into", [SKY_STEP_OUT] = "out", NULL};

static const sky_param step_params[] = {
    {"mode", SKY_ARG_STRING,
     "`over`, the default, runs calls whole; `into` follows them; `out` finishes this one.",
     .choices = modes},
    WAIT_PARAM,
    {0},
};

static const sky_param stack_params[] = {
    {"vars", SKY_ARG_BOOL, "Whether to give the variables of each frame.", .fallback = true},
    {0},
};

static const sky_param eval_params[] = {
    {"expression", SKY_ARG_STRING, "Such as `count(\"enemy\")` or `distance(self, target)`.",
     .required = true},
    {"entity", SKY_ARG_ENTITY,
     "The id or name of `self`, whose vars the expression may name. Default: the frame's at a stop, else "
     "none."},
    FRAME_PARAM,
    {0},
};

static const sky_param set_params[] = {
    {"name", SKY_ARG_STRING, "A local of the frame, or a var of its entity.", .required = true},
    {"value", SKY_ARG_ANY, "Any JSON value. Three numbers are a vector, and `{\"$entity\": 4}` is an entity.",
     .required = true},
    FRAME_PARAM,
    {0},
};

static const sky_param inspect_params[] = {SKY_ENTITY_PARAM, {0}};

enum { DRIVES = SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_WHILE_HELD | SKY_TOOL_UNLISTED };

static const sky_tool tools[] = {
    {"wander_eval", "Evaluate an expression",
     "Gives the value of a Wander expression: while editing, during a play, or at a breakpoint, where it "
     "sees "
     "the frame's locals too. It may call any builtin or fn that only reads, and changes nothing.",
     "wander", .params = eval_params, .run = wander_eval},
    {"wander_inspect", "Show states and waits",
     "Shows what an entity's scripts are doing in the play: the state of each behavior and for how long, the "
     "handlers that are waiting, on which line and for how much longer, and the entity's vars.",
     "wander", SKY_TOOL_SHOWS_JSON | SKY_TOOL_LONG_TEXT | SKY_TOOL_UNLISTED, inspect_params,
     .run = wander_inspect},
    {"wander_debug_state", "Show the debugger's state",
     "Tells whether the debugger holds a tick, where and why, and lists the breakpoints.", "wander",
     SKY_TOOL_IRREVERSIBLE | SKY_TOOL_UNLISTED, wait_params, .run = wander_debug_state},
    {"wander_pause", "Stop at the next statement",
     "Makes the game stop before the next statement that any behavior runs, as at a breakpoint. Unless the "
     "game "
     "runs in real time, follow with sim_control `step`.",
     "wander", DRIVES, wait_params, .run = wander_pause},
    {"wander_continue", "Go on from a stop",
     "Finishes the tick that the debugger holds and the rest of the sim_control `step` that it was part of, "
     "up to "
     "the next stop. Gives the debugger's state and what scripts logged.",
     "wander", DRIVES, wait_params, .run = wander_continue},
    {"wander_step", "Run one line",
     "Runs from a stop to the next line of Wander. Past the end of a handler, that is the next statement of "
     "any "
     "behavior, perhaps in a later tick.",
     "wander", DRIVES, step_params, .run = wander_step},
    {"wander_stack", "Show the call stack",
     "Gives the calls in progress at a stop, innermost first, with their arguments and locals and the "
     "entity's "
     "vars. A value over 16 KiB is left out; wander_eval gives it whole.",
     "wander", SKY_TOOL_UNLISTED, stack_params, .run = wander_stack},
    {"wander_set_var", "Change a variable at a stop",
     "Gives a local or a var a new value, which the run goes on with.", "wander", DRIVES, set_params,
     .run = wander_set_var},
};

const sky_tool_family sky_debug_tools = {tools, SKY_COUNT(tools)};
