/* Bytes on their way to a reader who may be slow. */
#pragma once
#include "base/buf.h"

/* Append to `bytes`. Zero is the empty outbox. */
typedef struct sky_mcp_outbox {
    sky_buf bytes;
    size_t sent;
} sky_mcp_outbox;

static inline size_t sky_mcp_outbox_size(const sky_mcp_outbox *outbox)
{
    return outbox->bytes.size - outbox->sent;
}

/* Writes what `output` takes without waiting, even when it is in blocking mode. False, with errno, when it
 * will never take more. A socket raises no SIGPIPE; a pipe does. */
bool sky_mcp_outbox_flush(sky_mcp_outbox *outbox, int output);
