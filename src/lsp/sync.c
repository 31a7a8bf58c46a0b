/* Keeping up with the editor's documents, and the editor with their diagnostics. */
#include "base/hash.h"
#include "lsp/message.h"

static const sky_json *about_document(const sky_lsp_message *message, const char *key)
{
    return sky_json_get(sky_json_get(message->params, "textDocument"), key);
}

sky_lsp_document *sky_lsp_document_of(sky_lsp_message *message)
{
    sky_str uri = sky_json_str(about_document(message, "uri"));
    sky_lsp_document *document = sky_lsp_find_document(&message->server->desk, uri);
    if (!document)
        sky_lsp_refuse(message, SKY_LSP_INVALID_PARAMS, "textDocument.uri names no open document");
    return document;
}

/* Diagnostics */

static void send_diagnostics(sky_lsp_server *server, sky_arena *arena, const sky_lsp_document *document,
                             sky_json *diagnostics)
{
    sky_json *params = sky_json_object(arena);
    sky_json_add(params, "uri", sky_json_string(arena, document->uri));
    sky_json_add(params, "version", sky_json_number(arena, document->version));
    sky_json_add(params, "diagnostics", diagnostics);
    sky_lsp_send(server, arena, NULL, "textDocument/publishDiagnostics", params);
}

static uint64_t hash_of(sky_arena *arena, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write(&text, json);
    uint64_t hash = sky_hash_text(sky_buf_str(&text));
    arena->failed |= text.failed;
    sky_buf_free(&text);
    return hash;
}

/* Without memory the document stays stale, and gets another try after the next input. */
static void publish(sky_lsp_server *server, sky_lsp_document *document)
{
    sky_arena arena = {0};
    sky_lsp_study study;
    sky_json *diagnostics = NULL;
    if (sky_lsp_begin_study(&study, &server->desk, document, &arena))
        diagnostics = sky_lsp_diagnostics(&(sky_lsp_question){&study, document->uri});
    uint64_t hash = hash_of(&arena, diagnostics);
    if (hash != document->published)
        send_diagnostics(server, &arena, document, diagnostics);
    document->published = arena.failed ? 0 : hash;
    document->is_stale = arena.failed;
    sky_lsp_end_study(&study);
    sky_arena_free(&arena);
}

void sky_lsp_refresh(sky_lsp_server *server)
{
    SKY_EACH(document, server->desk.documents) {
        if (document->is_stale)
            publish(server, document);
    }
}

sky_json *sky_lsp_files_changed(sky_lsp_message *message)
{
    SKY_EACH(document, message->server->desk.documents)
        document->is_stale |=
            sky_str_find(sky_buf_str(&document->text), sky_str_of("use"), 0) != SKY_NOT_FOUND;
    return NULL;
}

/* Text */

static void finish_change(sky_lsp_message *message, sky_lsp_document *document)
{
    const sky_json *version = about_document(message, "version");
    document->version = sky_json_is(version, SKY_JSON_NUMBER) ? version->number : document->version + 1;
    document->published = 0; /* each version gets its answer */
    sky_lsp_files_changed(message);
    publish(message->server, document);
}

/* We ask for whole texts, which mend whatever went wrong before them, but take a range too. */
static bool apply_change(sky_lsp_message *message, sky_lsp_document *document, const sky_json *change)
{
    const sky_json *text = sky_json_get(change, "text"), *range = sky_json_get(change, "range");
    sky_str old = sky_buf_str(&document->text);
    size_t start = 0, end = old.size;
    bool valid = sky_json_is(text, SKY_JSON_STRING);
    if (sky_json_is(range, SKY_JSON_OBJECT)) {
        sky_arena scratch = {0};
        sky_lines lines = sky_lines_of(&scratch, old);
        valid &= sky_lsp_read_position(&lines, sky_json_get(range, "start"), &start) &&
                 sky_lsp_read_position(&lines, sky_json_get(range, "end"), &end) && start <= end;
        message->arena.failed |= scratch.failed;
        sky_arena_free(&scratch);
    }
    if (!valid) {
        sky_lsp_refuse(message, SKY_LSP_INVALID_PARAMS, "a change needs a text, and a sound range or none");
        return false;
    }

    sky_buf changed = {0};
    sky_buf_append(&changed, sky_str_slice(old, 0, start));
    sky_buf_append(&changed, sky_json_str(text));
    sky_buf_append(&changed, sky_str_slice(old, end, old.size));
    message->arena.failed |= changed.failed;
    sky_buf_free(message->arena.failed ? &changed : &document->text);
    if (!message->arena.failed)
        document->text = changed;
    return !message->arena.failed;
}

sky_json *sky_lsp_did_open(sky_lsp_message *message)
{
    const sky_json *uri = about_document(message, "uri");
    if (!sky_json_is(uri, SKY_JSON_STRING) || !sky_json_is(about_document(message, "text"), SKY_JSON_STRING))
        return sky_lsp_refuse(message, SKY_LSP_INVALID_PARAMS, "textDocument needs a uri and a text");
    sky_lsp_document *document = sky_lsp_open_document(&message->server->desk, sky_json_str(uri));
    message->arena.failed |= !document;
    if (document && apply_change(message, document, sky_json_get(message->params, "textDocument")))
        finish_change(message, document);
    return NULL;
}

sky_json *sky_lsp_did_change(sky_lsp_message *message)
{
    sky_lsp_document *document = sky_lsp_document_of(message);
    if (!document)
        return NULL;
    const sky_json *change = sky_json_first(sky_json_get(message->params, "contentChanges"));
    while (change && apply_change(message, document, change))
        change = change->next;
    finish_change(message, document);
    return NULL;
}

sky_json *sky_lsp_did_close(sky_lsp_message *message)
{
    sky_lsp_document *document = sky_lsp_document_of(message);
    if (!document)
        return NULL;
    send_diagnostics(message->server, &message->arena, document, sky_json_array(&message->arena));
    sky_lsp_close_document(&message->server->desk, document);
    return sky_lsp_files_changed(message);
}
