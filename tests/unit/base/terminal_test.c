#include "base/terminal.h"

#include "base/random.h"
#include "support/test.h"

static void expect_excerpt(const char *source, uint32_t line, uint32_t column, const char *expected)
{
    sky_buf out = {0};
    sky_put_source_line(&out, sky_str_of(source), line, column, sky_palette_of(false), "");
    assert_string_equal(sky_buf_str(&out).data, expected);
    sky_buf_free(&out);
}

static void the_word_at_the_column_is_marked(void **state)
{
    (void)state;
    expect_excerpt("a\n  log sped + 1\nb", 2, 7, "    2 |   log sped + 1\n      |       ^~~~\n");
    expect_excerpt("a + b", 1, 3, "    1 | a + b\n      |   ^\n");
    expect_excerpt("  wait 1", 1, 0, "    1 |   wait 1\n      |   ^~~~\n");
}

static void every_kind_of_line_end_counts_once(void **state)
{
    (void)state;
    expect_excerpt("a\r\nb\rc\n\nd\r\n", 5, 1, "    5 | d\n      | ^\n");
}

static void a_place_past_the_text_is_at_its_end_or_nowhere(void **state)
{
    (void)state;
    expect_excerpt("log", 1, 99, "    1 | log\n      |    ^\n");
    expect_excerpt("log\n", 2, 1, "    2 | \n      | ^\n");
    expect_excerpt("log\n", 3, 1, "");
    expect_excerpt("log\n", 0, 1, "");
}

static void the_caret_counts_cells_and_not_bytes(void **state)
{
    (void)state;
    expect_excerpt("\ta\tb", 1, 4, "    1 |     a   b\n      |         ^\n");
    expect_excerpt("日本 x", 1, 8, "    1 | 日本 x\n      |      ^\n");
    expect_excerpt("e\u0301🙂x", 1, 8, "    1 | e\u0301🙂x\n      |    ^\n");
}

static void what_would_command_the_terminal_is_spelled_out(void **state)
{
    (void)state;
    expect_excerpt("\x1b[2J\xff x", 1, 1, "    1 | <U+001B>[2J<FF> x\n      | ^~~~~~~~\n");
    expect_excerpt("\xe2\x80\x8f\xc2\x9b x", 1, 7,
                   "    1 | <U+200F><U+009B> x\n      |                  ^\n");
}

static void the_caret_stays_under_its_character_in_any_line(void **state)
{
    (void)state;
    static const char *const pieces[] = {"ab",   " ", "\t",      "\x01",
                                         "\xf0", "(", "\xc2\xa0"}; /* shown as ASCII */
    sky_random random = sky_random_seeded(4);
    for (int round = 0; round < 500; round++) {
        sky_buf source = {0}, out = {0};
        size_t count = 1 + sky_random_next(&random) % 150, marked = sky_random_next(&random) % count;
        uint32_t column = 0;
        for (size_t i = 0; i < count; i++) {
            column = i == marked ? (uint32_t)source.size + 1 : column;
            sky_buf_puts(&source, i == marked ? "@" : pieces[sky_random_next(&random) % SKY_COUNT(pieces)]);
        }
        sky_put_source_line(&out, sky_buf_str(&source), 1, column, sky_palette_of(false), "");
        const char *second = strchr(out.data, '\n') + 1;
        assert_int_equal(strchr(out.data, '@') - out.data, strchr(second, '^') - second);
        assert_in_range(second - out.data, 1, 120);
        sky_buf_free(&out);
        sky_buf_free(&source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_word_at_the_column_is_marked),
        cmocka_unit_test(every_kind_of_line_end_counts_once),
        cmocka_unit_test(a_place_past_the_text_is_at_its_end_or_nowhere),
        cmocka_unit_test(the_caret_counts_cells_and_not_bytes),
        cmocka_unit_test(what_would_command_the_terminal_is_spelled_out),
        cmocka_unit_test(the_caret_stays_under_its_character_in_any_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
