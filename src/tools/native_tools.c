/* Behaviors as machine code: wander_compile_native. */
#include <inttypes.h>

#include "sim/native.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

typedef struct job {
    sky_call *call;
    sky_json *programs;
    sky_index seen; /* sources and paths, which are interned */
    size_t compiled, failed;
} job;

static bool attach(job *j, sky_program *program, sky_native_report *report, sky_error *err)
{
    sky_native_effort effort = sky_arg_bool(j->call, "force") ? SKY_BUILD_ANEW : SKY_BUILD_MISSING;
    if (sky_program_is_sound(program))
        return sky_native_attach(&sky_sim_natives(j->call->workspace->sim)->libraries, program, effort,
                                 report, err);
    sky_error_set(err, SKY_ERR_COMPILE_FAILED, "its Wander has errors");
    return sky_hint(err, "wander_check shows them");
}

static const char *result_of(sky_call *call, const sky_native_report *report)
{
    const char *how = report->was_cached ? "cached" : "compiled";
    if (report->native_handlers == report->handlers)
        return how;
    return sky_arena_printf(call->arena, "%s, but for %s too long for a C compiler", how,
                            sky_counted(call, report->handlers - report->native_handlers, "handler that is",
                                        "handlers that are"));
}

/* Fails only for what would stop every other program too. */
static bool compile_behavior(job *j, const sky_entity *entity, const sky_behavior *behavior, sky_error *err)
{
    sky_call *call = j->call;
    sky_arena *arena = call->arena;
    const sky_behavior_text text = sky_behavior_text_of(behavior);
    sky_program *program = sky_sim_compile_behavior(call->workspace->sim, &text);
    sky_native_report report = {0};
    bool ok = program ? attach(j, program, &report, err) : sky_fail_memory(err);
    sky_program_free(program);
    if (!ok && err->code != SKY_ERR_COMPILE_FAILED)
        return false;

    const char *outcome = ok ? result_of(call, &report) : err->message;
    sky_json *json = sky_json_push(j->programs, sky_json_object(arena));
    sky_json_add(json, "entity", sky_json_uint(arena, entity->id));
    sky_json_add(json, "script", sky_json_string(arena, text.name));
    sky_json_add(json, "program", sky_json_text(arena, sky_arena_printf(arena, "%016" PRIx64, report.key)));
    sky_json_add(json, "ok", sky_json_bool(arena, ok));
    sky_json_add(json, ok ? "result" : "error", sky_json_text(arena, outcome));
    if (!ok)
        sky_json_add(json, "hint", sky_json_text(arena, err->hint));
    sky_say_item(call, "%s, %s: %s%s%s", sky_entity_title(call, entity), sky_excerpt(call, text.name),
                 outcome, ok ? "" : "; ", ok ? "" : err->hint);
    ++*(ok ? &j->compiled : &j->failed);
    return true;
}

static bool compile_entity(job *j, const sky_entity *entity, sky_error *err)
{
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        const sky_behavior *behavior = &entity->behaviors.items[i];
        const sky_string *file = sky_behavior_file(behavior);
        uint64_t key = file ? sky_address_key(file) + 2 : sky_address_key(behavior->source) + 1;
        if (sky_index_get(&j->seen, key))
            continue;
        if (!(sky_index_put(&j->seen, key, j) || sky_fail_memory(err)) ||
            !compile_behavior(j, entity, behavior, err))
            return false;
    }
    return true;
}

static bool wander_compile_native(sky_call *call, sky_error *err)
{
    sky_sim *sim = call->workspace->sim;
    sky_natives *natives = sky_sim_natives(sim);
    job j = {call, sky_json_array(call->arena)};
    const sky_entity *only = sky_arg_entity(call, "entity");
    bool only_switches_off = !only && sky_arg_given(call, "auto") && !sky_arg_bool(call, "auto"), ok = true;
    if (only_switches_off)
        natives->is_automatic = false;
    for (const sky_entity *entity = only ? only : call->scene->first; entity && ok && !only_switches_off;
         entity = only ? NULL : entity->next)
        ok = compile_entity(&j, entity, err);
    sky_index_free(&j.seen);
    if (ok && sky_arg_given(call, "auto"))
        natives->is_automatic = sky_arg_bool(call, "auto");
    sky_natives_catch_up(sim);

    sky_json_add(call->json, "compiled", sky_json_uint(call->arena, j.compiled));
    sky_json_add(call->json, "failed", sky_json_uint(call->arena, j.failed));
    sky_json_add(call->json, "programs", j.programs);
    sky_json_add(call->json, "auto", sky_json_bool(call->arena, natives->is_automatic));
    sky_say(call, "%s in native code, %zu failed; other code is %s",
            sky_counted(call, j.compiled, "program", "programs"), j.failed,
            natives->is_automatic ? "compiled when a play comes upon it" : "interpreted");
    return ok;
}

static const sky_param compile_params[] = {
    {"entity", SKY_ARG_ENTITY, "The id or name of the entity whose behaviors to compile. Default: all."},
    {"force", SKY_ARG_BOOL, "Runs the C compiler even when the cache has the result."},
    {"auto", SKY_ARG_BOOL, "Whether plays compile new and changed code, and that of prefabs, by themselves."},
    {0},
};

static const sky_tool tools[] = {
    {"wander_compile_native", "Compile behaviors to machine code",
     "Makes behaviors run faster, by translating them to C and building that with the machine's compiler. "
     "Results, errors and hashes are exactly those of the interpreter, so it may be called during a play. It "
     "lasts until the code changes or the engine ends. Without a C compiler it fails with no_compiler, and "
     "the interpreter goes on.",
     "code", SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_WHILE_HELD | SKY_TOOL_UNLISTED,
     compile_params, .run = wander_compile_native},
};

const sky_tool_family sky_native_tools = {tools, SKY_COUNT(tools)};
