/* The arithmetic that replays rest on. */
#include "support/test.h"

#include "base/random.h"
#include "base/scalar.h"

/* Within one unit in the last place of a value that has eleven bits more. */
static void assert_faithful(double found, long double exact)
{
    if (isnan(exact))
        assert_true(isnan(found));
    else if (!(nextafter(found, -2) < exact && exact < nextafter(found, 2)) ||
             !signbit(found) != !signbit(exact))
        fail_msg("%a is not %La", found, exact);
}

static void check_angle(double radians)
{
    assert_faithful(sky_sin(radians), sinl(radians));
    assert_faithful(sky_cos(radians), cosl(radians));
}

static void sines_are_right_to_the_last_place(void **state)
{
    (void)state;
    const double edges[] = {0, -0.0, 0x1p-1074, 15, 1e14, 0x1p1023, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < SKY_COUNT(edges); i++)
        check_angle(edges[i]);
    sky_random random = sky_random_seeded(1);
    for (int i = 0; i < 200000; i++) {
        double fraction =
            ((double)sky_random_next(&random) * 0x1p32 + sky_random_next(&random)) * 0x1p-63 - 1;
        check_angle(ldexp(fraction, i % 8 ? i % 31 - 12 : i % 2047 - 1023));
        check_angle(i * (M_PI / 4));
        check_angle(i * (M_PI / 4) + fraction * 0x1p-10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sines_are_right_to_the_last_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
