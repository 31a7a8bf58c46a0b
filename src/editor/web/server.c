#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "editor/web/shared.h"

/* civetweb would print these to standard error, and each is some client's doing. */
static int ignore_complaint(const struct mg_connection *connection, const char *message)
{
    (void)connection;
    (void)message;
    return 1;
}

/* There is no document_root, so civetweb serves no file and runs no CGI. Each WebSocket holds a thread. */
static bool listen_on(sky_web_server *server, int port)
{
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", SKY_MAX(port, 0));
    // clang-format off
    const char *options[] = {
        "listening_ports", address,
        "num_threads", "16",
        "tcp_nodelay", "1",
        "request_timeout_ms", "10000",
        "websocket_timeout_ms", "10000",
        "enable_websocket_ping_pong", "yes",
        NULL,
    };
    // clang-format on
    const struct mg_callbacks callbacks = {.begin_request = sky_web_route, .log_message = ignore_complaint};
    server->context = mg_start(&callbacks, server, options);
    return server->context;
}

static bool start(sky_web_server *server, int port, sky_error *err)
{
    if (server->bell < 0)
        return sky_fail(err, SKY_ERR_IO, "cannot start the editor's server: %s", strerror(errno));
    if (!sky_web_check_page(err) || !sky_secret_make(&server->token, err) ||
        !sky_secret_make(&server->ticket, err))
        return false;
    struct mg_server_port bound;
    const bool listens = (port == 0 && listen_on(server, SKY_WEB_USUAL_PORT)) || listen_on(server, port);
    if (!listens || mg_get_server_ports(server->context, 1, &bound) != 1) {
        sky_error_set(err, SKY_ERR_IO, "cannot listen on port %d of 127.0.0.1", SKY_MAX(port, 0));
        return sky_hint(err, "another program may have it; choose another port");
    }
    snprintf(server->address, sizeof server->address, "http://127.0.0.1:%hu/%s/", (unsigned short)bound.port,
             server->token.text);
    snprintf(server->ticket_address, sizeof server->ticket_address, "http://127.0.0.1:%hu/%s",
             (unsigned short)bound.port, server->ticket.text);
    sky_web_serve_sockets(server);
    return true;
}

sky_web_server *sky_web_server_start(int port, sky_error *err)
{
    sky_web_server *server = malloc(sizeof *server);
    if (server)
        *server = (sky_web_server){.bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                                   .lock = PTHREAD_MUTEX_INITIALIZER};
    if (server ? start(server, port, err) : sky_fail_memory(err))
        return server;
    sky_web_server_stop(server);
    return NULL;
}

/* civetweb sends nothing once it is told to stop, and a page is still owed its last answers. */
static void let_pages_leave(sky_web_server *server)
{
    enum { PATIENCE_MS = 2000, NAP_MS = 5 };
    for (int waited = 0; server->page_count > 0 && waited < PATIENCE_MS; waited += NAP_MS)
        usleep(NAP_MS * 1000);
}

void sky_web_server_stop(sky_web_server *server)
{
    if (!server)
        return;
    let_pages_leave(server);
    if (server->context)
        mg_stop(server->context);
    for (sky_channel *channel; (channel = sky_web_server_accept(server));)
        sky_channel_release(channel);
    if (server->bell >= 0)
        close(server->bell);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

const char *sky_web_server_address(const sky_web_server *server)
{
    return server->address;
}

const char *sky_web_server_ticket(const sky_web_server *server)
{
    return server->ticket_address;
}

int sky_web_server_bell(const sky_web_server *server)
{
    return server->bell;
}

void sky_web_server_hush(sky_web_server *server)
{
    eventfd_read(server->bell, &(eventfd_t){0});
}

sky_channel *sky_web_server_accept(sky_web_server *server)
{
    pthread_mutex_lock(&server->lock);
    sky_channel *channel = server->arrival_count ? server->arrivals[--server->arrival_count] : NULL;
    pthread_mutex_unlock(&server->lock);
    return channel;
}
