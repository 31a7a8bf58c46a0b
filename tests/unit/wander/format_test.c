/* The formatter's layout. sim/round_trip_test.c shows that it changes no play. */
#include "support/test.h"

#include "base/random.h"
#include "wander/format/format.h"

static void assert_formats(const char *source, const char *expected)
{
    sky_error err;
    for (int pass = 0; pass < 2; pass++) {
        sky_buf text = {0};
        assert_ok(sky_format_source(&text, sky_str_of(pass == 0 ? source : expected), &err), &err);
        assert_string_equal(sky_buf_str(&text).data, expected);
        sky_buf_free(&text);
    }
}

/* The same for the statements of a handler. The lines of `expected` are not indented for it. */
static void assert_body_formats(const char *body, const char *expected)
{
    sky_buf source = {0}, tidy = {0};
    sky_buf_printf(&source, "on start\n%s\nend", body);
    sky_buf_puts(&tidy, "on start\n  ");
    for (const char *c = expected; *c; c++)
        sky_buf_printf(&tidy, "%c%s", *c, *c == '\n' && c[1] != '\n' ? "  " : "");
    sky_buf_puts(&tidy, "\nend\n");
    assert_formats(source.data, tidy.data);
    sky_buf_free(&source);
    sky_buf_free(&tidy);
}

typedef struct example {
    const char *source, *expected;
} example;

static void assert_bodies_format(const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_body_formats(examples[i].source,
                            examples[i].expected ? examples[i].expected : examples[i].source);
}

static void declarations_get_one_layout(void **state)
{
    (void)state;
    assert_formats("", "");
    assert_formats("\xef\xbb\xbf\r\n-- only this \r\n\r\n", "-- only this\n");
    assert_formats(
        "use 'lib/a' as b;behavior 'Door' intent 'Opens.' param wide:number=1 in 0..=2 'meters'\n\n\n"
        "var owner:entity|none=nothing fn f(a,b:list):bool end state Shut on update end on event 'e' with v "
        "end end end behavior 'on' end",
        "use \"lib/a\" as b\n\nbehavior Door\n  intent \"Opens.\"\n"
        "  param wide: number = 1 in 0..2 \"meters\"\n\n  var owner: entity? = none\n\n"
        "  fn f(a, b: list) -> bool\n  end\n\n  state Shut\n    on tick\n    end\n\n"
        "    on event \"e\" with v\n    end\n  end\nend\n\nbehavior \"on\"\nend\n");
}

static void statements_get_one_spelling(void **state)
{
    (void)state;
    static const example examples[] = {
        {"set a to !b print a is not b goto Far", "a = not b\nlog a != b\ngo to Far"},
        {"move self to p at 1 emit 'e' to a with 1 emit 'e' with none",
         "move self toward p at 1\nemit \"e\" with 1 to a\nemit \"e\""},
        {"wait 2 seconds wait 3 frames every 1 s end", "wait 2\nwait frames 3\nevery 1\nend"},
        {"if a f() else if b else\nif c g() end end",
         "if a then\n  f()\nelif b then\nelse\n  if c then\n    g()\n  end\nend"},
        {"for i,x in l while x if x\nbreak\nend end end",
         "for i, x in l do\n  while x do\n    if x then break end\n  end\nend"},
        {"expect a 'so' expect b,", "expect a, \"so\"\nexpect b"},
        {"log [.5,5.,1E3,0.12345678901234567890,1e999,#FA0]",
         "log [0.5, 5, 1e3, 0.12345678901234567890, 1e999, #fa0]"},
        {"log ['a',\"\\{b}\",'\"','\\'','\\\\\\t\\q',{'k':1,'a b':2}]",
         "log [\"a\", '{b}', '\"', \"'\", \"\\\\\\tq\", {k: 1, \"a b\": 2}]"},
        {"log \"\\{{ m[\"k\"]+1 }}{\"x\"}\"", "log \"\\{{m['k'] + 1}}{'x'}\""},
        {"log ((a))-(b-c)*(d)", "log (a) - (b - c) * (d)"},
    };
    assert_bodies_format(examples, SKY_COUNT(examples));
}

static void a_shorter_spelling_is_not_used_where_it_would_mean_something_else(void **state)
{
    (void)state;
    static const example examples[] = {
        {"log - -1"},       {"log 7 .x"},
        {"set click to 1"}, {"log 1\nset is.x to 2"},
        {"set (a).x to 1"}, {"wait 1 seconds\nis()"},
        {"return\nf()"},    {"wait frames\n- 1", "wait (frames - 1)"},
    };
    assert_bodies_format(examples, SKY_COUNT(examples));
}

static void comments_stay_where_they_are(void **state)
{
    (void)state;
    static const example examples[] = {
        {"f() // a\n\n# b\n\n-- c\ng()\n-- d"},
        {"if a then -- 1\n  -- 2\nelif b then -- 3\n  f()\n\n  -- 4\nelse -- 5\nend -- 6"},
        {"if a then return end -- 1"},
        {"if a then\n  return -- 1\nend"},
        {"if a then f() end -- 1", "if a then -- 1\n  f()\nend"},
        {"log [ -- 1\n  a, b, -- 2\n  -- 3\n  c,\n  -- 4\n]"},
        {"f(a -- 1\n, b)", "f(\n  a, -- 1\n  b\n)"},
        {"log a and -- 1\nb", "log a -- 1\n    and b"},
        {"log l -- 1\n    .slice(1) -- 2\n    .join()"},
        {"log (\n  -- 1\n  a -- 2\n)"},
        {"let -- 1\nx = -- 2\n3 f()", "let x = 3 -- 1\n-- 2\nf()"},
        {"v.x -- 1\n+= 2", "v.x += 2 -- 1"},
    };
    assert_bodies_format(examples, SKY_COUNT(examples));
}

#define LONG "a_name_that_takes_a_good_third_of_a_line"
#define TEN "1000000, 1000000, 1000000, 1000000, 1000000, 1000000, 1000000, 1000000, 1000000, 1000000,"

static void long_lines_break_at_operators_and_brackets(void **state)
{
    (void)state;
    static const example examples[] = {
        {"if " LONG " and " LONG " and " LONG " < 1 stop end",
         "if " LONG " and " LONG "\n    and " LONG " < 1 then\n  stop\nend"},
        {"f(" LONG "," LONG "," LONG ")", "f(\n  " LONG ",\n  " LONG ",\n  " LONG "\n)"},
        {"f(1, {a:" LONG ",b:" LONG ",c:" LONG "})",
         "f(1, {\n  a: " LONG ",\n  b: " LONG ",\n  c: " LONG ",\n})"},
        {"log [" TEN TEN "]", "log [\n  " TEN "\n  " TEN "\n]"},
        {"log \"" LONG LONG LONG "{a + b}\".split(\",\")"},
        {"log [\n1,2,\n3,4]", "log [\n  1, 2,\n  3, 4,\n]"},
        {"log [1,\n2]", "log [1, 2]"},
    };
    assert_bodies_format(examples, SKY_COUNT(examples));
}

static void an_expression_alone_is_one_line_without_comments(void **state)
{
    (void)state;
    sky_arena arena = {0};
    sky_buf text = {0};
    sky_error err;
    const sky_expr *expr = sky_parse_lone_expression(sky_str_of("fuel==2+ -- why\n[\n3][0]"), &arena, &err);
    assert_ok(expr, &err);
    sky_format_expression(&text, expr);
    assert_string_equal(text.data, "fuel == 2 + [3][0]");
    sky_buf_free(&text);
    sky_arena_free(&arena);
}

static void repeat(sky_buf *out, const char *text, int times)
{
    while (times-- > 0)
        sky_buf_puts(out, text);
}

static void what_cannot_be_formatted_is_refused(void **state)
{
    (void)state;
    sky_buf source = {0}, text = {0};
    sky_error err;
    assert_false(sky_format_source(&text, sky_str_of("on tick\n  log (1\nend"), &err));
    assert_true(err.code == SKY_ERR_COMPILE_FAILED && err.line == 3 && err.column == 1);

    sky_buf_puts(&source, "on tick ");
    repeat(&source, "if 1 ", 190);
    repeat(&source, "f() ", 2000);
    repeat(&source, "end ", 191);
    assert_false(sky_format_source(&text, sky_buf_str(&source), &err));
    assert_int_equal(err.code, SKY_ERR_LIMIT_EXCEEDED);
    assert_int_equal(text.size, 0);
    sky_buf_free(&source);
    sky_buf_free(&text);
}

/* Words in any order reach corners of the grammar that no sensible program does. */
static void any_words_that_parse_are_formatted_for_good(void **state)
{
    (void)state;
    static const char *const words[] = {
        "wait", "wait", "log", "log", "set",    "to",     "=",     "+=",     "frames", "frame", "s",
        "step", "is",   "not", "in",  "x",      "x",      "f()",   "1",      "-",      "(x)",   ".",
        "[0]",  "'a'",  "\n",  "\n",  "-- c\n", "return", "press", "expect", "nothing"};
    sky_random random = sky_random_seeded(1);
    size_t formatted = 0;
    for (int round = 0; round < 100000; round++) {
        sky_buf source = {0}, tidy = {0};
        sky_error err;
        sky_buf_puts(&source, "on tick");
        for (uint32_t count = 2 + sky_random_next(&random) % 6; count > 0; count--)
            sky_buf_printf(&source, " %s", words[sky_random_next(&random) % SKY_COUNT(words)]);
        sky_buf_puts(&source, " end");
        if (sky_format_source(&tidy, sky_buf_str(&source), &err)) {
            assert_formats(source.data, tidy.data);
            formatted++;
        } else if (err.code != SKY_ERR_COMPILE_FAILED) {
            fail_msg("%s: %s", err.message, source.data);
        }
        sky_buf_free(&source);
        sky_buf_free(&tidy);
    }
    assert_true(formatted > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_get_one_layout),
        cmocka_unit_test(statements_get_one_spelling),
        cmocka_unit_test(a_shorter_spelling_is_not_used_where_it_would_mean_something_else),
        cmocka_unit_test(comments_stay_where_they_are),
        cmocka_unit_test(long_lines_break_at_operators_and_brackets),
        cmocka_unit_test(an_expression_alone_is_one_line_without_comments),
        cmocka_unit_test(what_cannot_be_formatted_is_refused),
        cmocka_unit_test(any_words_that_parse_are_formatted_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
