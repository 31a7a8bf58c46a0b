/* The transport for one client on a pair of file descriptors. It has no thread: a long call looks for a
 * cancellation between its ticks. */
#include <errno.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

#include "mcp/session.h"

enum { READ_SIZE = 16 * 1024, LOOK_INTERVAL_MS = 10, AT_ONCE = 0, FOR_EVER = -1 };

typedef struct mcp_connection {
    sky_mcp_session session;
    sky_buf answer;
    int input, output;
    bool input_ended;
    bool closed;       /* nothing more can be sent */
    int failure;       /* the errno that closed it, unless the client simply left */
    int64_t next_look; /* in milliseconds */
} mcp_connection;

static void fail(mcp_connection *connection, int error)
{
    if (error == EINTR || error == EAGAIN)
        return;
    connection->closed = true;
    connection->failure = error == EPIPE || error == ECONNRESET ? 0 : error;
}

static void read_some(mcp_connection *connection)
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

/* Reads once, if input comes in time, and tells whether it did. Notices when the output loses its reader. */
static bool receive(mcp_connection *connection, int timeout)
{
    bool wants_input = !connection->input_ended && !sky_mcp_inbox_is_full(&connection->session.inbox);
    struct pollfd ends[] = {{wants_input ? connection->input : -1, POLLIN, 0}, {connection->output, 0, 0}};
    if (poll(ends, SKY_COUNT(ends), timeout) < 0)
        fail(connection, errno);
    else if (ends[1].revents)
        fail(connection, ends[1].revents & POLLNVAL ? EBADF : EPIPE);
    else if (ends[0].revents)
        read_some(connection);
    return ends[0].revents && !connection->closed;
}

static void receive_all_waiting(mcp_connection *connection)
{
    while (receive(connection, AT_ONCE))
        continue;
}

static void send_all(mcp_connection *connection, sky_str bytes)
{
    while (bytes.size > 0 && !connection->closed) {
        ssize_t sent = write(connection->output, bytes.data, bytes.size);
        if (sent >= 0)
            bytes = sky_str_slice(bytes, (size_t)sent, bytes.size);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){connection->output, POLLOUT, 0}, 1, FOR_EVER);
        else
            fail(connection, errno);
    }
}

/* A tick can take less time than a system call, so the clock decides when to look at the input. The end of
 * the input cancels nothing: a script may pipe its requests in and then wait for the answers. */
static bool should_cancel(void *context)
{
    mcp_connection *connection = context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &clock);
    int64_t now = (int64_t)clock.tv_sec * 1000 + clock.tv_nsec / 1000000;
    if (now < connection->next_look)
        return false;
    connection->next_look = now + LOOK_INTERVAL_MS;
    receive_all_waiting(connection);
    return connection->closed || sky_mcp_session_is_cancelled(&connection->session);
}

static void answer_one(mcp_connection *connection)
{
    sky_buf *answer = &connection->answer;
    sky_buf_clear(answer);
    sky_mcp_session_answer(&connection->session, answer);
    send_all(connection, sky_buf_str(answer));
    /* Even without memory for this answer, the next one starts on a line of its own. */
    if (answer->failed)
        send_all(connection, sky_str_of("\n"));
}

static void converse(mcp_connection *connection)
{
    while (!connection->closed) {
        if (sky_mcp_session_has_work(&connection->session)) {
            receive_all_waiting(connection); /* the next request may have been cancelled by now */
            answer_one(connection);
        } else if (connection->input_ended) {
            return;
        } else {
            receive(connection, FOR_EVER);
        }
    }
}

bool sky_mcp_serve(sky_mcp_server *server, int input, int output, sky_error *err)
{
    if (input < 0 || output < 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a file descriptor cannot be negative");
    mcp_connection connection = {.session = {.server = server}, .input = input, .output = output};
    sky_workspace_hooks host_hooks = server->workspace->hooks;
    server->workspace->hooks = (sky_workspace_hooks){.should_cancel = should_cancel, .context = &connection};
    converse(&connection);
    server->workspace->hooks = host_hooks;
    sky_mcp_session_free(&connection.session);
    sky_buf_free(&connection.answer);

    if (connection.failure)
        return sky_fail(err, SKY_ERR_IO, "the connection to the client failed: %s",
                        strerror(connection.failure));
    return true;
}
