/* Where the debugger stops: wander_break_set, wander_break_clear and wander_break_list. */
#include <inttypes.h>

#include "tools/debug_report.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"
#include "wander/module_path.h"
#include "wander/probe.h"

static void report_break_on_error(sky_call *call, bool breaks)
{
    sky_json_add(call->json, "breakOnError", sky_json_bool(call->arena, breaks));
    sky_say(call, "a runtime error %s the game", breaks ? "stops" : "does not stop");
}

/* Any other unknown name may be that of a script which is yet to be spawned. */
static bool check_name(const sky_breakpoint *breakpoint, const sky_placement *placement, sky_error *err)
{
    if (placement->knows_script || !*breakpoint->script || !placement->near_name.best.data)
        return true;
    sky_error_set(err, SKY_ERR_UNKNOWN_SCRIPT, "no behavior or module in the scene is named \"%s\"",
                  breakpoint->script);
    sky_suggest_hint(&placement->near_name, err);
    return false;
}

static bool set_breakpoint(sky_call *call, sky_error *err)
{
    int64_t line = sky_arg_int(call, "line");
    if (line < 1 || line > SKY_MAX_SOURCE_SIZE)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENT, "no script has a line %" PRId64 ": the first is 1",
                        line);
    const sky_entity *entity = sky_arg_entity(call, "entity");
    const sky_breakpoint wanted = {
        .script = sky_arg_string(call, "script").data,
        .condition = sky_arg_string(call, "condition").data,
        .hit_count = sky_arg_string(call, "hit_count").data,
        .log = sky_arg_string(call, "log").data,
        .line = (uint32_t)line,
        .entity = entity ? entity->id : 0,
    };
    sky_placement placement = sky_place_breakpoint(call, &wanted);
    if (!check_name(&wanted, &placement, err))
        return false;
    const sky_breakpoint *added = sky_breakpoint_add(sky_sim_debugger(call->workspace->sim), &wanted, err);
    if (!added)
        return false;
    sky_error problem;
    if (*added->condition && !sky_probe_parses(sky_str_of(added->condition), &problem))
        sky_warn_of(call, "the condition is faulty, so every hit will stop", &problem);
    sky_report_breakpoint(call, added, &placement, call->json);
    return true;
}

static bool wander_break_set(sky_call *call, sky_error *err)
{
    static const char *const details[] = {"script", "condition", "hit_count", "log", "entity"};
    bool has_line = sky_arg_given(call, "line"), needs_line = !sky_arg_given(call, "on_error");
    for (size_t i = 0; i < SKY_COUNT(details); i++)
        needs_line |= sky_arg_given(call, details[i]);
    if (needs_line && !has_line) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENT, "a breakpoint needs a line");
        return sky_hint(err, "to stop at runtime errors, give on_error alone");
    }
    if (has_line && !set_breakpoint(call, err))
        return false;
    if (sky_arg_given(call, "on_error"))
        report_break_on_error(call, sky_sim_debugger(call->workspace->sim)->breaks_on_error =
                                        sky_arg_bool(call, "on_error"));
    return sky_debug_done(call);
}

static bool wander_break_clear(sky_call *call, sky_error *err)
{
    sky_debugger *debugger = sky_sim_debugger(call->workspace->sim);
    bool by_id = sky_arg_given(call, "id"), by_script = sky_arg_given(call, "script");
    bool all = !by_id && !by_script && !sky_arg_given(call, "on_error");
    size_t before = debugger->breakpoints.count;
    for (size_t i = before; i-- > 0;) {
        const sky_breakpoint *breakpoint = &debugger->breakpoints.items[i];
        if (all || (by_id && breakpoint->id == sky_arg_int(call, "id")) ||
            (by_script &&
             sky_module_paths_agree(sky_arg_string(call, "script"), sky_str_of(breakpoint->script))))
            sky_breakpoint_remove(debugger, i);
    }
    size_t remaining = debugger->breakpoints.count;
    if (by_id && remaining == before) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no breakpoint %" PRId64, sky_arg_int(call, "id"));
        return sky_hint(err, "wander_break_list gives their ids");
    }
    if (all || sky_arg_bool(call, "on_error"))
        debugger->breaks_on_error = false;
    sky_json_add(call->json, "removed", sky_json_uint(call->arena, before - remaining));
    sky_json_add(call->json, "remaining", sky_json_uint(call->arena, remaining));
    sky_say(call, "removed %s, which leaves %zu",
            sky_counted(call, before - remaining, "breakpoint", "breakpoints"), remaining);
    report_break_on_error(call, debugger->breaks_on_error);
    return sky_debug_done(call);
}

static bool wander_break_list(sky_call *call, sky_error *err)
{
    (void)err;
    sky_say(call, "%s",
            sky_counted(call, sky_sim_debugger(call->workspace->sim)->breakpoints.count, "breakpoint",
                        "breakpoints"));
    sky_report_breakpoints(call);
    return sky_debug_done(call);
}

static const sky_param set_params[] = {
    {"script", SKY_ARG_STRING, "A behavior's name or file, or a module's path. Default: any script."},
    {"line", SKY_ARG_INTEGER,
     "The line to stop before, from 1. One without code stands for the next that has some."},
    {"condition", SKY_ARG_STRING,
     "A Wander expression, such as `hp <= 0`. Only a hit where it is true counts."},
    {"hit_count", SKY_ARG_STRING, "Which hits stop: `5` or `==5`, `>5`, `>=5`, or `%5` for every fifth."},
    {"log", SKY_ARG_STRING, "A text to log instead of stopping, with expressions in braces: `hp is {hp}`."},
    {"entity", SKY_ARG_ENTITY, "The id or name of the only entity to stop in."},
    {"on_error", SKY_ARG_BOOL, "Whether a runtime error stops the game, with the failing frame intact."},
    {0},
};

static const sky_param clear_params[] = {
    {"id", SKY_ARG_INTEGER, "The breakpoint to remove."},
    {"script", SKY_ARG_STRING, "Removes the breakpoints that were set with this `script`."},
    {"on_error", SKY_ARG_BOOL, "True makes runtime errors no longer stop the game."},
    {0},
};

enum { SETS = SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_WHILE_HELD };

static const sky_tool tools[] = {
    {"wander_break_set", "Set a breakpoint",
     "Makes the game stop before a line of Wander, or at runtime errors, with the world frozen in the middle "
     "of "
     "the tick. Then call sim_control `step`, which returns at the stop. Look with wander_stack and "
     "wander_eval, "
     "and go on with wander_step or wander_continue; wander_break_clear removes it. Breakpoints outlast the "
     "play, and do not change how it ends.",
     "wander", SETS, set_params, .run = wander_break_set},
    {"wander_break_clear", "Remove breakpoints",
     "Removes a breakpoint, those of a script, or the stop at errors. With no argument it removes them all. "
     "A "
     "tick that is held stays held.",
     "wander", SETS | SKY_TOOL_UNLISTED, clear_params, .run = wander_break_clear},
    {"wander_break_list", "List breakpoints",
     "Gives each breakpoint with its hits in this play. One that is not `verified` has no code to stop at in "
     "the "
     "scene as it is now.",
     "wander", SKY_TOOL_UNLISTED, .run = wander_break_list},
};

const sky_tool_family sky_breakpoint_tools = {tools, SKY_COUNT(tools)};
