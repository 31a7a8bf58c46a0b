/* Deciding, before each statement, whether to stop. */
#include "sim/debug/look.h"
#include "sim/play.h"

enum { LONGEST_LOGGED_VALUE = 16 * 1024 };

sky_debugger *sky_sim_debugger(sky_sim *sim)
{
    return &sim->debugger;
}

static void note_stop(sky_debugger *debugger, sky_stop_reason reason, uint32_t breakpoint,
                      const sky_error *trouble)
{
    debugger->stops++;
    debugger->reason = reason;
    debugger->breakpoint = breakpoint;
    debugger->trouble = trouble ? *trouble : (sky_error){0};
    debugger->pause_requested = debugger->is_stepping = false;
}

/* Log points */

/* The place of the brace that closes the one at `open`, or SKY_NOT_FOUND. */
static size_t closing_brace(sky_str text, size_t open)
{
    size_t depth = 0;
    for (size_t i = open; i < text.size; i++) {
        depth += text.data[i] == '{';
        if (text.data[i] == '}' && --depth == 0)
            return i;
    }
    return SKY_NOT_FOUND;
}

static void put_value_of(sky_sim *sim, sky_str expression, sky_buf *out)
{
    sky_value value;
    sky_error err;
    if (!sky_sim_eval_in_frame(sim, 0, expression, &value, &err)) {
        sky_buf_printf(out, "<%s>", err.message);
        return;
    }
    sky_value_show(sim->scene, value, out->size + LONGEST_LOGGED_VALUE, out);
    sky_release(sim->config.heap, value);
}

static void say_log(sky_sim *sim, sky_str template, const sky_statement *stop)
{
    sky_buf text = {0};
    for (size_t i = 0; i < template.size; i++) {
        size_t end = template.data[i] == '{' ? closing_brace(template, i) : SKY_NOT_FOUND;
        if (end == SKY_NOT_FOUND) {
            i += template.data[i] == '\\' && i + 1 < template.size && template.data[i + 1] == '{';
            sky_buf_put(&text, template.data[i]);
        } else {
            put_value_of(sim, sky_str_slice(template, i + 1, end), &text);
            i = end;
        }
    }
    sky_sim_say(sim, (sky_message){SKY_MESSAGE_LOG, .file = sky_statement_file(stop),
                                   .line = stop->place.line, .text = sky_buf_str(&text)});
    sky_buf_free(&text);
}

/* Breakpoints */

static bool test_condition(sky_sim *sim, const char *condition, bool *holds, sky_error *err)
{
    sky_value value = sky_bool(true);
    if (*condition && !sky_sim_eval_in_frame(sim, 0, sky_str_of(condition), &value, err)) {
        sky_error_prefix(err, "the condition failed: ");
        return false;
    }
    *holds = sky_vm_truth(&sim->vm, value);
    sky_release(sim->config.heap, value);
    return true;
}

/* Every breakpoint here counts and logs, and the first that stops is the reason. Tells whether one did. */
static bool visit_breakpoints(sky_sim *sim, const sky_statement *stop)
{
    sky_debugger *debugger = &sim->debugger;
    const sky_entity *entity = sim->vm.script->entity;
    const sky_behavior *behavior = sky_entity_find_behavior(entity, sky_string_str(sim->role->name));
    bool stopped = false;
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        sky_breakpoint *breakpoint = &debugger->breakpoints.items[i];
        if ((breakpoint->entity && breakpoint->entity != entity->id) ||
            !sky_breakpoint_covers(breakpoint, behavior, stop))
            continue;
        sky_error trouble;
        bool holds = false, tested = test_condition(sim, breakpoint->condition, &holds, &trouble);
        if (tested && (!holds || !sky_breakpoint_hit(breakpoint)))
            continue;
        if (tested && *breakpoint->log) {
            say_log(sim, sky_str_of(breakpoint->log), stop);
        } else if (!stopped) {
            note_stop(debugger, SKY_AT_BREAKPOINT, breakpoint->id, tested ? NULL : &trouble);
            stopped = true;
        }
    }
    return stopped;
}

/* Watching */

/* A `go to` fails when its frames are gone, so the stop comes ahead of it. */
static bool foresees_failure(sky_debugger *debugger, const sky_vm *vm)
{
    sky_error trouble;
    if (!debugger->breaks_on_error || vm->at->op != SKY_OP_GO_TO || sky_script_check_go_to(vm, &trouble))
        return false;
    note_stop(debugger, SKY_AT_ERROR, 0, &trouble);
    return true;
}

static sky_verdict before(sky_watcher *watcher, sky_vm *vm)
{
    sky_debugger *debugger = (sky_debugger *)watcher;
    const sky_statement *stop = sky_stop_at(vm->script->program, vm->at);
    if ((stop && visit_breakpoints(sky_sim_of(vm), stop)) || foresees_failure(debugger, vm))
        return SKY_HALT;
    if (!stop)
        return SKY_PROCEED;
    bool stepped =
        debugger->is_stepping && (vm->watched_runs != debugger->step_run || vm->depth < debugger->step_depth);
    if (!(stepped || debugger->pause_requested) || stop->body->declaration->kind == SKY_DECLARE_VAR)
        return SKY_PROCEED;
    note_stop(debugger, stepped ? SKY_AFTER_STEP : SKY_ON_REQUEST, 0, NULL);
    return SKY_HALT;
}

static bool holds_failure(sky_watcher *watcher, sky_vm *vm)
{
    sky_debugger *debugger = (sky_debugger *)watcher;
    if (debugger->breaks_on_error)
        note_stop(debugger, SKY_AT_ERROR, 0, &vm->error);
    return debugger->breaks_on_error;
}

sky_watcher *sky_debugger_watcher(sky_debugger *debugger)
{
    if (debugger->breakpoints.count == 0 && !debugger->breaks_on_error && !debugger->pause_requested &&
        !debugger->is_stepping)
        return NULL;
    debugger->watcher = (sky_watcher){before, holds_failure};
    return &debugger->watcher;
}

void sky_debugger_step(sky_sim *sim, sky_step_mode mode)
{
    assert(sky_sim_is_held(sim));
    sky_debugger *debugger = &sim->debugger;
    debugger->is_stepping = true;
    debugger->step_run = sim->vm.watched_runs;
    debugger->step_depth = mode == SKY_STEP_INTO ? SIZE_MAX : sim->vm.depth + (mode == SKY_STEP_OVER);
}

void sky_debugger_reset(sky_debugger *debugger)
{
    debugger->pause_requested = debugger->is_stepping = false;
    debugger->stops = 0;
    for (size_t i = 0; i < debugger->breakpoints.count; i++)
        debugger->breakpoints.items[i].hits = 0;
}

void sky_debugger_free(sky_debugger *debugger)
{
    while (debugger->breakpoints.count > 0)
        sky_breakpoint_remove(debugger, debugger->breakpoints.count - 1);
    sky_array_free(&debugger->breakpoints);
}
