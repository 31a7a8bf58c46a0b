#include "support/test.h"

#include "base/base64.h"
#include "base/suggest.h"
#include "base/text.h"
#include "base/utf8.h"

#define BYTES(literal) ((sky_str){literal, sizeof(literal) - 1})

static void every_marked_encoding_gives_the_same_text(void **state)
{
    (void)state;
    const sky_str files[] = {
        BYTES("\xc3\xa9\xf0\x9f\x9a\x80\r\n"),
        BYTES("\xef\xbb\xbf\xc3\xa9\xf0\x9f\x9a\x80\r\n"),
        BYTES("\xff\xfe\xe9\0\x3d\xd8\x80\xde\r\0\n\0"),
        BYTES("\xfe\xff\0\xe9\xd8\x3d\xde\x80\0\r\0\n"),
    };
    for (size_t i = 0; i < SKY_COUNT(files); i++) {
        sky_buf bytes = {0};
        sky_error err;
        sky_buf_append(&bytes, files[i]);
        assert_ok(sky_text_decode(&bytes, &err), &err);
        assert_string_equal(bytes.data, files[0].data);
        sky_buf_free(&bytes);
    }
}

static void bad_bytes_are_reported_with_their_line(void **state)
{
    (void)state;
    const sky_str files[] = {BYTES("a\n\xe9"), BYTES("a\n\xc0\x80"), BYTES("a\n\xed\xa0\x80"),
                             BYTES("\xff\xfe\n\0\x3d\xd8")};
    for (size_t i = 0; i < SKY_COUNT(files); i++) {
        sky_buf bytes = {0};
        sky_error err;
        sky_buf_append(&bytes, files[i]);
        assert_false(sky_text_decode(&bytes, &err));
        assert_int_equal(err.code, SKY_ERR_INVALID_ENCODING);
        assert_int_equal(err.line, 2);
        sky_buf_free(&bytes);
    }
}

static void code_points_are_counted_and_never_cut(void **state)
{
    (void)state;
    sky_str text = sky_str_of("a\xc3\xa9\xe9\x9b\xaa\xf0\x9f\x9a\x80 and more \xc3\xa9");
    assert_int_equal(sky_utf8_count(text), 15);
    assert_int_equal(sky_utf8_offset(text, 3), 6);
    assert_int_equal(sky_utf8_truncate(text, 9).size, 6);
}

static void a_long_error_is_cut_between_code_points(void **state)
{
    (void)state;
    sky_error err;
    sky_error_set(&err, SKY_ERR_IO, "x");
    for (int i = 0; i < 400; i++)
        sky_error_prefix(&err, "\xe9\x9b\xaa");
    sky_str message = sky_str_of(err.message);
    assert_int_equal(sky_utf8_valid_size(message), message.size);
    assert_true(sky_str_ends_with(message, sky_str_of("...")));
}

static void a_suggestion_is_the_first_of_the_nearest(void **state)
{
    (void)state;
    static const char *const candidates[] = {"elsewhere", "Rang", "RANGE", "rangy", "range"};
    sky_suggestion suggestion = sky_suggest_start(sky_str_of("ranges"), 2);
    sky_error err = {0};
    for (size_t i = 0; i < SKY_COUNT(candidates); i++) {
        sky_suggest_offer(&suggestion, sky_str_of(candidates[i]));
        assert_int_equal(sky_suggest_hint(&suggestion, &err), i > 0);
    }
    assert_string_equal(err.hint, "did you mean \"RANGE\"?");
}

static void base64_pads_the_last_group(void **state)
{
    (void)state;
    sky_buf out = {0};
    sky_base64_encode(&out, sky_str_of("sky"));
    sky_base64_encode(&out, sky_str_of("\xff\xfe"));
    sky_base64_encode(&out, sky_str_of("s"));
    assert_string_equal(out.data, "c2t5//4=cw==");

    sky_buf_clear(&out);
    assert_true(sky_base64_decode(&out, sky_str_of("c2t5//4=")));
    assert_string_equal(out.data, "sky\xff\xfe");
    assert_false(sky_base64_decode(&out, sky_str_of("c2t!")));
    sky_buf_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_marked_encoding_gives_the_same_text),
        cmocka_unit_test(bad_bytes_are_reported_with_their_line),
        cmocka_unit_test(code_points_are_counted_and_never_cut),
        cmocka_unit_test(a_long_error_is_cut_between_code_points),
        cmocka_unit_test(a_suggestion_is_the_first_of_the_nearest),
        cmocka_unit_test(base64_pads_the_last_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
