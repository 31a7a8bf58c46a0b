/* JSON-RPC: from a message to its method, and from the result to the answer. */
#include "base/utf8.h"
#include "lsp/message.h"

/* A row has a method, or else an answer about a document. */
typedef struct route_row {
    const char *name;
    sky_lsp_method *method;
    sky_lsp_answer *answer;
    bool has_position;
} route_row;

static const route_row requests[] = {
    {"initialize", sky_lsp_initialize},
    {"shutdown", sky_lsp_shutdown},
    {"textDocument/completion", .answer = sky_lsp_completion, .has_position = true},
    {"textDocument/hover", .answer = sky_lsp_hover, .has_position = true},
    {"textDocument/signatureHelp", .answer = sky_lsp_signature_help, .has_position = true},
    {"textDocument/definition", .answer = sky_lsp_definition, .has_position = true},
    {"textDocument/documentSymbol", .answer = sky_lsp_symbols},
    {"textDocument/formatting", .answer = sky_lsp_formatting},
    {0},
};

static const route_row notifications[] = {
    {"initialized", sky_lsp_initialized},
    {"textDocument/didOpen", sky_lsp_did_open},
    {"textDocument/didChange", sky_lsp_did_change},
    {"textDocument/didClose", sky_lsp_did_close},
    {"textDocument/didSave", sky_lsp_files_changed},
    {"workspace/didChangeWatchedFiles", sky_lsp_files_changed},
    {"workspace/didChangeWorkspaceFolders", sky_lsp_change_folders},
    {0},
};

static const route_row *find_route(const route_row *routes, sky_str name)
{
    while (routes->name && !sky_str_is(name, routes->name))
        routes++;
    return routes->name ? routes : NULL;
}

/* Sending */

static sky_json *new_envelope(sky_arena *arena)
{
    sky_json *envelope = sky_json_object(arena);
    sky_json_add(envelope, "jsonrpc", sky_json_text(arena, "2.0"));
    return envelope;
}

static void send_envelope(sky_lsp_server *server, sky_arena *arena, const sky_json *envelope)
{
    sky_buf body = {0};
    sky_json_write(&body, envelope);
    arena->failed |= body.failed;
    if (!arena->failed)
        sky_lsp_write_frame(&server->output, sky_buf_str(&body));
    sky_buf_free(&body);
}

void sky_lsp_send(sky_lsp_server *server, sky_arena *arena, const char *id, const char *method,
                  sky_json *params)
{
    sky_json *envelope = new_envelope(arena);
    if (id)
        sky_json_add(envelope, "id", sky_json_text(arena, id));
    sky_json_add(envelope, "method", sky_json_text(arena, method));
    sky_json_add(envelope, "params", params);
    send_envelope(server, arena, envelope);
}

static sky_json *new_response(sky_arena *arena, const sky_json *id)
{
    sky_json *response = new_envelope(arena);
    sky_json_add(response, "id", id ? sky_json_copy(arena, id) : sky_json_null(arena));
    return response;
}

/* In memory of its own, since the message's may have run out. An editor left without an answer would wait. */
static void send_error(sky_lsp_server *server, const sky_json *id, sky_lsp_code code, const char *reason)
{
    sky_arena arena = {0};
    sky_json *response = new_response(&arena, id),
             *error = sky_json_add(response, "error", sky_json_object(&arena));
    sky_json_add(error, "code", sky_json_number(&arena, code));
    sky_json_add(error, "message", sky_json_text(&arena, reason));
    send_envelope(server, &arena, response);
    server->output.failed |= arena.failed;
    sky_arena_free(&arena);
}

/* A notification has no answer to carry its failure, so that goes to the editor's log. */
static void send_to_log(sky_lsp_server *server, const char *method, const char *reason)
{
    enum { LOG_ERROR = 1 };
    sky_arena arena = {0};
    sky_json *params = sky_json_object(&arena);
    sky_json_add(params, "type", sky_json_uint(&arena, LOG_ERROR));
    sky_json_add(params, "message",
                 sky_json_text(&arena, sky_arena_printf(&arena, "%s: %s", method, reason)));
    sky_lsp_send(server, &arena, NULL, "window/logMessage", params);
    sky_arena_free(&arena);
}

/* Receiving */

sky_json *sky_lsp_refuse(sky_lsp_message *message, sky_lsp_code code, const char *reason)
{
    message->refusal = code;
    message->reason = reason;
    return NULL;
}

static bool went_wrong(sky_lsp_message *message)
{
    if (message->arena.failed)
        sky_lsp_refuse(message, SKY_LSP_INTERNAL_ERROR, "out of memory");
    return message->refusal != 0;
}

static sky_json *ask_about_document(sky_lsp_message *message, const route_row *route)
{
    const sky_lsp_document *document = sky_lsp_document_of(message);
    if (!document)
        return NULL;
    sky_lsp_study study;
    sky_lsp_question question = {&study, document->uri, .client = message->server->client};
    sky_json *result = NULL;
    bool ready = sky_lsp_begin_study(&study, &message->server->desk, document, &message->arena);
    if (route->has_position &&
        !sky_lsp_read_position(&study.lines, sky_json_get(message->params, "position"), &question.offset))
        sky_lsp_refuse(message, SKY_LSP_INVALID_PARAMS, "position needs a line and a character, from 0");
    else if (ready)
        result = route->answer(&question);
    sky_lsp_end_study(&study);
    return result;
}

static sky_json *run_request(sky_lsp_message *message, sky_str name)
{
    sky_lsp_phase phase = message->server->phase;
    const route_row *route = find_route(requests, name);
    bool initializes = route && route->method == sky_lsp_initialize;
    if (phase == SKY_LSP_SHUT_DOWN)
        return sky_lsp_refuse(message, SKY_LSP_INVALID_REQUEST, "only exit may follow shutdown");
    if (phase == SKY_LSP_STARTING && !initializes)
        return sky_lsp_refuse(message, SKY_LSP_NOT_INITIALIZED, "initialize comes first");
    if (phase == SKY_LSP_SERVING && initializes)
        return sky_lsp_refuse(message, SKY_LSP_INVALID_REQUEST, "the server is initialized already");
    if (!route)
        return sky_lsp_refuse(message, SKY_LSP_UNKNOWN_METHOD,
                              sky_arena_printf(&message->arena, "there is no method \"%.*s\"",
                                               SKY_STR_ARG(sky_utf8_truncate(name, 100))));
    return route->method ? route->method(message) : ask_about_document(message, route);
}

static void answer_request(sky_lsp_message *message, sky_str name, const sky_json *id)
{
    sky_arena *arena = &message->arena;
    sky_json *result = run_request(message, name), *response = new_response(arena, id);
    sky_json_add(response, "result", result ? result : sky_json_null(arena));
    if (!went_wrong(message))
        send_envelope(message->server, arena, response);
    if (went_wrong(message))
        send_error(message->server, id, message->refusal, message->reason);
}

static void take_notice(sky_lsp_message *message, sky_str name)
{
    sky_lsp_server *server = message->server;
    const route_row *route = server->phase == SKY_LSP_SERVING ? find_route(notifications, name) : NULL;
    server->has_exited = sky_str_is(name, "exit");
    if (!route)
        return;
    route->method(message);
    if (went_wrong(message))
        send_to_log(server, route->name, message->reason);
}

static void dispatch(sky_lsp_message *message, const sky_json *json)
{
    const sky_json *id = sky_json_get(json, "id"), *method = sky_json_get(json, "method");
    bool has_sound_id = sky_json_is(id, SKY_JSON_NUMBER) || sky_json_is(id, SKY_JSON_STRING);
    message->params = sky_json_get(json, "params");
    if (!method && (sky_json_get(json, "result") || sky_json_get(json, "error")))
        return; /* a response, and we wait for none */
    if (!sky_json_is(method, SKY_JSON_STRING) || (id && !has_sound_id))
        send_error(message->server, has_sound_id ? id : NULL, SKY_LSP_INVALID_REQUEST,
                   "a message is an object with a method, and its id is a number or a string");
    else if (id)
        answer_request(message, sky_json_str(method), id);
    else
        take_notice(message, sky_json_str(method));
}

static void receive(sky_lsp_server *server, sky_str body)
{
    sky_lsp_message message = {server};
    sky_error err;
    const sky_json *json = sky_json_parse(&message.arena, body, &err);
    if (json)
        dispatch(&message, json);
    else
        send_error(server, NULL, SKY_LSP_PARSE_ERROR, err.message);
    sky_arena_free(&message.arena);
}

void sky_lsp_feed(sky_lsp_server *server, sky_str bytes)
{
    while (bytes.size > 0 && !server->has_exited) {
        sky_str body;
        sky_lsp_frame frame = sky_lsp_read_frame(&server->framing, &bytes, &body);
        if (frame == SKY_LSP_MESSAGE)
            receive(server, body);
        else if (frame == SKY_LSP_NO_LENGTH)
            send_error(server, NULL, SKY_LSP_PARSE_ERROR, "a message needs a Content-Length header");
        else if (frame == SKY_LSP_TOO_LONG)
            send_error(server, NULL, SKY_LSP_INVALID_REQUEST,
                       "the message is too long for the limit of 64 MiB, or for the memory");
    }
    if (server->phase == SKY_LSP_SERVING && !server->has_exited)
        sky_lsp_refresh(server);
}

void sky_lsp_server_free(sky_lsp_server *server)
{
    sky_lsp_desk_free(&server->desk);
    sky_lsp_framing_free(&server->framing);
    sky_buf_free(&server->output);
}
