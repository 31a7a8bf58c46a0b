/* The ways into the tools: by name, as a list and as a reference. */
#include "base/suggest.h"
#include "engine/engine.h"
#include "engine/schemas/schemas.h"
#include "tools/reference.h"

static sky_result dispatch(SkyEngine *engine, const char *name, const char *args_json, const char *actor)
{
    if (!engine)
        return sky_result_without_engine();
    sky_result result = sky_dispatch_text(engine->workspace, sky_str_of(name), sky_str_of(args_json),
                                          sky_actor_or_user(actor));
    sky_host_events_add_call(engine, sky_str_of(name), sky_actor_or_user(actor), &result);
    return result;
}

char *sky_string_of_json(const sky_json *json, const sky_arena *arena)
{
    if (!json || arena->failed)
        return NULL;
    sky_buf text = {0};
    sky_json_write(&text, json);
    return sky_buf_take(&text);
}

char *sky_call_tool(SkyEngine *engine, const char *name, const char *args_json, const char *actor)
{
    sky_result result = dispatch(engine, name, args_json, actor);
    char *string = sky_string_of_json(sky_result_envelope(&result, true), &result.arena);
    sky_result_free(&result);
    return string;
}

const SkyReply *sky_run_tool(SkyEngine *engine, const char *name, const char *args_json, const char *actor)
{
    return sky_reply_of(dispatch(engine, name, args_json, actor));
}

const SkyReply *sky_allow_mount(SkyEngine *engine, const char *folder)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_error err;
    bool ok = sky_project_allow_mount(&engine->workspace->project, sky_str_of(folder).data, &err);
    return ok ? sky_reply_of_text("") : sky_reply_of_error(&err);
}

const SkyReply *sky_open_scene(SkyEngine *engine, const char *path)
{
    return sky_reply_of(engine ? sky_dispatch_open(engine->workspace, sky_str_of(path).data)
                               : sky_result_without_engine());
}

const SkyReply *sky_play_replay(SkyEngine *engine, const char *path, uint64_t ticks)
{
    return sky_reply_of(engine ? sky_dispatch_replay(engine->workspace, sky_str_of(path).data, ticks)
                               : sky_result_without_engine());
}

char *sky_tools_list(SkyEngine *engine)
{
    sky_arena arena = {0};
    sky_json *list = sky_json_object(&arena);
    sky_json_add(list, "tools",
                 engine ? sky_registry_list(&engine->workspace->registry, true, &arena)
                        : sky_json_array(&arena));
    char *string = sky_string_of_json(list, &arena);
    sky_arena_free(&arena);
    return string;
}

static void write_index(sky_buf *out, const sky_workspace *workspace)
{
    const sky_registry *tools = &workspace->registry;
    for (size_t i = 0; i < tools->count; i++)
        sky_buf_printf(out, "%-20s %s\n", tools->items[i]->name, tools->items[i]->title);
}

static const struct {
    const char *name;
    void (*write)(sky_buf *out, const sky_workspace *workspace);
} pages[] = {
    {"index", write_index},
    {"tools", sky_reference_tools},
    {"components", sky_reference_components},
    {"builtins", sky_reference_builtins},
    {"python", sky_reference_python},
    {"schemas", sky_schema_names},
};

char *sky_reference(SkyEngine *engine, const char *page)
{
    for (size_t i = 0; engine && i < SKY_COUNT(pages); i++) {
        if (sky_str_is(sky_str_of(page), pages[i].name)) {
            sky_buf text = {0};
            pages[i].write(&text, engine->workspace);
            return sky_buf_take(&text);
        }
    }
    sky_buf schema = {0};
    return engine && sky_schema_write(&schema, sky_str_of(page), engine->workspace->components)
               ? sky_buf_take(&schema)
               : NULL;
}

const char *sky_did_you_mean(const char *typed, const char *const *words)
{
    /* At the usual distance, any short word would be near every other. */
    sky_str word = sky_str_of(typed);
    sky_suggestion suggestion = sky_suggest_start(word, SKY_MIN(SKY_SUGGEST_DISTANCE, (word.size + 1) / 2));
    for (; words && *words; words++)
        sky_suggest_offer(&suggestion, sky_str_of(*words));
    return suggestion.best.data;
}
