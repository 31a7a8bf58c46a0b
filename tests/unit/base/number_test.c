#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/color.h"
#include "base/number.h"
#include "base/random.h"

static void doubles_print_with_the_fewest_digits(void **state)
{
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "-0"},
        {0.1, "0.1"},
        {-2.5, "-2.5"},
        {0.1 + 0.2, "0.30000000000000004"},
        {1e-5, "0.00001"},
        {1e-300, "1e-300"},
        {1e21, "1e+21"},
        {123456789012, "123456789012"},
        {9007199254740991, "9007199254740991"},
        {1.0 / 3, "0.3333333333333333"},
        {5e-324, "5e-324"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++)
        assert_string_equal(sky_format_double(cases[i].value).text, cases[i].text);
}

static void floats_print_with_the_fewest_digits_for_a_float(void **state)
{
    (void)state;
    assert_string_equal(sky_format_float(0.1f).text, "0.1");
    assert_string_equal(sky_format_float(2.4f).text, "2.4");
    assert_string_equal(sky_format_float(1.0000001f).text, "1.0000001");
    assert_string_equal(sky_format_float(123456.79f).text, "123456.79");
    assert_string_equal(sky_format_float(3e15f).text, "3e+15");
    assert_string_equal(sky_format_float(-2e-7f).text, "-2e-07");
}

static int significant_digits(const char *text)
{
    int count = 0, zeros = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text >= '1' && *text <= '9') {
            count += (count ? zeros : 0) + 1;
            zeros = 0;
        }
        zeros += *text == '0';
    }
    return count;
}

/* Random bits, and the short decimals that people type. */
static double random_double(sky_random *random)
{
    uint64_t bits = (uint64_t)sky_random_next(random) << 32 | sky_random_next(random);
    double value;
    memcpy(&value, &bits, sizeof value);
    return bits % 2 ? value : (double)(int32_t)bits / pow(10, (double)(bits >> 60));
}

static void any_number_reads_back_and_no_shorter_text_does(void **state)
{
    (void)state;
    sky_random random = sky_random_seeded(1);
    for (int i = 0; i < 20000; i++) {
        double value = random_double(&random), reading = 0;
        if (!isnormal(value))
            continue;
        sky_digits digits = sky_format_double(value);
        assert_true(sky_parse_double(sky_str_of(digits.text), &reading) && reading == value);
        assert_true(strtod(digits.text, NULL) == value);

        char shorter[320];
        int count = significant_digits(digits.text);
        snprintf(shorter, sizeof shorter, "%.*g", count - 1, value);
        assert_true(count == 1 || strtod(shorter, NULL) != value);
        if (fabs(value) < 1e38)
            assert_true((float)strtod(sky_format_float((float)value).text, NULL) == (float)value);
    }
}

static void parsing_takes_the_whole_text_or_nothing(void **state)
{
    (void)state;
    double value = 0;
    assert_true(sky_parse_double(sky_str_of("7."), &value) && value == 7);
    assert_true(sky_parse_double(sky_str_of("0x10"), &value) && value == 16);
    static const char *const bad[] = {"", "-", ".", "1.2.3", "3 apples", "1,5"};
    for (size_t i = 0; i < SKY_COUNT(bad); i++)
        assert_false(sky_parse_double(sky_str_of(bad[i]), &value));

    uint64_t whole = 0;
    assert_true(sky_parse_uint64(sky_str_of("18446744073709551615"), &whole) && whole == UINT64_MAX);
    assert_false(sky_parse_uint64(sky_str_of("18446744073709551616"), &whole));
}

static void every_hex_color_is_exact_and_others_are_not(void **state)
{
    (void)state;
    for (unsigned byte = 0; byte < 255; byte++) {
        char text[10];
        snprintf(text, sizeof text, "#%02x00ff%02x", byte, byte);
        sky_color color;
        assert_true(sky_color_parse(sky_str_of(text), &color) && sky_color_is_hex(color));
        assert_string_equal(sky_color_hex(color).text, text);
    }
    assert_false(sky_color_is_hex((sky_color){0.3f, 0, 0, 1}));
    assert_string_equal(sky_color_hex((sky_color){2, -1, NAN, 1}).text, "#ff0000");
}

static void the_generator_is_pcg32(void **state)
{
    (void)state;
    sky_random random = sky_random_seeded(7);
    assert_int_equal(sky_random_next(&random), 4046551126U);
    assert_int_equal(sky_random_next(&random), 168348581U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_print_with_the_fewest_digits),
        cmocka_unit_test(floats_print_with_the_fewest_digits_for_a_float),
        cmocka_unit_test(any_number_reads_back_and_no_shorter_text_does),
        cmocka_unit_test(parsing_takes_the_whole_text_or_nothing),
        cmocka_unit_test(every_hex_color_is_exact_and_others_are_not),
        cmocka_unit_test(the_generator_is_pcg32),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
