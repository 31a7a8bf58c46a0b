/* One client's JSON-RPC conversation, apart from any transport: feed the inbox, then take answers. */
#pragma once
#include "mcp/inbox.h"
#include "mcp/request.h"

/* Start one with its `server` and zero for the rest. */
typedef struct sky_mcp_session {
    sky_mcp_server *server;
    bool shares_server; /* with other clients, and with a clock */
    sky_mcp_inbox inbox;

    sky_mcp_client client;
    const sky_json *message; /* of the inbox's first line: the one being answered, or the next in its batch */
    bool batch_is_open;      /* the array that answers a batch has been started */
    sky_step step;           /* of that message, when it steps the game */
} sky_mcp_session;

static inline bool sky_mcp_session_has_work(const sky_mcp_session *session)
{
    return session->inbox.first || session->inbox.lost;
}

/* For how long its work only waits for the debugger to stop the game. */
double sky_mcp_session_idle_seconds(const sky_mcp_session *session);

/* Handles one message and appends to `out` what it has to say, if anything. A batch takes one call for each
 * of its messages, so its answer never has to fit in memory, and a step takes one for each slice. */
void sky_mcp_session_answer(sky_mcp_session *session, sky_buf *out);

void sky_mcp_session_free(sky_mcp_session *session);
