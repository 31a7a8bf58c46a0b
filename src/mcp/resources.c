/* Texts that a client can attach to a conversation. */
#include "mcp/request.h"
#include "tools/reference.h"

typedef struct mcp_resource {
    const char *uri, *name, *description;

    /* One of these gives the text. */
    const char *tool;
    void (*write_markdown)(sky_buf *out, const sky_workspace *workspace);
} mcp_resource;

static const mcp_resource resources[] = {
    {"skywalker://scene/overview", "scene-overview", "The open scene, one entity a line.",
     .tool = "scene_overview"},
    {"skywalker://tools", "tools", "Every tool and its arguments.", .write_markdown = sky_reference_tools},
    {"skywalker://docs/components", "components", "The fields of every component, and of the environment.",
     .write_markdown = sky_reference_components},
    {"skywalker://docs/builtins", "builtins", "The functions that Wander scripts can call.",
     .write_markdown = sky_reference_builtins},
};

static sky_json *identify(const mcp_resource *resource, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "uri", sky_json_text(arena, resource->uri));
    sky_json_add(json, "mimeType", sky_json_text(arena, resource->tool ? "text/plain" : "text/markdown"));
    return json;
}

sky_json *sky_mcp_list_resources(sky_mcp_request *request)
{
    sky_arena *arena = &request->arena;
    sky_json *result = sky_json_object(arena);
    sky_json *list = sky_json_add(result, "resources", sky_json_array(arena));
    for (size_t i = 0; i < SKY_COUNT(resources); i++) {
        sky_json *entry = sky_json_push(list, identify(&resources[i], arena));
        sky_json_add(entry, "name", sky_json_text(arena, resources[i].name));
        sky_json_add(entry, "description", sky_json_text(arena, resources[i].description));
    }
    return result;
}

/* There are none, but clients ask every server that has resources. */
sky_json *sky_mcp_list_resource_templates(sky_mcp_request *request)
{
    sky_json *result = sky_json_object(&request->arena);
    sky_json_add(result, "resourceTemplates", sky_json_array(&request->arena));
    return result;
}

static sky_json *read_text(sky_mcp_request *request, const mcp_resource *resource)
{
    if (resource->tool) {
        sky_mcp_dispatch(request, sky_str_of(resource->tool), NULL);
        if (request->tool.is_error)
            return sky_mcp_refuse(request, SKY_RPC_INTERNAL_ERROR, "%s", request->tool.text);
        return sky_json_text(&request->arena, request->tool.text);
    }
    sky_buf page = {0};
    resource->write_markdown(&page, request->server->workspace);
    sky_json *text = page.failed ? NULL : sky_json_string(&request->arena, sky_buf_str(&page));
    sky_buf_free(&page);
    return text;
}

static const mcp_resource *find_resource(sky_str uri)
{
    for (size_t i = 0; i < SKY_COUNT(resources); i++)
        if (sky_str_is(uri, resources[i].uri))
            return &resources[i];
    return NULL;
}

sky_json *sky_mcp_read_resource(sky_mcp_request *request)
{
    const sky_json *uri = sky_json_get(request->params, "uri");
    if (!sky_json_is(uri, SKY_JSON_STRING))
        return sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS, "resources/read needs the string \"uri\"");
    const mcp_resource *found = find_resource(sky_json_str(uri));
    if (!found)
        return sky_mcp_refuse(request, request->stateless ? SKY_RPC_INVALID_PARAMS : SKY_RPC_UNKNOWN_RESOURCE,
                              "there is no resource \"%.*s\"; resources/list names them all",
                              SKY_STR_ARG(sky_mcp_excerpt(sky_json_str(uri))));
    sky_json *text = read_text(request, found);
    if (!text)
        return NULL;

    sky_arena *arena = &request->arena;
    sky_json *result = sky_json_object(arena);
    sky_json *contents = sky_json_add(result, "contents", sky_json_array(arena));
    sky_json_add(sky_json_push(contents, identify(found, arena)), "text", text);
    return result;
}
