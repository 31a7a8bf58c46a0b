#include "editor/weave/dialect.h"

#include "base/utf8.h"

enum { PATIENCE_SECONDS = 600, MOST_ANSWER_BYTES = 4 << 20, LONGEST_COMPLAINT = 300, SHORTEST_SECRET = 8 };

static const char old_limit[] = "max_tokens", new_limit[] = "max_completion_tokens";

static bool says(const sky_json *object, const char *key, const char *text)
{
    return sky_str_is(sky_json_str(sky_json_get(object, key)), text);
}

/* Asking */

sky_conversation sky_conversation_begin(const sky_weave_settings *settings, sky_arena *arena, sky_str system)
{
    bool is_openai_itself = settings->provider == SKY_PROVIDER_OPENAI && settings->is_official;
    return (sky_conversation){sky_json_str(sky_json_string(arena, system)), sky_json_array(arena),
                              is_openai_itself ? new_limit : old_limit};
}

static void add_turn(sky_json *turns, sky_arena *arena, const char *role, sky_str text)
{
    sky_json *turn = sky_json_push(turns, sky_json_object(arena));
    sky_json_add(turn, "role", sky_json_text(arena, role));
    sky_json_add(turn, "content", sky_json_string(arena, text));
}

/* Anthropic's API refuses an empty turn. */
void sky_conversation_add(sky_conversation *conversation, sky_arena *arena, const char *role, sky_str text)
{
    text = sky_str_trim(text);
    add_turn(conversation->turns, arena, role, text.size ? text : sky_str_of("(nothing)"));
}

bool sky_conversation_adapt(sky_conversation *conversation, const sky_weave_settings *settings,
                            const sky_complaint *complaint)
{
    if (settings->provider != SKY_PROVIDER_OPENAI || complaint->status != 400 ||
        conversation->limit_field != old_limit ||
        sky_str_find(complaint->message, sky_str_of(new_limit), 0) == SKY_NOT_FOUND)
        return false;
    conversation->limit_field = new_limit;
    return true;
}

static sky_json *request_json(const sky_weave_settings *settings, const sky_conversation *conversation,
                              sky_arena *arena)
{
    sky_json *json = sky_json_object(arena), *messages = sky_json_array(arena);
    sky_json_add(json, "model", sky_json_text(arena, settings->model));
    sky_json_add(json, conversation->limit_field, sky_json_uint(arena, settings->max_tokens));
    if (settings->provider == SKY_PROVIDER_ANTHROPIC)
        sky_json_add(json, "system", sky_json_string(arena, conversation->system));
    else
        add_turn(messages, arena, "system", conversation->system);
    SKY_JSON_EACH(turn, conversation->turns)
        sky_json_push(messages, sky_json_copy(arena, turn));
    sky_json_add(json, "messages", messages);
    return json;
}

sky_fetch *sky_dialect_send(const sky_weave_settings *settings, const sky_conversation *conversation,
                            sky_error *err)
{
    sky_arena arena = {0};
    sky_buf body = {0};
    sky_json_write(&body, request_json(settings, conversation, &arena));

    bool is_anthropic = settings->provider == SKY_PROVIDER_ANTHROPIC;
    const char *headers[4] = {"Content-Type: application/json"}, **next = headers + 1;
    if (is_anthropic)
        *next++ = "anthropic-version: 2023-06-01";
    if (*settings->key)
        *next = sky_arena_printf(&arena, "%s %s", is_anthropic ? "x-api-key:" : "Authorization: Bearer",
                                 settings->key);

    sky_fetch *fetch = NULL;
    if (arena.failed || body.failed)
        (void)sky_fail_memory(err);
    else
        fetch = sky_fetch_start(&(sky_fetch_request){settings->url, "POST", headers, sky_buf_str(&body),
                                                     PATIENCE_SECONDS, MOST_ANSWER_BYTES},
                                err);
    sky_buf_free(&body);
    sky_arena_free(&arena);
    return fetch;
}

/* Reading */

const sky_json *sky_dialect_parse(sky_arena *arena, sky_str body)
{
    char *mended = body.size ? sky_arena_copy(arena, body.data, body.size) : NULL;
    if (!mended)
        return NULL;
    for (size_t at = 0; (at += sky_utf8_valid_size(sky_str_slice(body, at, body.size))) < body.size; at++)
        mended[at] = '?';
    sky_error problem;
    const sky_json *json = sky_json_parse(arena, (sky_str){mended, body.size}, &problem);
    arena->failed |= !json && problem.code == SKY_ERR_OUT_OF_MEMORY;
    return json;
}

/* Content is a string, or a list of blocks among which thinking has types of its own. */
static void put_content(sky_buf *out, const sky_json *content)
{
    sky_buf_append(out, sky_json_str(content));
    SKY_JSON_EACH(block, content) {
        if (says(block, "type", "text"))
            sky_buf_append(out, sky_json_str(sky_json_get(block, "text")));
    }
}

/* Open models think aloud first, code and all. Some servers drop the opening tag. */
static sky_str after_thinking(sky_str text)
{
    sky_str closing = sky_str_of("</think>");
    size_t end = sky_str_find(text, closing, 0);
    if (end != SKY_NOT_FOUND)
        return sky_str_slice(text, end + closing.size, text.size);
    return sky_str_starts_with(sky_str_trim(text), sky_str_of("<think>")) ? sky_str_of("") : text;
}

static bool read_message(const sky_json *json, sky_reply *reply, sky_buf *text)
{
    const sky_json *content = sky_json_get(json, "content");
    reply->is_cut =
        says(json, "stop_reason", "max_tokens") || says(json, "stop_reason", "model_context_window_exceeded");
    reply->declines = says(json, "stop_reason", "refusal");
    put_content(text, content);
    return content;
}

static bool read_completion(const sky_json *json, sky_reply *reply, sky_buf *text)
{
    const sky_json *choice = sky_json_first(sky_json_get(json, "choices"));
    const sky_json *message = sky_json_get(choice, "message");
    sky_str refusal = sky_json_str(sky_json_get(message, "refusal"));
    reply->is_cut = says(choice, "finish_reason", "length");
    reply->declines = refusal.size > 0 || says(choice, "finish_reason", "content_filter");
    sky_buf_append(text, refusal);
    put_content(text, sky_json_get(message, "content"));
    return sky_json_is(message, SKY_JSON_OBJECT);
}

bool sky_dialect_read_reply(const sky_weave_settings *settings, sky_arena *arena, const sky_json *json,
                            sky_reply *reply)
{
    sky_buf content = {0};
    bool is_reply = settings->provider == SKY_PROVIDER_ANTHROPIC ? read_message(json, reply, &content)
                                                                 : read_completion(json, reply, &content);
    /* A local server takes any word as its key, and code may well hold that word. */
    sky_str text = after_thinking(sky_buf_str(&content));
    reply->text = reply->declines || strlen(settings->key) >= SHORTEST_SECRET
                      ? sky_hide_key(settings, arena, text)
                      : sky_json_str(sky_json_string(arena, text));
    arena->failed |= content.failed;
    sky_buf_free(&content);
    return is_reply;
}

static sky_str message_of(const sky_json *json, sky_str body)
{
    const sky_json *error = sky_json_get(json, "error");
    const sky_json *places[] = {sky_json_get(error, "message"), error, sky_json_get(json, "message"),
                                sky_json_get(json, "detail")};
    for (size_t i = 0; i < SKY_COUNT(places); i++)
        if (sky_json_str(places[i]).size > 0)
            return sky_json_str(places[i]);
    /* Other JSON could spell the key with escapes, and a web page or a file tells a person nothing. */
    bool is_plain = sky_utf8_valid_size(body) == body.size && body.size > 0 && !strchr("<{[\"", body.data[0]);
    return is_plain ? body : sky_str_of("");
}

sky_complaint sky_dialect_read_complaint(const sky_weave_settings *settings, sky_arena *arena,
                                         const sky_fetch *fetch, const sky_json *json)
{
    if (sky_json_is(json, SKY_JSON_ARRAY)) /* as Google's endpoint wraps it */
        json = sky_json_first(json);
    const sky_json *error = sky_json_get(json, "error"), *code = sky_json_get(error, "code");
    sky_str message = sky_hide_key(settings, arena, message_of(json, sky_str_trim(sky_fetch_body(fetch))));
    sky_complaint complaint = {sky_fetch_status(fetch),
                               sky_utf8_truncate(sky_str_trim(message), LONGEST_COMPLAINT)};
    if (complaint.status == 200 && sky_json_is(code, SKY_JSON_NUMBER) && code->number >= 400 &&
        code->number < 600)
        complaint.status = (int)code->number;
    complaint.is_about_credit = complaint.status == 402 || says(error, "code", "insufficient_quota");
    return complaint;
}
