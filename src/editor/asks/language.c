/* The page's own language server. The params are one of its messages, and the result has what it says to
 * that. */
#include "editor/asks/ask.h"

static void feed(sky_lsp_server *server, const sky_json *message)
{
    sky_buf body = {0}, frame = {0};
    sky_json_write(&body, message);
    sky_lsp_write_frame(&frame, sky_buf_str(&body));
    if (body.failed || frame.failed)
        server->output.failed = true;
    else
        sky_lsp_feed(server, sky_buf_str(&frame));
    sky_buf_free(&body);
    sky_buf_free(&frame);
}

bool sky_ask_language(sky_ask *ask, sky_error *err)
{
    sky_lsp_server *server = &ask->page->language;
    feed(server, ask->params);
    bool ok = !server->output.failed || sky_fail_memory(err);

    sky_json *messages = sky_json_add(ask->result, "messages", sky_json_array(ask->arena));
    sky_lsp_framing framing = {0};
    sky_str output = sky_buf_str(&server->output), body;
    while (ok && sky_lsp_read_frame(&framing, &output, &body) == SKY_LSP_MESSAGE) {
        sky_json *message = sky_json_parse(ask->arena, body, err);
        ok = message;
        sky_json_push(messages, message);
    }
    sky_lsp_framing_free(&framing);
    sky_buf_clear(&server->output);
    return ok;
}
