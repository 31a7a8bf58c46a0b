#include "mcp/outbox.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { KEPT_CAPACITY = 64 * 1024 };

/* A pipe's mode is shared with other processes, so it is not ours to change. One that polls as writable takes
 * PIPE_BUF bytes at once. */
static ssize_t write_some(int output, const char *bytes, size_t size)
{
    ssize_t sent = send(output, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != ENOTSOCK)
        return sent;
    errno = EAGAIN;
    if (poll(&(struct pollfd){output, POLLOUT, 0}, 1, 0) <= 0)
        return -1;
    return write(output, bytes, SKY_MIN(size, PIPE_BUF));
}

/* The rest moves only when it is the smaller part, which keeps the cost linear. */
static void drop_sent(sky_mcp_outbox *outbox)
{
    sky_buf *bytes = &outbox->bytes;
    size_t rest = sky_mcp_outbox_size(outbox);
    if (outbox->sent == 0 || rest > outbox->sent)
        return;
    memmove(bytes->data, bytes->data + outbox->sent, rest);
    sky_buf_truncate(bytes, rest);
    outbox->sent = 0;
    if (rest == 0 && bytes->capacity > KEPT_CAPACITY)
        sky_buf_free(bytes);
}

bool sky_mcp_outbox_flush(sky_mcp_outbox *outbox, int output)
{
    while (sky_mcp_outbox_size(outbox) > 0) {
        ssize_t sent = write_some(output, outbox->bytes.data + outbox->sent, sky_mcp_outbox_size(outbox));
        if (sent >= 0)
            outbox->sent += (size_t)sent;
        else if (errno == EAGAIN)
            break;
        else if (errno != EINTR)
            return false;
    }
    drop_sent(outbox);
    return true;
}
