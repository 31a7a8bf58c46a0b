#include "mcp/connection.h"

#include <errno.h>
#include <unistd.h>

#include "base/real_time.h"

enum { READ_SIZE = 16 * 1024, MAX_UNREAD_BYTES = 1 << 20 };

/* Ends the turn of a client whose input never pauses and never fills the inbox, as blank lines do not. */
#define READING_SECONDS 0.002

static void fail(sky_mcp_connection *connection, int error)
{
    if (error == EINTR || error == EAGAIN)
        return;
    connection->closed = true;
    connection->failure = error == EPIPE || error == ECONNRESET ? 0 : error;
}

static void read_some(sky_mcp_connection *connection)
{
    char bytes[READ_SIZE];
    ssize_t size = read(connection->input, bytes, sizeof bytes);
    if (size > 0) {
        sky_mcp_inbox_feed(&connection->session.inbox, (sky_str){bytes, (size_t)size});
    } else if (size == 0) {
        sky_mcp_inbox_finish(&connection->session.inbox);
        connection->input_ended = true;
    } else {
        fail(connection, errno);
    }
}

/* The output is watched even with nothing to send, since that tells when its reader has gone. */
void sky_mcp_connection_watch(const sky_mcp_connection *connection,
                              struct pollfd ends[SKY_MCP_CONNECTION_ENDS])
{
    bool wants_input = !connection->input_ended && !sky_mcp_inbox_is_full(&connection->session.inbox);
    ends[0] = (struct pollfd){wants_input ? connection->input : -1, POLLIN, 0};
    ends[1] = (struct pollfd){connection->output, sky_mcp_outbox_size(&connection->outbox) ? POLLOUT : 0, 0};
}

/* Reads once, if input is waiting, and tells whether it did. */
static bool receive(sky_mcp_connection *connection)
{
    struct pollfd ends[SKY_MCP_CONNECTION_ENDS];
    sky_mcp_connection_watch(connection, ends);
    if (poll(ends, SKY_COUNT(ends), 0) < 0)
        fail(connection, errno);
    else if (ends[1].revents & ~POLLOUT)
        fail(connection, ends[1].revents & POLLNVAL ? EBADF : EPIPE);
    else if (ends[0].revents)
        read_some(connection);
    return ends[0].revents && !connection->closed;
}

bool sky_mcp_connection_has_work(const sky_mcp_connection *connection)
{
    return !connection->closed && sky_mcp_session_has_work(&connection->session) &&
           sky_mcp_session_idle_seconds(&connection->session) == 0 &&
           sky_mcp_outbox_size(&connection->outbox) < MAX_UNREAD_BYTES;
}

static void answer(sky_mcp_connection *connection)
{
    sky_buf *out = &connection->outbox.bytes;
    sky_mcp_session_answer(&connection->session, out);
    if (!out->failed)
        return;
    /* Even without memory for this answer, the next one starts on a line of its own. */
    out->failed = false;
    sky_buf_put(out, '\n');
    if (out->failed)
        fail(connection, ENOMEM);
}

void sky_mcp_connection_take_turn(sky_mcp_connection *connection)
{
    /* Reading ahead lets a cancellation overtake the request that it names. */
    double end = sky_real_time() + READING_SECONDS;
    while (receive(connection) && sky_real_time() < end)
        continue;
    if (sky_mcp_connection_has_work(connection))
        answer(connection);
    if (!connection->closed && !sky_mcp_outbox_flush(&connection->outbox, connection->output))
        fail(connection, errno);
}

bool sky_mcp_connection_is_over(const sky_mcp_connection *connection)
{
    return connection->closed ||
           (connection->input_ended && !sky_mcp_session_has_work(&connection->session) &&
            sky_mcp_outbox_size(&connection->outbox) == 0);
}

void sky_mcp_connection_free(sky_mcp_connection *connection)
{
    sky_mcp_session_free(&connection->session);
    sky_buf_free(&connection->outbox.bytes);
}
