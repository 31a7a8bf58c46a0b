#include "mcp/inbox.h"

#include "support/test.h"

static void feed(sky_mcp_inbox *inbox, const char *text)
{
    sky_mcp_inbox_feed(inbox, sky_str_of(text));
}

/* Takes the first line, which must be this JSON. */
static void expect_line(sky_mcp_inbox *inbox, const char *json)
{
    assert_non_null(inbox->first);
    sky_buf text = {0};
    sky_json_write(&text, inbox->first->json);
    assert_string_equal(text.data, json);
    sky_buf_free(&text);
    sky_mcp_inbox_pop(inbox);
}

static void lines_may_arrive_in_any_pieces(void **state)
{
    (void)state;
    const sky_str stream = sky_str_of("\xef\xbb\xbf{\"a\":1}\r\n\n  \r\n[2]\n\"last\"");
    for (size_t piece = 1; piece <= stream.size; piece++) {
        sky_mcp_inbox inbox = {0};
        for (size_t at = 0; at < stream.size; at += piece)
            sky_mcp_inbox_feed(&inbox, sky_str_slice(stream, at, SKY_MIN(at + piece, stream.size)));
        assert_int_equal(inbox.count, 2);
        sky_mcp_inbox_finish(&inbox);
        expect_line(&inbox, "{\"a\":1}");
        expect_line(&inbox, "[2]");
        expect_line(&inbox, "\"last\"");
        assert_null(inbox.first);
        sky_mcp_inbox_free(&inbox);
    }
}

static void feed_spaces(sky_mcp_inbox *inbox, size_t count)
{
    char spaces[4096];
    memset(spaces, ' ', sizeof spaces);
    for (size_t fed = 0; fed < count; fed += sizeof spaces)
        sky_mcp_inbox_feed(inbox, (sky_str){spaces, SKY_MIN(sizeof spaces, count - fed)});
}

static void the_size_limit_is_exact_and_the_excess_is_not_kept(void **state)
{
    (void)state;
    sky_mcp_inbox inbox = {0};
    feed_spaces(&inbox, SKY_MCP_MAX_MESSAGE_SIZE - 1);
    feed(&inbox, "1\n");
    assert_true(sky_mcp_inbox_is_full(&inbox));
    expect_line(&inbox, "1");

    feed_spaces(&inbox, SKY_MCP_MAX_MESSAGE_SIZE);
    feed(&inbox, "2");
    assert_int_equal(inbox.partial.capacity, 0);
    feed(&inbox, "\n3\n");
    assert_int_equal(inbox.first->problem.code, SKY_ERR_LIMIT_EXCEEDED);
    expect_line(&inbox, "null");
    expect_line(&inbox, "3");
    sky_mcp_inbox_free(&inbox);
}

static void many_waiting_lines_fill_it(void **state)
{
    (void)state;
    sky_mcp_inbox inbox = {0};
    for (int i = 0; i < 5000 && !sky_mcp_inbox_is_full(&inbox); i++)
        feed(&inbox, "{}\n");
    assert_true(sky_mcp_inbox_is_full(&inbox));
    sky_mcp_inbox_pop(&inbox);
    assert_false(sky_mcp_inbox_is_full(&inbox));
    sky_mcp_inbox_free(&inbox);
}

static void a_cancellation_reaches_only_earlier_requests_with_that_very_id(void **state)
{
    (void)state;
    sky_mcp_inbox inbox = {0};
    feed(&inbox, "{\"id\":7}\n[{\"id\":\"7\"},{\"id\":7},{\"id\":8}]\n"
                 "{\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":7}}\n{\"id\":7}\n");
    expect_line(&inbox, "{}");
    expect_line(&inbox, "[{\"id\":\"7\"},{},{\"id\":8}]");
    sky_mcp_inbox_pop(&inbox);
    expect_line(&inbox, "{\"id\":7}");
    sky_mcp_inbox_free(&inbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_may_arrive_in_any_pieces),
        cmocka_unit_test(the_size_limit_is_exact_and_the_excess_is_not_kept),
        cmocka_unit_test(many_waiting_lines_fill_it),
        cmocka_unit_test(a_cancellation_reaches_only_earlier_requests_with_that_very_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
