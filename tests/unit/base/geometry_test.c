#include "support/test.h"

#include "base/geometry.h"
#include "base/random.h"

static void assert_near(sky_vec3 actual, sky_vec3 expected)
{
    if (!(sky_vec3_distance(actual, expected) < 2e-3f))
        fail_msg("(%g, %g, %g) is not (%g, %g, %g)", actual.x, actual.y, actual.z, expected.x, expected.y,
                 expected.z);
}

static sky_vec3 random_vector(sky_random *random, float low, float high)
{
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = low + (high - low) * sky_random_unit(random);
    return (sky_vec3){parts[0], parts[1], parts[2]};
}

static void quarter_turns_are_exact(void **state)
{
    (void)state;
    sky_affine turned = sky_affine_compose((sky_vec3){0, 0, 0}, (sky_vec3){0, 450, 0}, (sky_vec3){1, 1, 1});
    assert_true(sky_vec3_equal(sky_affine_direction(&turned, (sky_vec3){0, 0, -1}), (sky_vec3){-1, 0, 0}));
}

static void decomposing_and_inverting_undo_composing(void **state)
{
    (void)state;
    sky_random random = sky_random_seeded(4);
    for (int round = 0; round < 2000; round++) {
        sky_vec3 position = random_vector(&random, -9, 9), rotation = random_vector(&random, -180, 180);
        sky_vec3 scale = random_vector(&random, 0.5f, 3), point = random_vector(&random, -2, 2);
        rotation.x = round % 10 ? rotation.x : 90;
        scale.y *= round % 3 ? 1 : -1;
        sky_affine original = sky_affine_compose(position, rotation, scale), inverse = SKY_AFFINE_IDENTITY;

        sky_affine_decompose(&original, &position, &rotation, &scale);
        sky_affine again = sky_affine_compose(position, rotation, scale);
        assert_near(sky_affine_point(&again, point), sky_affine_point(&original, point));

        assert_true(sky_affine_invert(&original, &inverse));
        sky_affine there_and_back = sky_affine_multiply(&inverse, &original);
        assert_near(sky_affine_point(&there_and_back, point), point);

        sky_affine facing = sky_affine_compose(position, sky_rotation_facing(point), (sky_vec3){1, 1, 1});
        assert_near(sky_vec3_negate(facing.z), sky_vec3_normalize(point));
    }
}

static void the_short_cut_of_fmod_changes_no_result(void **state)
{
    (void)state;
    static const double numbers[] = {-7, -0.0, 0, 1, 3, 6, 2.5, 2147483647, 2147483648.0, 1e300};
    for (size_t i = 0; i < SKY_COUNT(numbers); i++) {
        for (size_t j = 3; j < SKY_COUNT(numbers); j++) {
            double ours = sky_fmod(numbers[i], numbers[j]), theirs = fmod(numbers[i], numbers[j]);
            assert_true(ours == theirs && !signbit(ours) == !signbit(theirs));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(decomposing_and_inverting_undo_composing),
        cmocka_unit_test(the_short_cut_of_fmod_changes_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
