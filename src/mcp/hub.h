/* A server with many clients, on a socket. It has no thread: its host lets it serve now and then, and the
 * clients take turns, each with one message or one slice of a step. */
#pragma once
#include "mcp/connection.h"
#include "mcp/socket.h"

enum { SKY_MCP_MAX_CLIENTS = 64, SKY_MCP_MAX_OTHER_DESCRIPTORS = 9 };

/* Start one with its `server`, a `socket` that listens, and zero for the rest. */
typedef struct sky_mcp_hub {
    sky_mcp_server server;
    sky_socket socket;
    sky_socket second_socket; /* another way in, unless its path is NULL */

    sky_mcp_connection *clients[SKY_MCP_MAX_CLIENTS];
    size_t count;
    bool cannot_accept; /* the process has run out of descriptors */
} sky_mcp_hub;

/* Gives every client a turn, and more of them while there is work and `seconds` have not passed. */
void sky_mcp_hub_serve(sky_mcp_hub *hub, double seconds);

/* Sleeps until there is something to serve, one of `others` can be read, a signal is handled or the time is
 * up. A negative time never is. */
void sky_mcp_hub_wait(const sky_mcp_hub *hub, const struct pollfd *others, size_t other_count,
                      int milliseconds);

/* Removes the sockets and hangs up on every client. */
void sky_mcp_hub_close(sky_mcp_hub *hub);
