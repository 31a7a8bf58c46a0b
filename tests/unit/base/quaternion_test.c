#include "base/quaternion.h"

#include "base/random.h"
#include "support/test.h"

static float any_angle(sky_random *dice)
{
    return (float)(sky_random_next(dice) % 720) - 360;
}

static void assert_same_turn(sky_quat a, sky_quat b)
{
    assert_float_equal(fabsf(sky_quat_dot(a, b)), 1, 1e-5f);
}

static void quaternions_agree_with_matrices(void **state)
{
    (void)state;
    sky_random dice = sky_random_seeded(1);
    const sky_vec3 zero = {0, 0, 0}, one = {1, 1, 1}, point = {1, -2, 3};
    for (int i = 0; i < 500; i++) {
        const sky_vec3 angles = {any_angle(&dice), any_angle(&dice), any_angle(&dice)};
        const sky_affine m = sky_affine_compose(zero, angles, one);
        const sky_quat q = sky_quat_of_degrees(angles), yaw = sky_quat_about((sky_vec3){0, 1, 0}, angles.y);
        assert_true(sky_vec3_distance(sky_quat_turn(q, point), sky_affine_point(&m, point)) < 1e-4f);
        assert_same_turn(sky_quat_of_axes(m.x, m.y, m.z), q);
        assert_same_turn(sky_quat_of_degrees(sky_quat_degrees(q)), q);
        assert_same_turn(sky_quat_multiply(sky_quat_inverse(yaw), q),
                         sky_quat_of_degrees((sky_vec3){angles.x, 0, angles.z}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(quaternions_agree_with_matrices)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
