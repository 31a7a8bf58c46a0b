/* What the server's files have in common. Several threads use it. */
#pragma once
#include <civetweb.h>
#include <stdatomic.h>

#include "editor/web/server.h"

struct sky_web_server {
    struct mg_context *context;
    sky_secret token, ticket;
    char address[64], ticket_address[64];
    int bell;
    atomic_bool ticket_is_used;
    atomic_int page_count;

    pthread_mutex_t lock; /* of what follows */
    sky_channel *arrivals[SKY_WEB_MOST_PAGES];
    size_t arrival_count;
};

/* Answers a request with its status, or gives 0 to let it go on and become a WebSocket. routes.c */
int sky_web_route(struct mg_connection *connection);

/* Takes on those WebSockets. sockets.c */
void sky_web_serve_sockets(sky_web_server *server);

/* Fails with unsupported in a build that has no page. routes.c */
bool sky_web_check_page(sky_error *err);
