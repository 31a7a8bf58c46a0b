/* The two eras of the protocol. Up to 2025-11-25 a client opens with `initialize`. From 2026-07-28 on each
 * request says in `_meta` what it speaks and who sends it, and each result says who answers. */
#include "base/utf8.h"
#include "mcp/request.h"

#define META(key) "io.modelcontextprotocol/" key

/* Newest first. All but the first have the handshake. */
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
enum { NEWEST_WITH_HANDSHAKE = 1 };

enum { FIXED_ANSWER_TTL_MS = 60 * 60 * 1000 };

static const char instructions[] =
    "Skywalker is a game engine that you drive through tools. One scene is open at a time.\n"
    "\n"
    "A good round of work:\n"
    "1. scene_overview shows what is there, and entity_get one entity in full. An entity is named by its id "
    "or its name.\n"
    "2. Edit with entity_create, entity_update, transform and environment_update. component_schema lists the "
    "fields. batch makes many edits as one step that succeeds or fails whole, and history undoes.\n"
    "3. Give entities behavior in the Wander language: wander_reference teaches it, wander_check compiles a "
    "source, and behavior_set "
    "attaches it. Diagnostics name the line and suggest a fix. wander_test runs its test blocks.\n"
    "4. Try it: sim_input queues keys and events, and sim_control with action \"step\" runs ticks, 60 to the "
    "second, and returns what scripts logged. Equal input gives an equal game. Time passes only when you "
    "step, except that a shared server runs the game in real time after action \"play\".\n"
    "5. viewport_capture draws the scene, with an #id label on each entity.\n"
    "6. sim_control with action \"stop\" ends the play and restores the scene, so edits made during a play "
    "are lost. Only scene_save writes the scene to its file.\n"
    "\n"
    "Lengths are in meters, +Y is up and -Z is forward. Rotations are [pitch, yaw, roll] in degrees. Paths "
    "start at the project folder and cannot leave it. A call that fails changes nothing and says what to "
    "mend. tool_help finds any tool, listed or not, and tool_call runs it. The resources "
    "skywalker://docs/NAME are the manual, and skywalker://skills/NAME short guides to common work.";
static_assert(sizeof instructions <= 2048, "some clients cut the rest without a word");

/* The place of a version in the list, or SKY_NOT_FOUND. */
static size_t find_version(const sky_json *version, size_t from)
{
    for (size_t i = from; i < SKY_COUNT(versions); i++)
        if (sky_str_is(sky_json_str(version), versions[i]))
            return i;
    return SKY_NOT_FOUND;
}

static sky_json *supported_versions(sky_arena *arena)
{
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < SKY_COUNT(versions); i++)
        sky_json_push(list, sky_json_text(arena, versions[i]));
    return list;
}

static sky_json *server_info(sky_arena *arena)
{
    sky_json *info = sky_json_object(arena);
    sky_json_add(info, "name", sky_json_text(arena, "skywalker"));
    sky_json_add(info, "title", sky_json_text(arena, "Skywalker Game Engine"));
    sky_json_add(info, "version", sky_json_text(arena, SKY_VERSION));
    return info;
}

static sky_json *introduction(sky_arena *arena)
{
    sky_json *result = sky_json_object(arena);
    sky_json *capabilities = sky_json_add(result, "capabilities", sky_json_object(arena));
    sky_json_add(capabilities, "tools", sky_json_object(arena));
    sky_json_add(capabilities, "resources", sky_json_object(arena));
    sky_json_add(capabilities, "prompts", sky_json_object(arena));
    sky_json_add(result, "instructions", sky_json_text(arena, instructions));
    return result;
}

/* An actor is one word, so that it reads well in the history. */
static void name_client(sky_mcp_client *client, const sky_json *info)
{
    sky_str name = sky_json_str(sky_json_get(info, "name"));
    name =
        sky_utf8_truncate(name.size ? name : sky_str_of("mcp-client"), sizeof client->actor - sizeof "mcp:");
    char *next = stpcpy(client->actor, "mcp:");
    for (size_t i = 0; i < name.size; i++)
        *next++ = (unsigned char)name.data[i] <= ' ' ? '-' : name.data[i];
    *next = '\0';
}

static void read_switch(const sky_json *params, const char *key, bool *on)
{
    const sky_json *value = sky_json_get(params, key);
    if (sky_json_is(value, SKY_JSON_BOOL))
        *on = value->boolean;
}

void sky_mcp_configure(sky_mcp_client *client, const sky_json *params)
{
    read_switch(params, "structured", &client->options.structured);
    read_switch(params, "allTools", &client->options.all_tools);
    if (sky_json_get(params, "name"))
        name_client(client, params);
}

static sky_json *initialize(sky_mcp_request *request)
{
    name_client(request->client, sky_json_get(request->params, "clientInfo"));
    size_t agreed = find_version(sky_json_get(request->params, "protocolVersion"), NEWEST_WITH_HANDSHAKE);
    if (agreed == SKY_NOT_FOUND)
        agreed = NEWEST_WITH_HANDSHAKE;

    sky_arena *arena = &request->arena;
    sky_json *result = introduction(arena);
    sky_json_add(result, "protocolVersion", sky_json_text(arena, versions[agreed]));
    sky_json_add(result, "serverInfo", server_info(arena));
    return result;
}

static sky_json *discover(sky_mcp_request *request)
{
    request->stateless = true;
    sky_json *result = introduction(&request->arena);
    sky_json_add(result, "supportedVersions", supported_versions(&request->arena));
    return result;
}

static sky_json *ping(sky_mcp_request *request)
{
    return sky_json_object(&request->arena);
}

typedef enum cache_rule { UNCACHEABLE, CHANGES, FIXED } cache_rule;

typedef struct method {
    const char *name;
    sky_mcp_method *run;
    cache_rule caching;
} method;

static const method methods[] = {
    {"initialize", initialize, UNCACHEABLE},
    {"server/discover", discover, FIXED},
    {"ping", ping, UNCACHEABLE},
    {"tools/list", sky_mcp_list_tools, FIXED},
    {"tools/call", sky_mcp_call_tool, UNCACHEABLE},
    {"resources/list", sky_mcp_list_resources, FIXED},
    {"resources/templates/list", sky_mcp_list_resource_templates, FIXED},
    {"resources/read", sky_mcp_read_resource, CHANGES},
    {"prompts/list", sky_mcp_list_prompts, FIXED},
    {"prompts/get", sky_mcp_get_prompt, UNCACHEABLE},
};

static const method *find_method(sky_str name)
{
    for (size_t i = 0; i < SKY_COUNT(methods); i++)
        if (sky_str_is(name, methods[i].name))
            return &methods[i];
    return NULL;
}

static bool accept_stateless(sky_mcp_request *request, const sky_json *meta)
{
    const sky_json *version = sky_json_get(meta, META("protocolVersion"));
    if (find_version(version, 0) == SKY_NOT_FOUND) {
        sky_mcp_refuse(request, SKY_RPC_UNKNOWN_VERSION, "unsupported protocol version");
        sky_json *data = sky_json_add(request->error, "data", sky_json_object(&request->arena));
        sky_json_add(data, "supported", supported_versions(&request->arena));
        sky_json_add(data, "requested", sky_json_copy(&request->arena, version));
        return false;
    }
    if (!sky_json_is(sky_json_get(meta, META("clientCapabilities")), SKY_JSON_OBJECT)) {
        sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS, "_meta needs the object " META("clientCapabilities"));
        return false;
    }
    return true;
}

static void mark_stateless(sky_json *result, cache_rule caching, sky_arena *arena)
{
    sky_json_add(result, "resultType", sky_json_text(arena, "complete"));
    sky_json_add(sky_json_add(result, "_meta", sky_json_object(arena)), META("serverInfo"),
                 server_info(arena));
    if (caching == UNCACHEABLE)
        return;
    sky_json_add(result, "ttlMs", sky_json_uint(arena, caching == FIXED ? FIXED_ANSWER_TTL_MS : 0));
    sky_json_add(result, "cacheScope", sky_json_text(arena, "private"));
}

sky_json *sky_mcp_run_method(sky_mcp_request *request, sky_str name)
{
    const sky_json *meta = sky_json_get(request->params, "_meta");
    request->stateless = sky_json_get(meta, META("protocolVersion")) != NULL;
    if (request->stateless && !accept_stateless(request, meta))
        return NULL;
    const method *found = find_method(name);
    if (!found)
        return sky_mcp_refuse(request, SKY_RPC_UNKNOWN_METHOD, "there is no method \"%.*s\"",
                              SKY_STR_ARG(sky_mcp_excerpt(name)));

    /* The name in a stateless request holds for that request alone. */
    request->caller = *request->client;
    if (request->stateless || !request->caller.actor[0])
        name_client(&request->caller, sky_json_get(meta, META("clientInfo")));

    sky_json *result = found->run(request);
    if (request->stateless)
        mark_stateless(result, found->caching, &request->arena);
    return result;
}
