/* Tool calls whose slow part, which is the compiler's, a host may run on another thread. */
#include "engine/engine.h"

struct SkyPendingCall {
    sky_arena arena;
    const char *name, *args_json, *actor;
    sky_module_job job;
};

static bool forces_build(const char *args_json, sky_arena *arena)
{
    sky_error ignored;
    const sky_json *force = sky_json_get(sky_json_parse(arena, sky_str_of(args_json), &ignored), "force");
    return sky_json_is(force, SKY_JSON_BOOL) && force->boolean;
}

static void destroy(SkyPendingCall *call)
{
    sky_module_job_free(&call->job);
    sky_arena_free(&call->arena);
    free(call);
}

/* NULL for a call that is quick, or that will fail, which it can do at once. */
static SkyPendingCall *defer(SkyEngine *engine, const char *name, const char *args_json, const char *actor)
{
    sky_error ignored;
    const sky_tool *tool = sky_registry_find(&engine->workspace->registry, sky_str_of(name), &ignored);
    SkyPendingCall *call = tool ? calloc(1, sizeof *call) : NULL;
    if (!call)
        return NULL;
    if (sky_module_job_plan(&call->job, engine->workspace, tool)) {
        call->name = tool->name;
        call->args_json = sky_arena_text(&call->arena, sky_str_of(args_json));
        call->actor = sky_arena_text(&call->arena, sky_str_of(actor));
        call->job.is_forced = strcmp(name, "native_build") == 0 && forces_build(args_json, &call->arena);
        if (!call->arena.failed)
            return call;
    }
    destroy(call);
    return NULL;
}

char *sky_call_tool_begin(SkyEngine *engine, const char *name, const char *args_json, const char *actor,
                          SkyPendingCall **pending)
{
    if (pending)
        *pending = engine ? defer(engine, name, args_json, actor) : NULL;
    return pending && *pending ? NULL : sky_call_tool(engine, name, args_json, actor);
}

void sky_pending_run(SkyPendingCall *pending)
{
    if (pending)
        sky_module_job_run(&pending->job);
}

char *sky_pending_finish(SkyEngine *engine, SkyPendingCall *pending)
{
    if (!pending)
        return NULL;
    if (engine)
        engine->workspace->modules.done_ahead = &pending->job;
    char *result = sky_call_tool(engine, pending->name, pending->args_json, pending->actor);
    if (engine)
        engine->workspace->modules.done_ahead = NULL;
    destroy(pending);
    return result;
}
