/* The arithmetic that replays rest on. */
#include "support/test.h"

#include <sleef.h>

#include "base/random.h"
#include "base/scalar.h"

static void assert_same_bits(double a, double b)
{
    if (!isnan(a) || !isnan(b))
        assert_memory_equal(&a, &b, sizeof a);
}

static void check_angle(double radians)
{
    assert_same_bits(sky_sin(radians), Sleef_cinz_sind1_u10purec(radians));
    assert_same_bits(sky_cos(radians), Sleef_cinz_cosd1_u10purec(radians));
}

static void sines_are_those_of_the_portable_code(void **state)
{
    (void)state;
    const double edges[] = {0, -0.0, 0x1p-1074, 15, 1e14, 0x1p1023, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < SKY_COUNT(edges); i++)
        check_angle(edges[i]);
    sky_random random = sky_random_seeded(1);
    for (int i = 0; i < 200000; i++) {
        double fraction =
            ((double)sky_random_next(&random) * 0x1p32 + sky_random_next(&random)) * 0x1p-63 - 1;
        check_angle(ldexp(fraction, i % 8 ? i % 71 - 10 : i % 2047 - 1023));
        check_angle(i * (M_PI / 2));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sines_are_those_of_the_portable_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
