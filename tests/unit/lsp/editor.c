#include "editor.h"

#include "lsp/uri.h"
#include "scene/components.h"

int editor_setup(void **state)
{
    editor *e = calloc(1, sizeof *e);
    sky_error err;
    if (!e || test_folder_setup(state) != 0 || !sky_project_open(&e->home, *state, &err))
        abort();
    e->folder = *state;
    e->server.desk = (sky_lsp_desk){&sky_core_components, &e->home};
    *state = e;
    return 0;
}

int editor_teardown(void **state)
{
    editor *e = *state;
    *state = e->folder;
    sky_lsp_end_study(&e->study);
    sky_lsp_server_free(&e->server);
    sky_project_close(&e->home);
    sky_arena_free(&e->arena);
    free(e);
    return test_folder_teardown(state);
}

sky_analysis *editor_analyze(editor *e, sky_str text)
{
    sky_lsp_end_study(&e->study);
    sky_arena_reset(&e->arena);
    sky_lsp_document *document = sky_lsp_open_document(&e->server.desk, sky_str_of("untitled:1"));
    assert(document);

    /* With no spare byte after it, so that the sanitizer sees a read past the end. */
    sky_buf_free(&document->text);
    document->text = (sky_buf){malloc(SKY_MAX(text.size, 1)), text.size};
    assert(document->text.data);
    memcpy(document->text.data, text.data, text.size);
    assert_true(sky_lsp_begin_study(&e->study, &e->server.desk, document, &e->arena));
    return e->study.analysis;
}

sky_analysis *editor_type(editor *e, const char *marked)
{
    e->cursor = strcspn(marked, "$");
    sky_buf text = {0};
    sky_buf_printf(&text, "%.*s%s", (int)e->cursor, marked, marked + e->cursor + (marked[e->cursor] == '$'));
    sky_analysis *analysis = editor_analyze(e, sky_buf_str(&text));
    sky_buf_free(&text);
    return analysis;
}

sky_buf editor_frame(editor *e, const char *message)
{
    sky_buf body = {0}, frame = {0};
    for (; *message; message++) {
        if (*message == '@')
            sky_buf_puts(&body, sky_uri_of_path(&e->arena, e->home.root));
        else
            sky_buf_put(&body, *message == '\'' ? '"' : *message);
    }
    sky_lsp_write_frame(&frame, sky_buf_str(&body));
    sky_buf_free(&body);
    return frame;
}

void editor_send(editor *e, const char *message)
{
    sky_buf frame = editor_frame(e, message);
    sky_lsp_feed(&e->server, sky_buf_str(&frame));
    sky_buf_free(&frame);
}

const sky_json *editor_receive(editor *e)
{
    sky_json *messages = sky_json_array(&e->arena);
    sky_lsp_framing framing = {0};
    sky_str output = sky_buf_str(&e->server.output), body;
    while (output.size > 0) {
        sky_error err;
        assert_int_equal(sky_lsp_read_frame(&framing, &output, &body), SKY_LSP_MESSAGE);
        assert_ok(sky_json_push(messages, sky_json_parse(&e->arena, body, &err)), &err);
    }
    sky_lsp_framing_free(&framing);
    sky_buf_clear(&e->server.output);
    return messages;
}
