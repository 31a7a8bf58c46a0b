/* The Model Context Protocol: an engine's tools, offered to agents. */
#pragma once
#include "tools/dispatch.h"

/* What a client prefers. Zero suits most. */
typedef struct sky_mcp_options {
    bool structured; /* results carry structuredContent */
    bool all_tools;  /* tools/list gives more than the short list */
} sky_mcp_options;

/* What all the clients of one engine share. Start one with its `workspace` and zero for the rest. */
typedef struct sky_mcp_server {
    sky_workspace *workspace;

    /* A scene to open when a request first needs the scene, or NULL. Clients start a server only to ask
     * what it speaks, and wait less than a second for the answer. */
    const char *unopened_scene;

    /* Hears of each tool call that has ended; or NULL. */
    void (*on_call)(void *context, sky_str tool, const char *actor, const sky_result *result);
    void *context;

    /* The scene that the server opened. Agents never see standard error, so its warnings are kept. */
    struct {
        sky_result result;
        uint64_t scene_serial, revision;
        bool told; /* to some client */
    } opened;

    const struct sky_mcp_session *stepping; /* whose step is between two slices; or NULL */
} sky_mcp_server;

/* Opens a scene as sky_dispatch_open does, or the starter scene for "". */
bool sky_mcp_server_open(sky_mcp_server *server, const char *path, sky_error *err);

/* Puts the warnings of that scene in front of a client's first result, unless they are out of date. */
void sky_mcp_server_pass_warnings(sky_mcp_server *server, sky_result *result);

void sky_mcp_server_free(sky_mcp_server *server);

/* Serves one client, one message a line, until `input` ends or the reader of `output` goes away. Neither is
 * an error. */
bool sky_mcp_serve(sky_mcp_server *server, sky_mcp_options options, int input, int output, sky_error *err);
