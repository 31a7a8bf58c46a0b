/* A server of the Language Server Protocol for one editor: bytes go in, and bytes come out. */
#pragma once
#include "lsp/answers.h"
#include "lsp/framing.h"

typedef enum sky_lsp_phase { SKY_LSP_STARTING, SKY_LSP_SERVING, SKY_LSP_SHUT_DOWN } sky_lsp_phase;

/* Set the desk's `components` and `home`, and leave the rest zero. */
typedef struct sky_lsp_server {
    sky_lsp_desk desk;
    sky_lsp_client client;
    sky_lsp_phase phase;
    bool has_exited; /* it reads no more */
    sky_lsp_framing framing;
    sky_buf output; /* for the transport to send and clear; once it has failed, the stream is broken */
} sky_lsp_server;

void sky_lsp_feed(sky_lsp_server *server, sky_str bytes);
void sky_lsp_server_free(sky_lsp_server *server);

/* Serves on two file descriptors until the editor says `exit` or goes away. As the protocol has it, an `exit`
 * before `shutdown` is a failure. */
bool sky_lsp_serve(sky_lsp_server *server, int input, int output, sky_error *err);
