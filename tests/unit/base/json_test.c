#include "support/test.h"

#include "base/json.h"
#include "base/random.h"

static sky_json *parse(sky_arena *arena, const char *text)
{
    sky_error err;
    sky_json *json =
        sky_json_parse_source(arena, &(sky_json_source){sky_str_of(text), .lenient = true}, &err);
    assert_ok(json, &err);
    return json;
}

static void assert_writes(const sky_json *json, const char *expected)
{
    sky_buf out = {0};
    sky_json_write(&out, json);
    assert_string_equal(out.data, expected);
    sky_buf_free(&out);
}

static const char sample[] = "{\"id\":18446744073709551615,\"n\":[0.10,1e400,-0],\"s\":"
                             "\"a\\u0000\\n\\\"\xc3\xa9\",\"o\":{\"t\":true,\"z\":null}}";

static void what_is_read_is_written_back_digit_for_digit(void **state)
{
    (void)state;
    sky_arena arena = {0};
    sky_json *json = parse(&arena, sample);
    assert_writes(json, sample);
    assert_writes(sky_json_copy(&arena, json), sample);
    uint64_t id = 0;
    assert_true(sky_json_to_uint64(sky_json_get(json, "id"), &id) && id == UINT64_MAX);
    assert_writes(parse(&arena, "\"\\ud83d\\ude80 \\ud83d\""), "\"\xf0\x9f\x9a\x80 \xef\xbf\xbd\"");
    assert_writes(sky_json_text(&arena, "a\xff"), "\"a\xef\xbf\xbd\"");
    sky_arena_free(&arena);
}

static void pretty_text_keeps_vectors_on_one_line(void **state)
{
    (void)state;
    sky_arena arena = {0};
    sky_buf out = {0};
    sky_json_write_pretty(&out, parse(&arena, "{\"p\":[1,2,3],\"t\":[\"a\"],\"e\":{}}"), 0);
    assert_string_equal(out.data, "{\n  \"p\": [1, 2, 3],\n  \"t\": [\n    \"a\"\n  ],\n  \"e\": {}\n}");
    sky_buf_free(&out);
    sky_arena_free(&arena);
}

static void comments_and_trailing_commas_are_for_files_alone(void **state)
{
    (void)state;
    sky_arena arena = {0};
    sky_error err;
    sky_json_source source = {sky_str_of("[1,\r\n/* two\n */ 2, // more\n]"), .lenient = true};
    sky_json *json = sky_json_parse_source(&arena, &source, &err);
    assert_writes(json, "[1,2]");
    assert_int_equal(source.comment_line, 2);
    assert_int_equal(sky_json_at(json, 1)->line, 3);
    assert_null(sky_json_parse(&arena, sky_str_of("[1,]"), &err));
    assert_null(sky_json_parse(&arena, sky_str_of("1 // one"), &err));
    sky_arena_free(&arena);
}

static void errors_have_a_line_and_name_the_accident(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"[\n\xe2\x80\x9cx\xe2\x80\x9d]", "curly"},
        {"[\n<<<<<<< HEAD\n1]", "conflict"},
        {"[\n'x']", "single quote"},
        {"[\n\"caf\xe9\"]", "UTF-8"},
        {"[\n1 2]", "','"},
        {"[\n01]", "leading zero"},
        {"[\n\"C:\\games\"]", "escape"},
        {"{\"a\": 1,\n\"a\": 2}", "twice"},
        {"[\n\"open\n]", "still open"},
        {"[\n", "ends here"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        sky_arena arena = {0};
        sky_error err;
        assert_null(sky_json_parse(&arena, sky_str_of(cases[i][0]), &err));
        assert_int_equal(err.code, SKY_ERR_INVALID_JSON);
        assert_int_equal(err.line, 2);
        assert_contains(err.message, cases[i][1]);
        sky_arena_free(&arena);
    }
}

static void nesting_is_limited(void **state)
{
    (void)state;
    for (size_t depth = SKY_JSON_MAX_DEPTH; depth <= SKY_JSON_MAX_DEPTH + 1; depth++) {
        char text[2 * (SKY_JSON_MAX_DEPTH + 1)];
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        sky_arena arena = {0};
        sky_error err = {0};
        sky_json_parse(&arena, (sky_str){text, 2 * depth}, &err);
        assert_int_equal(err.code, depth > SKY_JSON_MAX_DEPTH ? SKY_ERR_LIMIT_EXCEEDED : SKY_ERR_NONE);
        sky_arena_free(&arena);
    }
}

static void a_patch_merges_deeply_and_keeps_places(void **state)
{
    (void)state;
    sky_arena arena = {0};
    sky_json *target = parse(&arena, "{\"a\":1,\"b\":{\"x\":1,\"y\":[null]},\"c\":3}");
    sky_json *patch = parse(&arena, "{\"d\":{\"e\":null},\"b\":{\"x\":null,\"z\":2},\"a\":[0],\"c\":null}");
    assert_writes(sky_json_merge(&arena, target, patch), "{\"a\":[0],\"b\":{\"y\":[null],\"z\":2},\"d\":{}}");
    sky_arena_free(&arena);
}

static void large_objects_are_equal_in_any_order(void **state)
{
    (void)state;
    sky_arena arena = {0};
    sky_json *rising = sky_json_object(&arena), *falling = sky_json_object(&arena);
    for (unsigned i = 0; i < 100; i++) {
        sky_json_add(rising, sky_arena_printf(&arena, "k%u", i), sky_json_uint(&arena, i));
        sky_json_add(falling, sky_arena_printf(&arena, "k%u", 99 - i), sky_json_uint(&arena, 99 - i));
    }
    assert_true(sky_json_equal(rising, falling));
    sky_json_get(falling, "k50")->number = 0;
    assert_false(sky_json_equal(rising, falling));
    sky_arena_free(&arena);
}

static void damaged_text_is_refused_or_survives_a_round_trip(void **state)
{
    (void)state;
    static const char bytes[] = "\"\\{}[],:u0-e./* \n\xc3\xff";
    sky_random random = sky_random_seeded(2);
    for (int round = 0; round < 20000; round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        text[sky_random_next(&random) % sizeof text] = bytes[sky_random_next(&random) % sizeof bytes];
        size_t size = round % 2 ? sizeof text - 1 : sky_random_next(&random) % sizeof text;

        sky_arena arena = {0};
        sky_buf out = {0};
        sky_error err = {0};
        sky_json *json =
            sky_json_parse_source(&arena, &(sky_json_source){{text, size}, .lenient = true}, &err);
        sky_json_write(&out, json);
        assert_true(json ? sky_json_equal(json, sky_json_parse(&arena, sky_buf_str(&out), &err))
                         : err.line > 0);
        sky_buf_free(&out);
        sky_arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_read_is_written_back_digit_for_digit),
        cmocka_unit_test(pretty_text_keeps_vectors_on_one_line),
        cmocka_unit_test(comments_and_trailing_commas_are_for_files_alone),
        cmocka_unit_test(errors_have_a_line_and_name_the_accident),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(a_patch_merges_deeply_and_keeps_places),
        cmocka_unit_test(large_objects_are_equal_in_any_order),
        cmocka_unit_test(damaged_text_is_refused_or_survives_a_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
