#include "mcp/session.h"

static const char no_memory[] = "\"error\":{\"code\":-32603,\"message\":\"out of memory\"}}";

static const sky_json *valid_id(const sky_json *message)
{
    const sky_json *id = sky_json_get(message, "id");
    return sky_json_is(id, SKY_JSON_STRING) || sky_json_is(id, SKY_JSON_NUMBER) ? id : NULL;
}

static bool is_notification(const sky_json *message)
{
    return sky_json_is(sky_json_get(message, "method"), SKY_JSON_STRING) && !sky_json_get(message, "id");
}

/* Answering an answer, even with an error, could go back and forth for ever. */
static bool is_response(const sky_json *message)
{
    return !sky_json_get(message, "method") &&
           (sky_json_get(message, "result") || sky_json_get(message, "error"));
}

static sky_json *run_request(sky_mcp_request *request, const sky_json *message)
{
    const sky_json *version = sky_json_get(message, "jsonrpc");
    const sky_json *method = sky_json_get(message, "method");
    const sky_json *params = sky_json_get(message, "params");
    if (!sky_json_is(method, SKY_JSON_STRING) || !valid_id(message))
        return sky_mcp_refuse(
            request, SKY_RPC_INVALID_REQUEST,
            "a request is an object with a string \"method\" and a string or number \"id\"");
    if (version && !sky_str_is(sky_json_str(version), "2.0"))
        return sky_mcp_refuse(request, SKY_RPC_INVALID_REQUEST, "\"jsonrpc\" must be \"2.0\"");
    if (sky_json_is(params, SKY_JSON_OBJECT))
        request->params = params;
    else if (params && params->kind != SKY_JSON_NULL)
        return sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS, "\"params\" must be an object");
    return sky_mcp_run_method(request, sky_json_str(method));
}

static sky_json *refuse_line(sky_mcp_request *request, const sky_error *problem)
{
    switch (problem->code) {
    case SKY_ERR_OUT_OF_MEMORY:
        return NULL;
    case SKY_ERR_LIMIT_EXCEEDED:
        return sky_mcp_refuse(request, SKY_RPC_INVALID_REQUEST, "limit_exceeded: %s", problem->message);
    default:
        return sky_mcp_refuse(request, SKY_RPC_PARSE_ERROR, "column %u: %s", problem->column,
                              problem->message);
    }
}

static void begin_response(sky_buf *out, const char *separator, const sky_json *id)
{
    sky_buf_printf(out, "%s{\"jsonrpc\":\"2.0\",\"id\":", separator);
    sky_json_write(out, id);
    sky_buf_put(out, ',');
}

static bool has_room_to_end_line(sky_buf *out)
{
    size_t size = out->size;
    sky_buf_extend(out, strlen("]\n"));
    sky_buf_truncate(out, size);
    return !out->failed;
}

/* Short of memory, a client still gets an answer to its id, and not half of one. */
static void write_response(sky_buf *out, const char *separator, const sky_json *id,
                           const sky_mcp_request *request, const sky_json *result)
{
    size_t start = out->size;
    if ((result || request->error) && !request->arena.failed) {
        begin_response(out, separator, id);
        sky_buf_puts(out, result ? "\"result\":" : "\"error\":");
        sky_json_write(out, result ? result : request->error);
        sky_buf_put(out, '}');
        if (has_room_to_end_line(out))
            return;
        out->failed = false;
        sky_buf_truncate(out, start);
    }
    begin_response(out, separator, id);
    sky_buf_puts(out, no_memory);
}

static bool is_batch(const sky_mcp_line *line)
{
    return sky_json_is(line->json, SKY_JSON_ARRAY) && line->json->first;
}

/* Steps run one at a time, so that each advances the play by exactly its own ticks. */
static sky_step *resume_step(sky_mcp_session *session)
{
    const sky_mcp_session *stepping = session->server->stepping;
    session->step.must_wait = stepping && stepping != session;
    session->step.can_idle = session->shares_server;
    session->step.unfinished = false;
    return &session->step;
}

static void end_step(sky_mcp_session *session)
{
    if (session->server->stepping == session)
        session->server->stepping = NULL;
    sky_step_reset(&session->step);
}

/* False when the request is a step that has more slices to run. */
static bool answer_request(sky_mcp_session *session, const sky_mcp_line *line, sky_buf *out)
{
    const sky_json *message = session->message;
    sky_mcp_request request = {session->server, &session->client, .step = resume_step(session)};
    sky_json *result = line->json ? run_request(&request, message) : refuse_line(&request, &line->problem);
    if (!session->step.unfinished) {
        const char *separator = !is_batch(line) ? "" : session->batch_is_open ? "," : "[";
        write_response(out, separator, valid_id(message), &request, result);
        session->batch_is_open = is_batch(line);
        if (!is_batch(line))
            sky_buf_put(out, '\n');
    } else if (!session->step.must_wait) {
        session->server->stepping = session->step.idle_until > 0 ? NULL : session;
    }
    sky_mcp_request_free(&request);
    return !session->step.unfinished;
}

/* A request that has been cancelled looks like a notification, even when it is a step under way. */
static bool handle_message(sky_mcp_session *session, const sky_mcp_line *line, sky_buf *out)
{
    const sky_json *message = session->message;
    if (!is_notification(message))
        return is_response(message) || answer_request(session, line, out);
    if (sky_str_is(sky_json_str(sky_json_get(message, "method")), SKY_MCP_CONFIGURE))
        sky_mcp_configure(&session->client, sky_json_get(message, "params"));
    return true;
}

double sky_mcp_session_idle_seconds(const sky_mcp_session *session)
{
    if (!session->message || is_notification(session->message))
        return 0;
    return sky_step_idle_seconds(session->server->workspace, &session->step);
}

void sky_mcp_session_answer(sky_mcp_session *session, sky_buf *out)
{
    assert(sky_mcp_session_has_work(session));
    const sky_mcp_line *line = session->inbox.first;
    if (!line) {
        session->inbox.lost--;
        begin_response(out, "", NULL);
        sky_buf_printf(out, "%s\n", no_memory);
        return;
    }

    if (!session->message)
        session->message = sky_mcp_first_message(line);
    if (!handle_message(session, line, out))
        return;
    end_step(session);
    session->message = is_batch(line) ? session->message->next : NULL;
    if (session->message)
        return;

    if (session->batch_is_open)
        sky_buf_puts(out, "]\n");
    session->batch_is_open = false;
    sky_mcp_inbox_pop(&session->inbox);
}

void sky_mcp_session_free(sky_mcp_session *session)
{
    end_step(session);
    sky_mcp_inbox_free(&session->inbox);
}
