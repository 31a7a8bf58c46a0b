/* Weave and the model's server: the two APIs, and all that can go wrong between them. */
#include "editor/weave/inquiry.h"
#include "model_rig.h"

#define AT_ONCE "Retry-After: 0\r\n"

static void speak_openai(void)
{
    setenv("SKYWALKER_WEAVE_PROVIDER", "openai", 1);
}

static const char *text_at(const sky_json *object, const char *key)
{
    return sky_json_str(sky_json_get(object, key)).data;
}

static const char *roles_in(model_rig *rig, size_t request)
{
    const char *roles = "";
    SKY_JSON_EACH(message, sky_json_get(model_request(rig, request), "messages"))
        roles = sky_arena_printf(&rig->arena, "%s%s ", roles, text_at(message, "role"));
    return roles;
}

static void it_speaks_anthropics_api(void **state)
{
    model_rig *rig = *state;
    model_answers(rig, 200, "", "{'content': [], 'stop_reason': 'end_turn'}");
    model_answers(rig, 200, "",
                  "{'content': [{'type': 'thinking', 'thinking': '```wander'}, {'type': 'redacted_thinking'},"
                  " {'type': 'text', 'text': 'So: '}, {'type': 'text', 'text': %s}]}");
    model_finish(rig, "stored");
    const char *request = mock_request(rig->server, 0);
    assert_contains(request, "POST /v1/messages HTTP/1.1\r\n");
    assert_contains(request, "\r\nx-api-key: " MODEL_KEY "\r\n");
    assert_contains(request, "\r\nanthropic-version: 2023-06-01\r\n");
    assert_contains(request, "\r\nContent-Type: application/json\r\n");
    assert_contains(request, "{\"model\":\"mock-model\",\"max_tokens\":16000,\"system\":\"You are");
    assert_null(strstr(mock_request_body(rig->server, 0), MODEL_KEY));
    assert_string_equal(roles_in(rig, 1), "user assistant user ");
    assert_null(strstr(mock_request(rig->server, 1), "\"content\":\"\""));
    assert_contains(model_steps(rig), "fail: The reply is empty.");
}

static void it_speaks_openais_api(void **state)
{
    model_rig *rig = *state;
    speak_openai();
    setenv("SKYWALKER_WEAVE_MAX_TOKENS", "4096", 1);
    model_says(rig, "<think>" SPIN_REPLY "</think>I am not sure.");
    model_answers(rig, 200, "",
                  "{'choices': [{'message': {'reasoning_content': '```', 'content': [{'type': 'text', "
                  "'text': %s}]}}]}");
    model_finish(rig, "stored");
    const char *request = mock_request(rig->server, 0);
    assert_contains(request, "POST /v1/chat/completions HTTP/1.1\r\n");
    assert_contains(request, "\r\nAuthorization: Bearer " MODEL_KEY "\r\n");
    assert_contains(request, "{\"model\":\"mock-model\",\"max_tokens\":4096,\"messages\":");
    assert_string_equal(roles_in(rig, 1), "system user assistant user ");
}

static void a_local_server_takes_no_key_or_any_word(void **state)
{
    model_rig *rig = *state;
    speak_openai();
    model_says(rig, SPIN_REPLY);
    unsetenv("SKYWALKER_WEAVE_KEY");
    model_finish(rig, "stored");
    assert_null(strstr(mock_request(rig->server, 0), "Authorization"));
    setenv("SKYWALKER_WEAVE_KEY", "test", 1);
    model_finish(rig, "stored");
}

static void it_takes_the_servers_name_for_the_limit(void **state)
{
    model_rig *rig = *state;
    speak_openai();
    model_answers(rig, 400, "", "{'error': {'message': 'Use max_completion_tokens, not max_tokens.'}}");
    model_finish(rig, "failed");
    assert_int_equal(mock_request_count(rig->server), 2);
    assert_non_null(sky_json_get(model_request(rig, 1), "max_completion_tokens"));
    assert_null(sky_json_get(model_request(rig, 1), "max_tokens"));
}

static void it_waits_out_a_busy_server(void **state)
{
    model_rig *rig = *state;
    speak_openai();
    model_answers(rig, 429, AT_ONCE, "{'error': {'message': 'Slow down.'}}");
    model_answers(rig, 529, AT_ONCE, "{'type': 'error', 'error': {'message': 'Overloaded'}}");
    model_answers(rig, 502, AT_ONCE, "<html>Bad gateway</html>");
    model_answers(rig, 200, AT_ONCE, "");
    model_answers(rig, 200, AT_ONCE, "{'error': {'code': 503, 'message': 'No provider'}}");
    model_says(rig, "No code yet.");
    model_answers(rig, 429, AT_ONCE, "");
    model_says(rig, SPIN_REPLY);
    model_finish(rig, "stored");
    assert_contains(model_steps(rig), "note: Trying again in 0 s, because 127.0.0.1:");
    assert_contains(model_steps(rig), " answered 429 (rate limit): Slow down.\n");
    assert_contains(model_steps(rig), " answered 502\n");
    assert_string_equal(mock_request(rig->server, 0), mock_request(rig->server, 5));
    assert_int_equal(sky_json_get(rig->report, "round")->number, 2);
}

/* On a clock of the test's own. */
static void pauses_grow_and_then_it_gives_up(void **state)
{
    model_rig *rig = *state;
    mock_send_bytes(rig->server, "");
    model_answers(rig, 429, "Retry-After: 45\r\n", "");
    model_answers(rig, 500, "", "");
    sky_weave_settings settings;
    sky_error err;
    assert_ok(sky_weave_settings_read(&settings, &rig->arena, &err), &err);
    sky_conversation conversation = sky_conversation_begin(&settings, &rig->arena, sky_str_of("Hello."));
    sky_inquiry inquiry = {&settings, &conversation, sky_arena_new(&rig->arena, sky_weave_steps)};

    const char *pauses = "";
    sky_reply reply;
    for (double now = 0; sky_inquiry_work(&inquiry, now, &rig->arena, &reply, &err) == SKY_FETCH_WORKING;) {
        double idle = sky_inquiry_idle_seconds(&inquiry, now);
        mock_pause(idle);
        if (inquiry.fetch)
            continue;
        assert_int_equal(sky_inquiry_work(&inquiry, now + idle - 0.5, &rig->arena, &reply, &err),
                         SKY_FETCH_WORKING);
        assert_null(inquiry.fetch);
        pauses = sky_arena_printf(&rig->arena, "%s%d ", pauses, (int)idle);
        now += idle;
    }
    assert_string_equal(pauses, "2 45 8 16 32 ");
    assert_int_equal(mock_request_count(rig->server), 6);
    assert_contains(err.message, "after 6 tries");
}

static void some_answers_end_it_at_once(void **state)
{
    static const struct {
        int status;
        const char *headers, *body, *step;
    } cases[] = {
        {401, "", "{'error': {'message': 'Bad key " MODEL_KEY ".'}}",
         "401: Bad key [key]. Hint: check that the key"},
        {401, "", "{'error': 'sk-\\u0074est-0123456789abcdef?'}", "401: [key]?"},
        {403, "", "no entry for\n" MODEL_KEY, "403: no entry for [key]."},
        {404, "", "[{'error': {'message': 'no such model'}}]",
         "no such model. Hint: check SKYWALKER_WEAVE_MODEL"},
        {400, "", "{'detail': 'too long'}", "400: too long. Hint:"},
        {400, "", "\xff\xfe", "400. Hint:"},
        {308, "Location: /elsewhere\r\n", "", "redirects are not followed"},
        {429, "", "{'error': {'code': 'insufficient_quota'}}", "credit"},
        {429, "Retry-After: 1e300\r\n", "", "a pause of more than 120 seconds"},
        {200, "", "<html>Welcome</html>",
         "200 without a model's reply. Hint: check that SKYWALKER_WEAVE_URL"},
        {200, "", "{'choices': []}", "without a model's reply"},
        {200, "", "{'choices': [{'message': 3}]}", "without a model's reply"},
        {200, "", "{'choices': [{'mess", "without a model's reply"},
        {200, "", "{'choices': [{'message': {'content': null, 'refusal': 'No.'}}]}", "declined: No. Hint:"},
        {200, "", "{'choices': [{'message': {}, 'finish_reason': 'content_filter'}]}", "declined. Hint:"},
    };
    model_rig *rig = *state;
    speak_openai();
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        mock_reset(rig->server);
        model_answers(rig, cases[i].status, cases[i].headers, cases[i].body);
        model_finish(rig, "failed");
        assert_contains(model_steps(rig), cases[i].step);
        assert_int_equal(mock_request_count(rig->server), 1);
    }
}

static void a_refusal_stores_nothing(void **state)
{
    model_rig *rig = *state;
    model_answers(rig, 200, "", "{'content': [{'type': 'text', 'text': %s}], 'stop_reason': 'refusal'}");
    model_finish(rig, "failed");
    assert_contains(model_steps(rig), "the model declined");
}

static void a_cut_reply_is_asked_for_again(void **state)
{
    model_rig *rig = *state;
    model_answers(rig, 200, "", "{'content': '```wander\\non tick end', 'stop_reason': 'max_tokens'}");
    model_finish(rig, "failed");
    assert_contains(model_question(rig, 1), "cut off");
    assert_contains(model_steps(rig), "Hint: raise SKYWALKER_WEAVE_MAX_TOKENS.");
    assert_null(sky_json_get(rig->report, "draft"));

    speak_openai();
    mock_reset(rig->server);
    model_answers(rig, 200, "", "{'choices': [{'message': {'content': null}, 'finish_reason': 'length'}]}");
    model_answers(rig, 200, "", "{'choices': [{'message': {'content': %s}, 'finish_reason': 'length'}]}");
    model_finish(rig, "stored");
    assert_contains(model_steps(rig), "cut off");
}

static void huge_and_garbled_replies_are_survived(void **state)
{
    model_rig *rig = *state;
    sky_buf text = {0};
    memset(sky_buf_extend(&text, 5 << 20), 'x', 5 << 20);
    model_says(rig, text.data + (4 << 20));
    model_answers(rig, 200, "", "{'content': '```wander\\n\xff\xc3 \\u0000 \\u001b\\n```'}");
    mock_answer(rig->server, 200, "", sky_buf_str(&text));
    sky_buf_free(&text);
    model_finish(rig, "failed");
    assert_contains(model_steps(rig), "far too long");
    assert_in_range(strlen(mock_request(rig->server, 1)) - strlen(mock_request(rig->server, 0)), 1, 4096);
    assert_contains(model_question(rig, 2), "does not compile");
    assert_contains(model_steps(rig), "the answer is longer than");
}

static void a_key_in_the_reply_reaches_no_draft(void **state)
{
    model_rig *rig = *state;
    model_says(rig,
               REPLY_OF(SPIN_SPEC, "-- " MODEL_KEY "\ntest \"spins\" expect false \"" MODEL_KEY "\" end\n"));
    model_finish(rig, "failed");
    assert_contains(text_at(sky_json_get(rig->report, "draft"), "source"), "-- [key]\n");
}

static void cancelling_hangs_up(void **state)
{
    model_rig *rig = *state;
    mock_stay_silent(rig->server);
    model_start(rig);
    while (mock_request_count(rig->server) == 0)
        model_work(rig);
    sky_weave_cancel(rig->weave);
    mock_await_hang_up(rig->server);
    model_work(rig);
    assert_true(sky_weave_is_over(rig->weave));
    assert_string_equal(text_at(rig->report, "state"), "cancelled");
}

static void unconfigured_it_contacts_nobody(void **state)
{
    model_rig *rig = *state;
    unsetenv("SKYWALKER_WEAVE_PROVIDER");
    setenv("ANTHROPIC_API_KEY", MODEL_KEY, 1);
    setenv("OPENAI_API_KEY", MODEL_KEY, 1);
    sky_error err;
    sky_weave_order order = model_order(rig);
    assert_null(sky_weave_start(rig->bench->workspace, &order, &err));
    assert_int_equal(err.code, SKY_ERR_NOT_CONFIGURED);
    assert_contains(err.hint, "SKYWALKER_WEAVE_PROVIDER");

    /* The mock takes connections in order, so an earlier one would be counted before this. */
    speak_openai();
    model_says(rig, SPIN_REPLY);
    model_finish(rig, "stored");
    assert_int_equal(mock_request_count(rig->server), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(it_speaks_anthropics_api),
        MODEL_TEST(it_speaks_openais_api),
        MODEL_TEST(a_local_server_takes_no_key_or_any_word),
        MODEL_TEST(it_takes_the_servers_name_for_the_limit),
        MODEL_TEST(it_waits_out_a_busy_server),
        MODEL_TEST(pauses_grow_and_then_it_gives_up),
        MODEL_TEST(some_answers_end_it_at_once),
        MODEL_TEST(a_refusal_stores_nothing),
        MODEL_TEST(a_cut_reply_is_asked_for_again),
        MODEL_TEST(huge_and_garbled_replies_are_survived),
        MODEL_TEST(a_key_in_the_reply_reaches_no_draft),
        MODEL_TEST(cancelling_hangs_up),
        MODEL_TEST(unconfigured_it_contacts_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
