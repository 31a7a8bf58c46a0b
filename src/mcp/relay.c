/* Between a client on a pair of descriptors and a server on a socket. Each direction has its own buffer and
 * no write waits, so neither side can be stuck for the other. */
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "mcp/attach.h"
#include "mcp/outbox.h"

enum { READ_SIZE = 16 * 1024, MAX_HELD_BYTES = 16 << 20 };

/* A server answers in order, so this answer tells that it has answered all the rest, and has not died. */
#define LAST_ID "{\"jsonrpc\":\"2.0\",\"id\":\"skywalker/relay-ends\","
static const char last_request[] = "\n" LAST_ID "\"method\":\"ping\"}\n";

typedef struct mcp_relay {
    int server, input, output;
    sky_mcp_outbox to_server, to_client;
    sky_buf line; /* held until it is whole, so that a server that dies leaves no half of one */
    bool input_ended, all_answered, server_left, client_left;
} mcp_relay;

/* False at the end of the input, which any lasting failure counts as. `got` may be empty. */
static bool read_some(int descriptor, char bytes[READ_SIZE], sky_str *got)
{
    ssize_t size = read(descriptor, bytes, READ_SIZE);
    *got = (sky_str){bytes, (size_t)SKY_MAX(size, 0)};
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

static void hear_client(mcp_relay *relay)
{
    char bytes[READ_SIZE];
    sky_str got;
    relay->input_ended = !read_some(relay->input, bytes, &got);
    sky_buf_append(&relay->to_server.bytes, relay->input_ended ? sky_str_of(last_request) : got);
}

static void pass_line(mcp_relay *relay)
{
    sky_str line = sky_buf_str(&relay->line);
    if (relay->input_ended && sky_str_starts_with(line, sky_str_of(LAST_ID)))
        relay->all_answered = true;
    else
        sky_buf_append(&relay->to_client.bytes, line);
    sky_buf_clear(&relay->line);
}

static void hear_server(mcp_relay *relay)
{
    char bytes[READ_SIZE];
    sky_str got;
    relay->server_left = !read_some(relay->server, bytes, &got);
    while (got.size > 0) {
        const char *newline = memchr(got.data, '\n', got.size);
        size_t size = newline ? (size_t)(newline - got.data) + 1 : got.size;
        sky_buf_append(&relay->line, sky_str_slice(got, 0, size));
        got = sky_str_slice(got, size, got.size);
        if (newline && !relay->line.failed)
            pass_line(relay);
    }
}

static bool expects_answers(const mcp_relay *relay)
{
    return !relay->all_answered && !relay->server_left;
}

static void wait_and_read(mcp_relay *relay)
{
    size_t for_server = sky_mcp_outbox_size(&relay->to_server);
    size_t for_client = sky_mcp_outbox_size(&relay->to_client);
    bool hears_server = expects_answers(relay) && for_client < MAX_HELD_BYTES;
    bool hears_client = expects_answers(relay) && !relay->input_ended && for_server < MAX_HELD_BYTES;
    struct pollfd ends[] = {
        {hears_client ? relay->input : -1, POLLIN, 0},
        {hears_server ? relay->server : -1, for_server ? POLLIN | POLLOUT : POLLIN, 0},
        {relay->output, for_client ? POLLOUT : 0, 0},
    };
    if (poll(ends, SKY_COUNT(ends), -1) < 0)
        return;
    if (ends[0].revents)
        hear_client(relay);
    if (ends[1].revents & ~POLLOUT)
        hear_server(relay);
    relay->client_left = ends[2].revents & ~POLLOUT;
}

static bool run(mcp_relay *relay, sky_error *err)
{
    while (!relay->client_left && (expects_answers(relay) || sky_mcp_outbox_size(&relay->to_client) > 0)) {
        wait_and_read(relay);
        if (relay->to_server.bytes.failed || relay->to_client.bytes.failed || relay->line.failed)
            return sky_fail_memory(err);
        /* A server that takes nothing more may still have answers on their way. */
        (void)sky_mcp_outbox_flush(&relay->to_server, relay->server);
        relay->client_left |= !sky_mcp_outbox_flush(&relay->to_client, relay->output);
    }
    return !relay->server_left || sky_fail(err, SKY_ERR_IO, "the server went away");
}

bool sky_mcp_relay(int server, sky_mcp_options options, int input, int output, sky_error *err)
{
    mcp_relay relay = {server, input, output};
    if (options.structured || options.all_tools)
        sky_mcp_write_configuration(&relay.to_server.bytes, options, NULL);
    bool ok = run(&relay, err);
    sky_buf_free(&relay.to_server.bytes);
    sky_buf_free(&relay.to_client.bytes);
    sky_buf_free(&relay.line);
    return ok;
}
