/* One client on file descriptors. Nothing here waits, and what is held for the client is bounded: its
 * requests are not run while it leaves answers unread, and not read while many are queued. */
#pragma once
#include <poll.h>

#include "mcp/outbox.h"
#include "mcp/session.h"

/* Start one with its session and descriptors, which may be one and the same, and zero for the rest. */
typedef struct sky_mcp_connection {
    sky_mcp_session session;
    int input, output;

    sky_mcp_outbox outbox;
    bool input_ended;
    bool closed; /* nothing more can be sent */
    int failure; /* the errno that closed it, unless the client simply left */
} sky_mcp_connection;

enum { SKY_MCP_CONNECTION_ENDS = 2 };

/* What to poll for, unless it has work. */
void sky_mcp_connection_watch(const sky_mcp_connection *connection,
                              struct pollfd ends[SKY_MCP_CONNECTION_ENDS]);
bool sky_mcp_connection_has_work(const sky_mcp_connection *connection);

/* Reads what has come, handles one message or one slice of a step, and sends what the client takes. */
void sky_mcp_connection_take_turn(sky_mcp_connection *connection);

/* The end of the input cancels nothing: a script may pipe its requests in and then wait for the answers. */
bool sky_mcp_connection_is_over(const sky_mcp_connection *connection);

/* Leaves the descriptors open. */
void sky_mcp_connection_free(sky_mcp_connection *connection);
