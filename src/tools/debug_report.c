#include "tools/debug_report.h"

#include <inttypes.h>

#include "sim/debug/look.h"
#include "tools/describe.h"
#include "tools/workspace.h"

enum { NEAR_MISS = 2, LINE_WIDTH = 160 };

/* Placing breakpoints */

static void offer_name(sky_call *call, sky_placement *placement, sky_str name)
{
    sky_suggest_offer(&placement->near_name, name);
    if (placement->near_name.best.data == name.data)
        placement->near_name.best.data = sky_arena_text(call->arena, name); /* the program will be gone */
}

static void place_in_program(sky_call *call, const sky_breakpoint *breakpoint, const sky_behavior *behavior,
                             const sky_program *program, sky_placement *placement)
{
    sky_str wanted = sky_str_of(breakpoint->script);
    bool named = wanted.size == 0 || sky_names_script(wanted, behavior, NULL);
    offer_name(call, placement, sky_string_str(behavior->name));
    if (sky_behavior_file(behavior))
        offer_name(call, placement, sky_string_str(behavior->path));
    for (size_t i = 0; i < program->modules.count; i++) {
        named |= sky_names_script(wanted, behavior, program->modules.items[i]->name.data);
        offer_name(call, placement, program->modules.items[i]->name);
    }
    placement->knows_script |= named;
    placement->compiles |= named && sky_program_is_sound(program);
    for (size_t i = 0; i < program->stops.count && !placement->line; i++) {
        const sky_statement *stop = program->stops.items[i];
        if (stop->body->declaration->kind != SKY_DECLARE_TEST &&
            sky_breakpoint_covers(breakpoint, behavior, stop))
            placement->line = stop->place.line;
    }
}

/* Tells apart the behaviors that can make a difference, so that a crowd of one kind is compiled once. */
static uint64_t key_of(const sky_behavior *behavior)
{
    const void *parts[] = {behavior->name, behavior->source, behavior->path};
    return sky_hash_text((sky_str){(const char *)parts, sizeof parts}) | 1;
}

sky_placement sky_place_breakpoint(sky_call *call, const sky_breakpoint *breakpoint)
{
    sky_placement placement = {.near_name = sky_suggest_start(sky_str_of(breakpoint->script), NEAR_MISS)};
    sky_index seen = {0};
    for (const sky_entity *entity = call->scene->first; entity && !placement.line; entity = entity->next) {
        for (size_t i = 0;
             i < entity->behaviors.count && (!breakpoint->entity || breakpoint->entity == entity->id); i++) {
            sky_behavior *behavior = &entity->behaviors.items[i];
            if (sky_index_get(&seen, key_of(behavior)))
                continue;
            sky_behavior_text text = sky_behavior_text_of(behavior);
            sky_program *program = sky_sim_compile_behavior(call->workspace->sim, &text);
            if (program)
                place_in_program(call, breakpoint, behavior, program, &placement);
            call->arena->failed |= !program || !sky_index_put(&seen, key_of(behavior), behavior);
            sky_program_free(program);
        }
    }
    sky_index_free(&seen);
    return placement;
}

/* Reports */

static const char *why_unplaced(const sky_placement *placement)
{
    if (!placement->knows_script)
        return "no such script is in the scene yet; the breakpoint takes effect when one runs";
    return placement->compiles ? "the game runs no code on or after this line"
                               : "the script does not compile";
}

static void add_detail(sky_call *call, sky_json *json, const char *key, const char *text, sky_buf *line,
                       const char *word)
{
    if (!*text)
        return;
    sky_json_add(json, key, sky_json_text(call->arena, text));
    sky_buf_printf(line, ", %s ", word);
    sky_put_excerpt(line, sky_str_of(text), LINE_WIDTH);
}

void sky_report_breakpoint(sky_call *call, const sky_breakpoint *breakpoint, const sky_placement *placement,
                           sky_json *json)
{
    sky_arena *arena = call->arena;
    uint32_t line = placement->line ? placement->line : breakpoint->line;
    sky_json_add(json, "id", sky_json_uint(arena, breakpoint->id));
    sky_json_add(json, "script", sky_json_text(arena, breakpoint->script));
    sky_json_add(json, "line", sky_json_uint(arena, line));
    sky_json_add(json, "enabled", sky_json_bool(arena, true));
    sky_json_add(json, "verified", sky_json_bool(arena, placement->line != 0));
    sky_json_add(json, "hits", sky_json_uint(arena, breakpoint->hits));

    sky_buf text = {0};
    sky_buf_printf(&text, "%s %u at %s:%u", *breakpoint->log ? "log point" : "breakpoint", breakpoint->id,
                   *breakpoint->script ? sky_excerpt(call, sky_str_of(breakpoint->script)) : "any script",
                   line);
    if (line != breakpoint->line) {
        sky_json_add(json, "requestedLine", sky_json_uint(arena, breakpoint->line));
        sky_buf_printf(&text, " (line %u has no code)", breakpoint->line);
    }
    if (breakpoint->entity) {
        sky_json_add(json, "entity", sky_json_uint(arena, breakpoint->entity));
        sky_buf_printf(&text, ", only on #%" PRIu64, breakpoint->entity);
    }
    add_detail(call, json, "condition", breakpoint->condition, &text, "if");
    add_detail(call, json, "hitCondition", breakpoint->hit_count, &text, "on hit");
    add_detail(call, json, "log", breakpoint->log, &text, "logs");
    if (breakpoint->hits > 0)
        sky_buf_printf(&text, ", %s", sky_counted(call, breakpoint->hits, "hit", "hits"));
    add_detail(call, json, "message", placement->line ? "" : why_unplaced(placement), &text, "not verified:");
    sky_say_item(call, "%s", sky_call_keep_text(call, &text));
}

void sky_report_breakpoints(sky_call *call)
{
    const sky_debugger *debugger = sky_sim_debugger(call->workspace->sim);
    sky_json *list = sky_json_add(call->json, "breakpoints", sky_json_array(call->arena));
    sky_json_add(call->json, "breakOnError", sky_json_bool(call->arena, debugger->breaks_on_error));
    if (debugger->breaks_on_error)
        sky_say(call, "a runtime error stops the game");
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        const sky_breakpoint *breakpoint = &debugger->breakpoints.items[i];
        sky_placement placement = sky_place_breakpoint(call, breakpoint);
        sky_report_breakpoint(call, breakpoint, &placement,
                              sky_json_push(list, sky_json_object(call->arena)));
    }
}

void sky_say_frame(sky_call *call, const char *lead, const sky_json *frame, size_t index)
{
    const sky_json *file = sky_json_get(frame, "file");
    uint64_t line = 0;
    sky_json_to_uint64(sky_json_get(frame, "line"), &line);
    sky_buf text = {0};
    sky_put_excerpt(&text, sky_str_trim(sky_sim_frame_line(call->workspace->sim, index)), LINE_WIDTH);
    sky_say_item(call, "%s%s, %s:%" PRIu64 ": %s", lead,
                 sky_excerpt(call, sky_json_str(sky_json_get(frame, "function"))),
                 sky_excerpt(call, sky_json_str(file ? file : sky_json_get(frame, "script"))), line,
                 sky_call_keep_text(call, &text));
}

void sky_report_stop(sky_call *call, sky_json *json)
{
    static const char *const reasons[] = {[SKY_AT_BREAKPOINT] = "breakpoint",
                                          [SKY_AFTER_STEP] = "step",
                                          [SKY_ON_REQUEST] = "pause",
                                          [SKY_AT_ERROR] = "error"};
    sky_arena *arena = call->arena;
    sky_sim *sim = call->workspace->sim;
    const sky_debugger *debugger = sky_sim_debugger(sim);
    const char *reason = reasons[debugger->reason];
    sky_json_add(json, "paused", sky_json_bool(arena, true));
    sky_json_add(json, "reason", sky_json_text(arena, reason));
    if (debugger->reason == SKY_AT_BREAKPOINT) {
        sky_json_add(json, "breakpoint", sky_json_uint(arena, debugger->breakpoint));
        reason = sky_arena_printf(arena, "breakpoint %u", debugger->breakpoint);
    }
    sky_say(call, "the debugger holds tick %" PRIu64 " (%s) in %s", sky_sim_clock(sim).frame, reason,
            sky_entity_title(call, sky_sim_held_entity(sim)));
    sky_say_frame(call, "  ", sky_json_add(json, "where", sky_sim_frame_json(sim, 0, arena)), 0);
    if (debugger->trouble.message[0]) {
        sky_json_add(json, "message", sky_json_text(arena, debugger->trouble.message));
        sky_say(call, "  %s", debugger->trouble.message);
    }
}

bool sky_debug_done(sky_call *call)
{
    if (call->warnings->count == 0)
        sky_json_add(call->json, "warnings", sky_json_array(call->arena));
    return true;
}
