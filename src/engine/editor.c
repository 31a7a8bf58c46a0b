/* The editor, on an engine and its agent server. */
#include <skywalker/editor.h>

#include "assets/settings.h"
#include "editor/browser.h"
#include "editor/editor.h"
#include "engine/agents.h"
#include "engine/engine.h"

/* A project that has no scene yet, or none that game.json can lead to, still has to open. */
static const char *first_scene(const sky_project *project, sky_arena *arena)
{
    sky_error ignored;
    const char *path = sky_settings_start_scene(project, arena, &ignored);
    return path && *path ? sky_arena_printf(arena, "%s/%s", project->root, path) : SKY_STARTER_SCENE;
}

static const SkyReply *describe(SkyEngine *engine)
{
    const sky_web_server *server = sky_editor_server(engine->editor);
    sky_result result = sky_agents_describe(engine);
    result.text = sky_arena_text(&result.arena, sky_str_of(sky_web_server_address(server)));
    sky_json_add(result.json, "url", sky_json_text(&result.arena, result.text));
    sky_json_add(result.json, "ticket", sky_json_text(&result.arena, sky_web_server_ticket(server)));
    return sky_reply_of(result);
}

static bool start(SkyEngine *engine, const SkyEditorOptions *options, sky_error *err)
{
    sky_arena arena = {0};
    const char *scene =
        options->scene_path ? options->scene_path : first_scene(&engine->workspace->project, &arena);
    const bool serves = (!arena.failed || sky_fail_memory(err)) &&
                        sky_agents_serve_project(engine, options->socket_path, scene, err);
    sky_arena_free(&arena);
    if (!serves)
        return false;
    engine->editor = sky_editor_create(engine->workspace, options->port, err);
    if (!engine->editor)
        sky_agent_server_stop(engine);
    else if (!options->socket_path)
        sky_agents_take_editors_socket(engine);
    return engine->editor;
}

const SkyReply *sky_editor_start(SkyEngine *engine, const SkyEditorOptions *options)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_error err;
    const bool ok =
        (!engine->editor || sky_fail(&err, SKY_ERR_INVALID_STATE, "the editor is running already")) &&
        start(engine, options ? options : &(SkyEditorOptions){0}, &err);
    return ok ? describe(engine) : sky_reply_of_error(&err);
}

const SkyReply *sky_editor_open_browser(SkyEngine *engine)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_error err;
    const bool ok = (engine->editor || sky_fail(&err, SKY_ERR_INVALID_STATE, "no editor is running")) &&
                    sky_open_in_browser(sky_web_server_ticket(sky_editor_server(engine->editor)), &err);
    return ok ? sky_reply_of_text("") : sky_reply_of_error(&err);
}

int sky_editor_update(SkyEngine *engine)
{
    if (!engine || !engine->editor)
        return 0;
    sky_editor_work(engine->editor, sky_agents_hub(engine));
    return !sky_editor_is_over(engine->editor);
}

void sky_editor_stop(SkyEngine *engine)
{
    if (!engine)
        return;
    sky_editor_destroy(engine->editor);
    engine->editor = NULL;
}

int sky_scene_is_unsaved(SkyEngine *engine)
{
    return engine && engine->workspace->journal.unsaved;
}
