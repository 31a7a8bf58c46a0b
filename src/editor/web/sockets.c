/* A page's WebSocket. One of civetweb's threads reads it into a channel, and one of ours writes to it. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>

#include "editor/web/shared.h"

enum { OPCODE_BITS = 0x0f, LAST_FRAGMENT = 0x80 };

typedef struct socket_end {
    struct mg_connection *connection;
    sky_channel *channel;
    pthread_t writer;
    sky_buf fragments;
} socket_end;

static void *write_letters(void *context)
{
    const socket_end *end = context;
    bool ok = true;
    for (sky_letter *letter; ok && (letter = sky_channel_await_for_page(end->channel)); free(letter))
        ok = mg_websocket_write(end->connection,
                                letter->is_binary ? MG_WEBSOCKET_OPCODE_BINARY : MG_WEBSOCKET_OPCODE_TEXT,
                                letter->bytes, letter->size) > 0;
    sky_channel_close(end->channel);
    if (ok)
        mg_websocket_write(end->connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
    return NULL;
}

static bool announce(sky_web_server *server, sky_channel *channel)
{
    pthread_mutex_lock(&server->lock);
    const bool has_room = server->arrival_count < SKY_COUNT(server->arrivals);
    if (has_room)
        server->arrivals[server->arrival_count++] = channel;
    pthread_mutex_unlock(&server->lock);
    eventfd_write(server->bell, 1);
    return has_room;
}

static socket_end *create_end(struct mg_connection *connection, sky_web_server *server)
{
    socket_end *end = calloc(1, sizeof *end);
    sky_channel *channel = end ? sky_channel_create() : NULL;
    if (!channel) {
        free(end);
        return NULL;
    }
    *end = (socket_end){connection, channel};
    const bool writes = pthread_create(&end->writer, NULL, write_letters, end) == 0;
    if (!writes || !announce(server, channel))
        sky_channel_release(channel); /* on behalf of the engine, which will never see it */
    if (writes)
        return end;
    sky_channel_release(channel);
    free(end);
    return NULL;
}

static void open_socket(struct mg_connection *connection, void *context)
{
    static const char too_many[] = "\x03\xf5Too many pages have this editor open."; /* 1013: try later */
    sky_web_server *server = context;
    socket_end *end = ++server->page_count <= SKY_WEB_MOST_PAGES ? create_end(connection, server) : NULL;
    mg_set_user_connection_data(connection, end);
    if (end)
        return;
    server->page_count--;
    mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, too_many, strlen(too_many));
}

/* False to hang up. */
// NOLINTNEXTLINE(readability-non-const-parameter): civetweb chooses the signature
static int read_frame(struct mg_connection *connection, int bits, char *data, size_t size, void *context)
{
    const sky_web_server *server = context;
    socket_end *end = mg_get_user_connection_data(connection);
    const int opcode = bits & OPCODE_BITS;
    if (!end || (opcode != MG_WEBSOCKET_OPCODE_TEXT && opcode != MG_WEBSOCKET_OPCODE_CONTINUATION))
        return false;
    sky_buf_append(&end->fragments, (sky_str){data, size});
    if (end->fragments.failed || end->fragments.size > SKY_CHANNEL_CAPACITY)
        return false;
    if (bits & LAST_FRAGMENT) {
        sky_channel_send(end->channel, SKY_TO_ENGINE, sky_buf_str(&end->fragments), false);
        sky_buf_free(&end->fragments);
        eventfd_write(server->bell, 1);
    }
    return !sky_channel_is_closed(end->channel);
}

static void close_socket(const struct mg_connection *connection, void *context)
{
    sky_web_server *server = context;
    socket_end *end = mg_get_user_connection_data(connection);
    if (!end)
        return;
    sky_channel_close(end->channel);
    eventfd_write(server->bell, 1);
    pthread_join(end->writer, NULL);
    sky_channel_release(end->channel);
    sky_buf_free(&end->fragments);
    free(end);
    server->page_count--;
}

void sky_web_serve_sockets(sky_web_server *server)
{
    char path[sizeof(sky_secret) + sizeof "//socket"];
    snprintf(path, sizeof path, "/%s/socket", server->token.text);
    mg_set_websocket_handler(server->context, path, NULL, open_socket, read_frame, close_socket, server);
}
