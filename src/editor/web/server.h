/* The editor's web server, on loopback: the page's three files, and a WebSocket for each open page. */
#pragma once
#include "editor/web/channel.h"
#include "editor/web/guard.h"

enum { SKY_WEB_USUAL_PORT = 7447, SKY_WEB_ANY_PORT = -1, SKY_WEB_MOST_PAGES = 8 };

typedef struct sky_web_server sky_web_server;

/* A `port` of 0 is the usual one, or any when that is taken. NULL on failure. */
sky_web_server *sky_web_server_start(int port, sky_error *err);

/* Release the channels first. */
void sky_web_server_stop(sky_web_server *server);

/* The page's address, with the token in it. */
const char *sky_web_server_address(const sky_web_server *server);

/* An address that leads there once. Other users can read the command line that starts a browser. */
const char *sky_web_server_ticket(const sky_web_server *server);

/* Becomes readable when a page has come, gone or sent something. Hush it before looking. */
int sky_web_server_bell(const sky_web_server *server);
void sky_web_server_hush(sky_web_server *server);

/* The channel of a page that has come, to release; or NULL. */
sky_channel *sky_web_server_accept(sky_web_server *server);
