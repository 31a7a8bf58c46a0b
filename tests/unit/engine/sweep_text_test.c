/* The two notations of a sweep: its values, and its CSV. */
#include "base/random.h"
#include "engine/sweep/csv.h"
#include "engine/sweep/values.h"
#include "support/test.h"

/* As JSON, or else the error's message. */
static void check_values(const char *text, const char *expected)
{
    sky_arena arena = {0};
    sky_sweep_values values = {0};
    sky_error err;
    sky_buf out = {0};
    if (sky_sweep_values_parse(&values, &arena, sky_str_of(text), &err)) {
        sky_json *all = sky_json_array(&arena);
        for (uint64_t i = 0; i < values.count; i++)
            sky_json_push(all, sky_sweep_values_at(&values, i, &arena));
        sky_json_write(&out, all);
        assert_string_equal(out.data, expected);
    } else {
        assert_int_equal(err.code, SKY_ERR_INVALID_ARGUMENTS);
        assert_contains(err.message, expected);
    }
    sky_buf_free(&out);
    sky_sweep_values_free(&values);
    sky_arena_free(&arena);
}

static void values_are_ranges_json_or_words(void **state)
{
    (void)state;
    check_values("1..3, 7,9..=10", "[1,2,3,7,9,10]");
    check_values("0.1..0.75:0.2", "[0.1,0.3,0.5,0.7]");
    check_values("1..-1,10..0:5,4..0:-4", "[1,0,-1,10,5,0,4,0]");
    check_values(".5,1.0,1e3,18446744073709551615,", "[0.5,1,1000,18446744073709551615]");
    check_values("easy,very hard,nan,../up,true", "[\"easy\",\"very hard\",\"nan\",\"../up\",true]");
    check_values("\"a,\\\"b\",[1,[2]],{\"k\":\"]\"}", "[\"a,\\\"b\",[1,[2]],{\"k\":\"]\"}]");
}

static void faulty_values_are_explained(void **state)
{
    (void)state;
    check_values("", "a value is missing");
    check_values("1,,2", "a value is missing");
    check_values("1...5", "not a range");
    check_values("1..", "not a range");
    check_values("1..5:0", "not a range");
    check_values("0.1..0.5", "shorter than its step");
    check_values("0..1e300", "more than 15 digits");
    check_values("[1,2", "is not JSON");
}

static sky_json *random_cell(sky_arena *arena, sky_random *random)
{
    static const char *const pieces[] = {"\"", ",", "\n", "\r", "'",    "=", "[",
                                         "1",  "e", " ",  "é",  "true", "x"};
    const char *text = "";
    for (uint32_t left = sky_random_next(random) % 4; left > 0; left--)
        text = sky_arena_printf(arena, "%s%s", text, pieces[sky_random_next(random) % SKY_COUNT(pieces)]);
    sky_json *list = sky_json_array(arena);
    sky_json_push(list, sky_json_text(arena, text));
    sky_json *cells[] = {
        sky_json_null(arena),       sky_json_bool(arena, *text), sky_json_number(arena, -1.5e-7), list,
        sky_json_text(arena, text), sky_json_text(arena, text)};
    return cells[sky_random_next(random) % SKY_COUNT(cells)];
}

static void a_line_reads_back_and_no_part_of_it_does(void **state)
{
    (void)state;
    sky_random random = sky_random_seeded(5);
    sky_arena arena = {0};
    sky_buf line = {0};
    for (int round = 0; round < 2000; round++) {
        sky_json *cells = sky_json_array(&arena), *read = sky_json_array(&arena);
        for (int i = 0; i <= round % 4; i++)
            sky_json_push(cells, random_cell(&arena, &random));
        sky_csv_write(&line, cells);
        assert_int_equal(sky_csv_read(&arena, sky_buf_str(&line), read), SKY_CSV_WHOLE);
        assert_true(sky_json_equal(read, cells));
        for (size_t size = 0; size < line.size; size++)
            assert_int_equal(sky_csv_read(&arena, (sky_str){line.data, size}, sky_json_array(&arena)),
                             SKY_CSV_CUT_SHORT);
        sky_buf_clear(&line);
        sky_arena_reset(&arena);
    }
    sky_buf_free(&line);
    sky_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_ranges_json_or_words),
        cmocka_unit_test(faulty_values_are_explained),
        cmocka_unit_test(a_line_reads_back_and_no_part_of_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
