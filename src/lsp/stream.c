/* The server on a pair of file descriptors. */
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "lsp/server.h"

enum { READ_SIZE = 64 * 1024 };

/* After a read or a write that failed. An editor may hand over descriptors that do not block. */
static bool can_retry(int file, short event)
{
    if (errno == EAGAIN)
        return poll(&(struct pollfd){file, event}, 1, -1) >= 0 || errno == EINTR;
    return errno == EINTR;
}

static bool send_output(sky_buf *pending, int output)
{
    for (size_t sent = 0; sent < pending->size;) {
        ssize_t size = write(output, pending->data + sent, pending->size - sent);
        if (size < 0 && !can_retry(output, POLLOUT))
            return false;
        sent += size > 0 ? (size_t)size : 0;
    }
    sky_buf_clear(pending);
    return true;
}

/* That the editor has gone is no failure. */
static bool end_after_error(sky_error *err)
{
    return errno == EPIPE || errno == ECONNRESET ||
           sky_fail(err, SKY_ERR_IO, "the connection to the editor failed: %s", strerror(errno));
}

bool sky_lsp_serve(sky_lsp_server *server, int input, int output, sky_error *err)
{
    char bytes[READ_SIZE];
    while (!server->has_exited) {
        ssize_t size = read(input, bytes, sizeof bytes);
        if (size == 0)
            return true;
        if (size < 0 && !can_retry(input, POLLIN))
            return end_after_error(err);
        sky_lsp_feed(server, (sky_str){bytes, size > 0 ? (size_t)size : 0});
        if (server->output.failed)
            return sky_fail_memory(err);
        if (!send_output(&server->output, output))
            return end_after_error(err);
    }
    return server->phase == SKY_LSP_SHUT_DOWN ||
           sky_fail(err, SKY_ERR_INVALID_STATE, "the editor said exit without shutdown");
}
