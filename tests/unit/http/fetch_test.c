#include <stdio.h>
#include <stdlib.h>

#include "http/fetch.h"
#include "mock_server.h"

typedef struct rig {
    mock_server *server, *bystander;
    sky_fetch *fetch;
    sky_error err;
} rig;

static int setup(void **state)
{
    rig *r = *state = calloc(1, sizeof *r);
    if (!r)
        return -1;
    r->server = mock_start();
    r->bystander = mock_start();
    return 0;
}

static int teardown(void **state)
{
    rig *r = *state;
    sky_fetch_destroy(r->fetch);
    mock_stop(r->server);
    mock_stop(r->bystander);
    free(r);
    return 0;
}

/* Tells whether there was an answer. */
static bool ask(rig *r, sky_fetch_request request)
{
    request.url = request.url ? request.url : mock_url(r->server);
    sky_fetch_destroy(r->fetch);
    r->fetch = sky_fetch_start(&request, &r->err);
    sky_fetch_state state = SKY_FETCH_FAILED;
    while (r->fetch && (state = sky_fetch_work(r->fetch, &r->err)) == SKY_FETCH_WORKING)
        mock_pause(sky_fetch_idle_seconds(r->fetch));
    return state == SKY_FETCH_ANSWERED;
}

static void assert_fails(rig *r, sky_fetch_request request, const char *code)
{
    assert_false(ask(r, request));
    assert_string_equal(sky_error_name(r->err.code), code);
}

static void a_request_and_its_answer_arrive_whole(void **state)
{
    rig *r = *state;
    mock_answer(r->server, 418, "X-Kind:  teapot \r\n", (sky_str){"a\0b", 3});
    sky_buf body = {0};
    memset(sky_buf_extend(&body, 2 << 20), 'x', 2 << 20);
    const char *headers[] = {"X-One: 1", "X-Two: a: b", NULL};
    assert_ok(ask(r, (sky_fetch_request){.method = "PUT", headers, sky_buf_str(&body)}), &r->err);
    assert_contains(mock_request(r->server, 0), "PUT / HTTP/1.1\r\n");
    assert_contains(mock_request(r->server, 0), "\r\nX-One: 1\r\nX-Two: a: b\r\n");
    assert_null(strstr(mock_request(r->server, 0), "Expect"));
    assert_true(sky_str_is(sky_buf_str(&body), mock_request_body(r->server, 0)));
    sky_buf_free(&body);

    assert_int_equal(sky_fetch_work(r->fetch, &r->err), SKY_FETCH_ANSWERED);
    assert_int_equal(sky_fetch_status(r->fetch), 418);
    assert_true(sky_str_is(sky_fetch_header(r->fetch, "x-kind"), "teapot"));
    assert_int_equal(sky_fetch_header(r->fetch, "X-Kin").size, 0);
    assert_true(sky_str_equal(sky_fetch_body(r->fetch), (sky_str){"a\0b", 3}));
}

static void the_method_has_a_default(void **state)
{
    rig *r = *state;
    mock_answer(r->server, 200, "", sky_str_of("text"));
    assert_true(ask(r, (sky_fetch_request){0}));
    assert_true(ask(r, (sky_fetch_request){.body = sky_str_of("x")}));
    assert_true(ask(r, (sky_fetch_request){.method = "POST"}));
    assert_true(ask(r, (sky_fetch_request){.method = "HEAD"}));
    assert_int_equal(sky_fetch_body(r->fetch).size, 0);
    assert_contains(mock_request(r->server, 0), "GET / ");
    assert_contains(mock_request(r->server, 1), "POST / ");
    assert_contains(mock_request(r->server, 2), "Content-Length: 0\r\n");
    assert_contains(mock_request(r->server, 3), "HEAD / ");
}

static void only_the_final_headers_count(void **state)
{
    rig *r = *state;
    mock_send_bytes(r->server, "HTTP/1.1 103 Hints\r\nX-A: early\r\n\r\n"
                               "HTTP/1.1 200 OK\r\nX-A: late\r\nTransfer-Encoding: chunked\r\n\r\n"
                               "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n");
    assert_ok(ask(r, (sky_fetch_request){0}), &r->err);
    assert_true(sky_str_is(sky_fetch_header(r->fetch, "X-A"), "late"));
    assert_true(sky_str_is(sky_fetch_body(r->fetch), "abc"));
}

static void neither_a_redirect_nor_a_proxy_gets_the_request(void **state)
{
    rig *r = *state;
    char location[64];
    snprintf(location, sizeof location, "Location: %s\r\n", mock_url(r->bystander));
    mock_answer(r->server, 307, location, sky_str_of(""));
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    setenv("http_proxy", mock_url(r->bystander), 1);
    bool answered = ask(r, (sky_fetch_request){0});
    unsetenv("http_proxy");
    assert_true(answered);
    assert_int_equal(sky_fetch_status(r->fetch), 307);
    assert_int_equal(mock_request_count(r->bystander), 0);
}

static void a_bad_request_is_not_sent(void **state)
{
    rig *r = *state;
    char url[64];
    snprintf(url, sizeof url, "ftp%s", strchr(mock_url(r->server), ':'));
    assert_fails(r, (sky_fetch_request){.url = url}, "invalid_value");
    assert_fails(r, (sky_fetch_request){.method = "GET /x"}, "invalid_value");
    const char *headers[] = {"A: 1\r\nB: 2", "no colon", ": 1", "A B: 1"};
    for (size_t i = 0; i < SKY_COUNT(headers); i++)
        assert_fails(r, (sky_fetch_request){.headers = (const char *[]){headers[i], NULL}}, "invalid_value");
    assert_int_equal(mock_request_count(r->server), 0);
}

static void an_answer_has_limits(void **state)
{
    rig *r = *state;
    mock_answer(r->server, 200, "", sky_str_of("12345"));
    assert_true(ask(r, (sky_fetch_request){.max_body_bytes = 5}));
    assert_fails(r, (sky_fetch_request){.max_body_bytes = 4}, "limit_exceeded");

    sky_buf headers = {0};
    for (int i = 0; i < 200; i++)
        sky_buf_printf(&headers, "X-Long: %01000d\r\n", i);
    mock_reset(r->server);
    mock_answer(r->server, 200, headers.data, sky_str_of(""));
    sky_buf_free(&headers);
    assert_fails(r, (sky_fetch_request){0}, "limit_exceeded");
}

static void a_broken_answer_is_a_network_error(void **state)
{
    rig *r = *state;
    const char *answers[] = {"", "not HTTP at all\r\n\r\n",
                             "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"};
    for (size_t i = 0; i < SKY_COUNT(answers); i++) {
        mock_send_bytes(r->server, answers[i]);
        assert_fails(r, (sky_fetch_request){0}, "network_error");
    }
}

static void a_silent_server_times_out(void **state)
{
    rig *r = *state;
    mock_stay_silent(r->server);
    assert_fails(r, (sky_fetch_request){.timeout_seconds = 0.02}, "timed_out");
}

static void destroying_hangs_up(void **state)
{
    rig *r = *state;
    mock_stay_silent(r->server);
    sky_fetch *fetch = sky_fetch_start(&(sky_fetch_request){mock_url(r->server)}, &r->err);
    assert_ok(fetch, &r->err);
    while (mock_request_count(r->server) == 0) {
        assert_int_equal(sky_fetch_work(fetch, &r->err), SKY_FETCH_WORKING);
        mock_pause(sky_fetch_idle_seconds(fetch));
    }
    sky_fetch_destroy(fetch);
    mock_await_hang_up(r->server);
}

/* Negative when the header asks for nothing. */
static double pause_for(rig *r, const char *header)
{
    mock_reset(r->server);
    mock_answer(r->server, 429, header, sky_str_of(""));
    assert_true(ask(r, (sky_fetch_request){0}));
    double seconds;
    return sky_fetch_retry_after(r->fetch, &seconds) ? seconds : -1;
}

static void retry_after_is_seconds_or_a_date(void **state)
{
    rig *r = *state;
    assert_true(pause_for(r, "retry-after: 1.5\r\n") == 1.5);
    assert_true(pause_for(r, "Retry-After: 0\r\n") == 0);
    assert_true(pause_for(r, "Retry-After: Fri, 31 Dec 2224 23:59:59 GMT\r\n") > 1e6);
    const char *idle[] = {"", "Retry-After: soon\r\n", "Retry-After: -3\r\n", "Retry-After: nan\r\n",
                          "Retry-After: Fri, 31 Dec 1999 23:59:59 GMT\r\n"};
    for (size_t i = 0; i < SKY_COUNT(idle); i++)
        assert_true(pause_for(r, idle[i]) < 0);
}

static void any_allocation_may_fail(void **state)
{
    rig *r = *state;
    mock_answer(r->server, 200, "", sky_str_of("text"));
    for (size_t nth = 1;; nth++) {
        test_fail_allocation(nth);
        bool answered = ask(r, (sky_fetch_request){0}), struck = test_allocation_failed();
        assert_int_equal(answered, !struck);
        if (answered)
            break;
        assert_int_equal(r->err.code, SKY_ERR_OUT_OF_MEMORY);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_request_and_its_answer_arrive_whole),
        TEST(the_method_has_a_default),
        TEST(only_the_final_headers_count),
        TEST(neither_a_redirect_nor_a_proxy_gets_the_request),
        TEST(a_bad_request_is_not_sent),
        TEST(an_answer_has_limits),
        TEST(a_broken_answer_is_a_network_error),
        TEST(a_silent_server_times_out),
        TEST(destroying_hangs_up),
        TEST(retry_after_is_seconds_or_a_date),
        TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
