/* Agents over MCP: serving one on a pair of descriptors or many on a socket, and being one. */
#include <limits.h>
#include <unistd.h>

#include "editor/editor.h"
#include "engine/agents.h"
#include "engine/engine.h"
#include "mcp/attach.h"

/* Half a frame, unless one turn for each client takes longer. */
#define SERVING_SECONDS 0.008

struct sky_agent_server {
    sky_mcp_hub hub;
};

static sky_mcp_server server_of(SkyEngine *engine)
{
    return (sky_mcp_server){engine->workspace, .on_call = sky_host_events_add_call, .context = engine};
}

static sky_mcp_options options_of(unsigned flags)
{
    return (sky_mcp_options){.structured = flags & SKY_MCP_STRUCTURED,
                             .all_tools = flags & SKY_MCP_ALL_TOOLS};
}

const SkyReply *sky_serve_mcp(SkyEngine *engine, int input, int output, const char *scene_path,
                              unsigned flags)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_mcp_server server = server_of(engine);
    server.unopened_scene = scene_path;
    sky_error err;
    bool ok = sky_mcp_serve(&server, options_of(flags), input, output, &err);
    sky_mcp_server_free(&server);
    return ok ? sky_reply_of_text("") : sky_reply_of_error(&err);
}

/* Serving on a socket */

/* Without a path, `project_root` chooses the default socket. */
static bool start(SkyEngine *engine, const char *path, const char *project_root, sky_error *err)
{
    if (engine->agent_server)
        return sky_fail(err, SKY_ERR_INVALID_STATE, "the engine already serves on %s",
                        engine->agent_server->hub.socket.path);
    struct sky_agent_server *agents = calloc(1, sizeof *agents);
    if (!agents)
        return sky_fail_memory(err);
    agents->hub.server = server_of(engine);
    bool ok = path && *path ? sky_socket_listen(&agents->hub.socket, path, err)
                            : sky_socket_listen_by_default(&agents->hub.socket, project_root, err);
    if (ok)
        engine->agent_server = agents;
    else
        free(agents);
    return ok;
}

int sky_agent_server_start(SkyEngine *engine, const char *socket_path)
{
    sky_error ignored;
    return engine && start(engine, socket_path, NULL, &ignored) ? 0 : -1;
}

void sky_agent_server_stop(SkyEngine *engine)
{
    if (!engine || !engine->agent_server)
        return;
    sky_mcp_hub_close(&engine->agent_server->hub);
    free(engine->agent_server);
    engine->agent_server = NULL;
}

sky_result sky_agents_describe(const SkyEngine *engine)
{
    const sky_mcp_hub *hub = &engine->agent_server->hub;
    const sky_workspace *workspace = hub->server.workspace;
    sky_result result = {0};
    sky_arena *arena = &result.arena;
    result.text = sky_arena_text(arena, sky_str_of(hub->socket.path));
    result.json = sky_json_object(arena);
    sky_json_add(result.json, "event", sky_json_text(arena, "ready"));
    sky_json_add(result.json, "socket", sky_json_text(arena, hub->socket.path));
    sky_json_add(result.json, "pid", sky_json_number(arena, getpid()));
    sky_json_add(result.json, "project", sky_json_text(arena, workspace->project.root));
    sky_json_add(result.json, "scene", sky_json_text(arena, sky_workspace_path(workspace)));
    sky_json_add(result.json, "version", sky_json_text(arena, SKY_VERSION));
    const sky_json *warnings = sky_json_get(hub->server.opened.result.json, "warnings");
    if (sky_json_first(warnings))
        sky_json_add(result.json, "warnings", sky_json_copy(arena, warnings));
    return result;
}

/* The socket comes first, so that a second server for a project leaves the scene of the first alone. */
bool sky_agents_serve_project(SkyEngine *engine, const char *socket_path, const char *scene_path,
                              sky_error *err)
{
    if (!start(engine, socket_path, engine->workspace->project.root, err))
        return false;
    if (!scene_path || sky_mcp_server_open(&engine->agent_server->hub.server, scene_path, err))
        return true;
    sky_agent_server_stop(engine);
    return false;
}

const SkyReply *sky_serve_project(SkyEngine *engine, const char *socket_path, const char *scene_path)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_error err;
    if (!sky_agents_serve_project(engine, socket_path, scene_path, &err))
        return sky_reply_of_error(&err);
    const SkyReply *reply = sky_reply_of(sky_agents_describe(engine));
    if (reply->failed)
        sky_agent_server_stop(engine);
    return reply;
}

void sky_agents_take_editors_socket(SkyEngine *engine)
{
    sky_socket socket;
    sky_error ignored;
    if (engine->agent_server && sky_socket_listen_by_default(&socket, NULL, &ignored))
        engine->agent_server->hub.second_socket = socket;
}

const sky_mcp_hub *sky_agents_hub(const SkyEngine *engine)
{
    return engine->agent_server ? &engine->agent_server->hub : NULL;
}

static bool may_serve(const SkyEngine *engine)
{
    return engine->agent_server && !engine->view.is_dragging &&
           !(engine->editor && sky_editor_is_in_gesture(engine->editor));
}

void sky_agents_serve(SkyEngine *engine)
{
    if (may_serve(engine))
        sky_mcp_hub_serve(&engine->agent_server->hub, SERVING_SECONDS);
}

bool sky_agents_are_stepping(const SkyEngine *engine)
{
    return engine->agent_server && engine->agent_server->hub.server.stepping;
}

void sky_agents_wait(const SkyEngine *engine, const int *descriptors, size_t count, int milliseconds)
{
    struct pollfd others[SKY_MCP_MAX_OTHER_DESCRIPTORS];
    count = SKY_MIN(count, SKY_COUNT(others) - 1);
    for (size_t i = 0; i < count; i++)
        others[i] = (struct pollfd){descriptors[i], POLLIN, 0};
    if (engine->editor) {
        others[count++] = (struct pollfd){sky_web_server_bell(sky_editor_server(engine->editor)), POLLIN, 0};
        const double idle = ceil(sky_editor_idle_seconds(engine->editor) * 1000);
        if (idle < (milliseconds < 0 ? INT_MAX : milliseconds))
            milliseconds = (int)idle;
    }
    if (may_serve(engine))
        sky_mcp_hub_wait(&engine->agent_server->hub, others, count, milliseconds);
    else if (engine->editor || engine->agent_server)
        poll(others, count, milliseconds);
}

/* Attaching */

/* Frees `reached`. */
static const SkyReply *reply_of_attaching(int *connection, sky_buf *reached, const sky_error *err)
{
    const SkyReply *reply =
        *connection >= 0 ? sky_reply_of_text(sky_buf_str(reached).data) : sky_reply_of_error(err);
    sky_buf_free(reached);
    if (reply->failed && *connection >= 0) {
        close(*connection);
        *connection = -1;
    }
    return reply;
}

const SkyReply *sky_attach(const char *socket_path, const char *project_dir, int *connection)
{
    sky_buf reached = {0};
    sky_error err;
    *connection =
        sky_mcp_attach(socket_path, project_dir && *project_dir ? project_dir : ".", &reached, &err);
    return reply_of_attaching(connection, &reached, &err);
}

const SkyReply *sky_attach_to_project(const char *project_dir, int *connection)
{
    sky_buf reached = {0};
    sky_error err;
    *connection = sky_mcp_attach_to_project(project_dir && *project_dir ? project_dir : ".", &reached, &err);
    return reply_of_attaching(connection, &reached, &err);
}

static const SkyReply *refuse_descriptor(void)
{
    sky_error err;
    sky_error_set(&err, SKY_ERR_INVALID_ARGUMENTS, "a file descriptor cannot be negative");
    return sky_reply_of_error(&err);
}

const SkyReply *sky_run_attached_tool(int connection, const char *name, const char *args_json,
                                      const char *client_name)
{
    if (connection < 0)
        return refuse_descriptor();
    return sky_reply_of(
        sky_mcp_call_attached(connection, sky_str_of(name), sky_str_of(args_json), client_name));
}

const SkyReply *sky_relay_mcp(int connection, int input, int output, unsigned flags)
{
    if (connection < 0 || input < 0 || output < 0)
        return refuse_descriptor();
    sky_error err;
    bool ok = sky_mcp_relay(connection, options_of(flags), input, output, &err);
    return ok ? sky_reply_of_text("") : sky_reply_of_error(&err);
}
