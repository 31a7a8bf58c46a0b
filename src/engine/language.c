/* The language server, on an engine's types and project. */
#include <skywalker/language.h>

#include "engine/engine.h"
#include "lsp/server.h"

const SkyReply *sky_serve_lsp(SkyEngine *engine, int input, int output)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_lsp_server server = {.desk = {engine->workspace->components, &engine->workspace->project}};
    sky_error err;
    bool ok = sky_lsp_serve(&server, input, output, &err);
    sky_lsp_server_free(&server);
    return ok ? sky_reply_of_text("") : sky_reply_of_error(&err);
}
