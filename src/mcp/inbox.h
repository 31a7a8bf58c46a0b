/* What a client has sent and is still owed an answer for: bytes go in, and parsed lines come out in order.
 *
 * A cancellation acts as it arrives, ahead of its turn. It takes the id away from the request that it names,
 * which leaves a notification: something that is neither run nor answered. */
#pragma once
#include "base/json.h"

#define SKY_MCP_MAX_MESSAGE_SIZE ((size_t)64 << 20)

typedef struct sky_mcp_line {
    struct sky_mcp_line *next;
    size_t size;
    sky_arena arena;
    sky_json *json;    /* NULL when the line could not be parsed */
    sky_error problem; /* why not */
} sky_mcp_line;

/* Zero is the empty inbox. */
typedef struct sky_mcp_inbox {
    sky_mcp_line *first, *last;
    size_t count, bytes;
    size_t lost; /* lines that there was no memory to queue */

    sky_buf partial;     /* the line that is still arriving; emptied once it is too long to accept */
    size_t partial_size; /* all of its bytes so far */
} sky_mcp_inbox;

void sky_mcp_inbox_feed(sky_mcp_inbox *inbox, sky_str bytes);

/* The input has ended, so a last line is complete even without its newline. */
void sky_mcp_inbox_finish(sky_mcp_inbox *inbox);

/* A transport reads no further ahead while this holds. */
bool sky_mcp_inbox_is_full(const sky_mcp_inbox *inbox);

/* Drops the first line. */
void sky_mcp_inbox_pop(sky_mcp_inbox *inbox);
void sky_mcp_inbox_free(sky_mcp_inbox *inbox);

/* A line holds one message or an array of them. The others follow through `next`. */
static inline sky_json *sky_mcp_first_message(const sky_mcp_line *line)
{
    return sky_json_is(line->json, SKY_JSON_ARRAY) ? line->json->first : line->json;
}
