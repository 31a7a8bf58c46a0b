/* The Model Context Protocol: an engine's tools, offered to agents. */
#pragma once
#include "tools/dispatch.h"

/* What all the clients of one engine share. */
typedef struct sky_mcp_server {
    sky_workspace *workspace;
    bool structured; /* results carry structuredContent */
    bool all_tools;  /* tools/list gives more than the short list */

    /* A scene file to open when a request first needs the scene, or NULL. Clients start a server only to ask
     * what it speaks, and wait less than a second for the answer. */
    const char *unopened_scene;
} sky_mcp_server;

/* Serves one client, one message a line, until `input` ends or the reader of `output` goes away. Neither is
 * an error. Takes over the workspace's hooks meanwhile. */
bool sky_mcp_serve(sky_mcp_server *server, int input, int output, sky_error *err);
