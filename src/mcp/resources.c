/* Texts that a client can attach to a conversation. */
#include "manual_files.h"
#include "mcp/guide.h"
#include "mcp/request.h"
#include "skill_files.h"
#include "tools/reference.h"

#define DOCS "skywalker://docs/"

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

/* Embedded Markdown files, each a resource at the prefix and its name. */
typedef struct shelf {
    const char *prefix, *name, *description;
    const sky_embedded *files;
} shelf;

static const shelf shelves[] = {
    {DOCS, "docs", "A page of the manual, such as first-game, wander or physics.", sky_manual_files},
    {"skywalker://skills/", "skills", "A short guide to one kind of work.", sky_skill_files},
};

static sky_json *identify(sky_arena *arena, const char *key, sky_str uri, bool is_markdown)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, key, sky_json_string(arena, uri));
    sky_json_add(json, "mimeType", sky_json_text(arena, is_markdown ? "text/markdown" : "text/plain"));
    return json;
}

static sky_json *describe(sky_arena *arena, sky_json *entry, sky_str name, sky_str description)
{
    sky_json_add(entry, "name", sky_json_string(arena, name));
    sky_json_add(entry, "description", sky_json_string(arena, description));
    return entry;
}

/* A page of the manual is described by its heading. */
static sky_str description_of(const sky_embedded *file)
{
    sky_str rest = file->bytes, line = sky_str_split(&rest, "\n");
    return sky_str_starts_with(line, sky_str_of("# ")) ? sky_str_slice(line, 2, line.size)
                                                       : sky_guide_value(file, "description");
}

static void list_shelf(sky_arena *arena, sky_json *list, const shelf *from)
{
    for (const sky_embedded *file = from->files; file->path; file++) {
        const sky_str name = sky_embedded_stem(file);
        const sky_str uri = sky_str_of(sky_arena_printf(arena, "%s%.*s", from->prefix, SKY_STR_ARG(name)));
        sky_json_push(list, describe(arena, identify(arena, "uri", uri, true), name, description_of(file)));
    }
}

sky_json *sky_mcp_list_resources(sky_mcp_request *request)
{
    sky_arena *arena = &request->arena;
    sky_json *result = sky_json_object(arena);
    sky_json *list = sky_json_add(result, "resources", sky_json_array(arena));
    for (const mcp_resource *r = resources; r < resources + SKY_COUNT(resources); r++)
        sky_json_push(list, describe(arena, identify(arena, "uri", sky_str_of(r->uri), !r->tool),
                                     sky_str_of(r->name), sky_str_of(r->description)));
    for (size_t i = 0; i < SKY_COUNT(shelves); i++)
        list_shelf(arena, list, &shelves[i]);
    return result;
}

sky_json *sky_mcp_list_resource_templates(sky_mcp_request *request)
{
    sky_arena *arena = &request->arena;
    sky_json *result = sky_json_object(arena);
    sky_json *list = sky_json_add(result, "resourceTemplates", sky_json_array(arena));
    for (const shelf *s = shelves; s < shelves + SKY_COUNT(shelves); s++) {
        const sky_str pattern = sky_str_of(sky_arena_printf(arena, "%s{name}", s->prefix));
        sky_json_push(list, describe(arena, identify(arena, "uriTemplate", pattern, true),
                                     sky_str_of(s->name), sky_str_of(s->description)));
    }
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

static const sky_embedded *find_file(sky_str uri)
{
    for (const shelf *s = shelves; s < shelves + SKY_COUNT(shelves); s++)
        if (sky_str_starts_with(uri, sky_str_of(s->prefix)))
            return sky_embedded_find(s->files, sky_str_slice(uri, strlen(s->prefix), uri.size));
    return NULL;
}

/* Pages link to each other as "wander.md#states" and "reference/tools.md", and a reader may follow that. */
static sky_str plain_uri(sky_arena *arena, sky_str link)
{
    static const char reference[] = DOCS "reference/";
    sky_str uri = sky_str_split(&link, "#");
    if (sky_str_ends_with(uri, sky_str_of(".md")))
        uri.size -= strlen(".md");
    if (sky_str_starts_with(uri, sky_str_of(reference)))
        uri = sky_str_of(sky_arena_printf(arena, DOCS "%.*s",
                                          SKY_STR_ARG(sky_str_slice(uri, strlen(reference), uri.size))));
    return sky_str_is(uri, DOCS "tools") ? sky_str_of("skywalker://tools") : uri;
}

sky_json *sky_mcp_read_resource(sky_mcp_request *request)
{
    sky_arena *arena = &request->arena;
    const sky_json *uri = sky_json_get(request->params, "uri");
    if (!sky_json_is(uri, SKY_JSON_STRING))
        return sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS, "resources/read needs the string \"uri\"");
    const sky_str plain = plain_uri(arena, sky_json_str(uri));
    const mcp_resource *made = find_resource(plain);
    const sky_embedded *file = find_file(plain);
    if (!made && !file)
        return sky_mcp_refuse(request, request->stateless ? SKY_RPC_INVALID_PARAMS : SKY_RPC_UNKNOWN_RESOURCE,
                              "there is no resource \"%.*s\"; resources/list names them all",
                              SKY_STR_ARG(sky_mcp_excerpt(sky_json_str(uri))));
    sky_json *text = made ? read_text(request, made) : sky_json_string(arena, file->bytes);
    if (!text)
        return NULL;

    sky_json *result = sky_json_object(arena);
    sky_json *contents = sky_json_add(result, "contents", sky_json_array(arena));
    sky_json_add(sky_json_push(contents, identify(arena, "uri", sky_json_str(uri), !made || !made->tool)),
                 "text", text);
    return result;
}
