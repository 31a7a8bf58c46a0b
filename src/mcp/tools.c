/* tools/list and tools/call. */
#include <stdio.h>

#include "mcp/request.h"

sky_json *sky_mcp_list_tools(sky_mcp_request *request)
{
    const sky_registry *registry = &request->server->workspace->registry;
    sky_json *result = sky_json_object(&request->arena);
    sky_json_add(result, "tools",
                 sky_registry_list(registry, request->client->options.all_tools, &request->arena));
    return result;
}

/* A failure becomes the outcome of the call at hand, since an agent never sees standard error. It is told
 * once, and then has to be able to call scene_load. */
static bool open_scene(sky_mcp_request *request)
{
    sky_mcp_server *server = request->server;
    sky_error err;
    bool ok = sky_mcp_server_open(server, server->unopened_scene, &err);
    server->unopened_scene = NULL;
    SKY_JSON_EACH(warning, sky_json_get(server->opened.result.json, "warnings"))
        fprintf(stderr, "warning: %s\n", sky_json_str(warning).data);
    if (ok)
        return true;
    request->tool = sky_result_of_error(&err);
    fprintf(stderr, "%s\n", request->tool.text);
    request->tool.text = sky_arena_printf(&request->arena,
                                          "%s\nYour call did not run, because the server could not open its "
                                          "scene. An empty one is open: mend the file and call scene_load.",
                                          request->tool.text);
    return false;
}

void sky_mcp_dispatch(sky_mcp_request *request, sky_str name, const sky_json *args)
{
    if (request->server->unopened_scene && !open_scene(request))
        return;
    sky_workspace *workspace = request->server->workspace;
    workspace->step = request->step;
    /* Some clients send the arguments as JSON inside a string. */
    if (sky_json_is(args, SKY_JSON_STRING))
        request->tool = sky_dispatch_text(workspace, name, sky_json_str(args), request->caller.actor);
    else
        request->tool = sky_dispatch(workspace, name, args, request->caller.actor);
    workspace->step = NULL;
}

static sky_json *conclude_call(sky_mcp_request *request, sky_str name)
{
    sky_mcp_server *server = request->server;
    if (server->on_call)
        server->on_call(server->context, name, request->caller.actor, &request->tool);
    if (!request->client->has_called)
        sky_mcp_server_pass_warnings(server, &request->tool);
    request->client->has_called = true;
    return sky_result_envelope(&request->tool, request->client->options.structured);
}

static sky_json *refuse_tool(sky_mcp_request *request, const sky_error *err)
{
    sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS, "%s; %s", err->message, err->hint);
    request->tool = sky_result_of_error(err);
    sky_json_add(request->error, "data", request->tool.json);
    return NULL;
}

sky_json *sky_mcp_call_tool(sky_mcp_request *request)
{
    const sky_json *name = sky_json_get(request->params, "name");
    if (!sky_json_is(name, SKY_JSON_STRING))
        return sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS, "tools/call needs the string \"name\"");
    sky_error err;
    if (!sky_registry_find(&request->server->workspace->registry, sky_json_str(name), &err))
        return refuse_tool(request, &err);

    sky_mcp_dispatch(request, sky_json_str(name), sky_json_get(request->params, "arguments"));
    return request->step->unfinished ? NULL : conclude_call(request, sky_json_str(name));
}
