#include "mcp/inbox.h"

#include <stdlib.h>

enum { MAX_QUEUED_LINES = 1024 };

/* Each one searches the whole inbox, and the protocol lets a server ignore any. */
enum { MAX_CANCELLATIONS_A_LINE = 256 };

static void cancel(sky_mcp_inbox *inbox, const sky_json *request_id)
{
    SKY_EACH(line, inbox->first) {
        SKY_EACH(message, sky_mcp_first_message(line)) {
            const sky_json *id = sky_json_get(message, "id");
            if (id && sky_json_equal(id, request_id))
                sky_json_remove(message, sky_str_of("id"));
        }
    }
}

static void apply_cancellations(sky_mcp_inbox *inbox, const sky_mcp_line *line)
{
    size_t count = 0;
    SKY_EACH(message, sky_mcp_first_message(line)) {
        if (!sky_str_is(sky_json_str(sky_json_get(message, "method")), "notifications/cancelled"))
            continue;
        const sky_json *request_id = sky_json_get(sky_json_get(message, "params"), "requestId");
        if (request_id && count++ < MAX_CANCELLATIONS_A_LINE)
            cancel(inbox, request_id);
    }
}

/* Windows shells put a byte order mark in front of what they pipe. */
static sky_str partial_text(const sky_mcp_inbox *inbox)
{
    const sky_str mark = sky_str_of("\xef\xbb\xbf");
    sky_str text = sky_buf_str(&inbox->partial);
    return sky_str_trim(sky_str_slice(text, sky_str_starts_with(text, mark) ? mark.size : 0, text.size));
}

static bool is_oversized(const sky_mcp_inbox *inbox)
{
    return inbox->partial_size > SKY_MCP_MAX_MESSAGE_SIZE;
}

static void queue_partial(sky_mcp_inbox *inbox)
{
    sky_mcp_line *line = calloc(1, sizeof *line);
    if (!line) {
        inbox->lost++;
        return;
    }
    if (is_oversized(inbox))
        sky_error_set(&line->problem, SKY_ERR_LIMIT_EXCEEDED, "a message may have at most %zu MiB",
                      SKY_MCP_MAX_MESSAGE_SIZE >> 20);
    else if (inbox->partial.failed)
        (void)sky_fail_memory(&line->problem);
    else
        line->json = sky_json_parse(&line->arena, partial_text(inbox), &line->problem);

    line->size = inbox->partial.size;
    *(inbox->last ? &inbox->last->next : &inbox->first) = line;
    inbox->last = line;
    inbox->count++;
    inbox->bytes += line->size;
    apply_cancellations(inbox, line);
}

void sky_mcp_inbox_finish(sky_mcp_inbox *inbox)
{
    if (is_oversized(inbox) || inbox->partial.failed || partial_text(inbox).size > 0)
        queue_partial(inbox);
    sky_buf_free(&inbox->partial);
    inbox->partial_size = 0;
}

static void extend_partial(sky_mcp_inbox *inbox, sky_str bytes)
{
    inbox->partial_size += bytes.size;
    if (is_oversized(inbox))
        sky_buf_free(&inbox->partial);
    else if (bytes.size > 0)
        sky_buf_append(&inbox->partial, bytes);
}

void sky_mcp_inbox_feed(sky_mcp_inbox *inbox, sky_str bytes)
{
    for (const char *newline; (newline = memchr(bytes.data, '\n', bytes.size));) {
        size_t end = (size_t)(newline - bytes.data);
        extend_partial(inbox, sky_str_slice(bytes, 0, end));
        sky_mcp_inbox_finish(inbox);
        bytes = sky_str_slice(bytes, end + 1, bytes.size);
    }
    extend_partial(inbox, bytes);
}

bool sky_mcp_inbox_is_full(const sky_mcp_inbox *inbox)
{
    return inbox->count >= MAX_QUEUED_LINES || inbox->bytes >= SKY_MCP_MAX_MESSAGE_SIZE;
}

void sky_mcp_inbox_pop(sky_mcp_inbox *inbox)
{
    sky_mcp_line *line = inbox->first;
    inbox->first = line->next;
    if (!inbox->first)
        inbox->last = NULL;
    inbox->count--;
    inbox->bytes -= line->size;
    sky_arena_free(&line->arena);
    free(line);
}

void sky_mcp_inbox_free(sky_mcp_inbox *inbox)
{
    while (inbox->first)
        sky_mcp_inbox_pop(inbox);
    sky_buf_free(&inbox->partial);
}
