/* One request, and the methods that answer it. */
#pragma once
#include "mcp/server.h"
#include "tools/step.h"

/* Our own notification, by which a client that shares a server sets its options and perhaps its name. */
#define SKY_MCP_CONFIGURE "skywalker/configure"

/* One that never said `initialize` is served too. Zero is such a client. */
typedef struct sky_mcp_client {
    char actor[sizeof "mcp:" + 48];
    sky_mcp_options options;
    bool has_called; /* a tool */
} sky_mcp_client;

typedef enum sky_rpc_code {
    SKY_RPC_PARSE_ERROR = -32700,
    SKY_RPC_INVALID_REQUEST = -32600,
    SKY_RPC_UNKNOWN_METHOD = -32601,
    SKY_RPC_INVALID_PARAMS = -32602,
    SKY_RPC_INTERNAL_ERROR = -32603,
    SKY_RPC_UNKNOWN_VERSION = -32022,
    SKY_RPC_UNKNOWN_RESOURCE = -32002,
} sky_rpc_code;

typedef struct sky_mcp_request {
    sky_mcp_server *server;
    sky_mcp_client *client; /* the other end of the connection */
    sky_mcp_client caller;  /* who is credited with this request */
    sky_step *step;         /* while it is unfinished, the request has to be run again and not answered */
    const sky_json *params; /* an object, or NULL */
    bool stateless;         /* it names its own protocol version, as requests do from 2026-07-28 on */

    /* The answer may point into both. */
    sky_arena arena;
    sky_result tool;
    sky_json *error; /* set by sky_mcp_refuse */
} sky_mcp_request;

/* Gives the result. NULL is a refusal when `error` is set, and else a lack of memory. */
typedef sky_json *sky_mcp_method(sky_mcp_request *request);

/* Checks the request's protocol version and runs a method by its name. */
sky_json *sky_mcp_run_method(sky_mcp_request *request, sky_str name);

/* Acts on the parameters of SKY_MCP_CONFIGURE. */
void sky_mcp_configure(sky_mcp_client *client, const sky_json *params);

sky_mcp_method sky_mcp_list_tools, sky_mcp_call_tool;
sky_mcp_method sky_mcp_list_resources, sky_mcp_list_resource_templates, sky_mcp_read_resource;
sky_mcp_method sky_mcp_list_prompts, sky_mcp_get_prompt;

/* Sets the request's `error`, and returns NULL. */
sky_json *sky_mcp_refuse(sky_mcp_request *request, sky_rpc_code code, const char *format, ...)
    SKY_PRINTF(3, 4);

/* Runs a tool for the client, opening the server's scene first if need be. The outcome is in `tool`. */
void sky_mcp_dispatch(sky_mcp_request *request, sky_str name, const sky_json *args);

/* A text from the client, cut to a length that suits a message. */
sky_str sky_mcp_excerpt(sky_str text);

void sky_mcp_request_free(sky_mcp_request *request);
