/* The readers of .cube files and panoramas. Nothing here draws. */
#include "render/lut.h"
#include "render/panorama.h"
#include "stage.h"

#define SEVEN_ROWS "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n"
#define IDENTITY "LUT_3D_SIZE 2\n" SEVEN_ROWS "1 1 1\n"

static void assert_vec3(sky_vec3 found, float x, float y, float z, float tolerance)
{
    assert_near(found.x, x, tolerance);
    assert_near(found.y, y, tolerance);
    assert_near(found.z, z, tolerance);
}

static const sky_lut *read_lut(stage *s, const char *text, sky_error *err)
{
    write_file(s, "a.cube", sky_str_of(text));
    return sky_lut_get(&s->project, sky_str_of("a.cube"), err);
}

static void a_cube_is_read_however_it_was_saved(void **state)
{
    static const char *const spellings[] = {
        IDENTITY,
        "\xef\xbb\xbf" IDENTITY "\n\n",
        "# Made by a grader\nTITLE \"No. 2\"\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1.0 1.0\n\n" IDENTITY,
        "lut_3d_size\t2\r\n0 0 0\r\n1 0 0\r\n0 1 0\r\n1 1 0\r\n0 0 1\r\n1 0 1\r\n0 1 1\r\n 1e0\t1.0 1 #",
        "LUT_3D_SIZE 2\r0 0 0\r1 0 0\r0 1 0\r1 1 0\r0 0 1\r1 0 1\r0 1 1\r1 1 1\r",
    };
    for (size_t i = 0; i < SKY_COUNT(spellings); i++) {
        sky_error err;
        const sky_lut *lut = read_lut(*state, spellings[i], &err);
        assert_ok(lut, &err);
        assert_int_equal(lut->size, 2);
        for (int row = 0; row < 8; row++)
            assert_vec3(lut->entries[row], (float)(row & 1), (float)(row >> 1 & 1), (float)(row >> 2), 0);
    }
}

static void three_curves_become_a_cube(void **state)
{
    sky_error err;
    const sky_lut *lut =
        read_lut(*state, "LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0.1 2\n0 1 0.5\n0.25 0.5 0.5\n1 0 0.5\n", &err);
    assert_ok(lut, &err);
    const int last = lut->size - 1, last_green = last * lut->size;
    assert_vec3(lut->entries[last], 1, 1, 0.5f, 1e-6f);
    assert_vec3(lut->entries[last_green + last / 3], 1 / 6.0f, 0, 0.5f, 1e-6f);
    assert_vec3(lut->high, 2, 2, 2, 0);
}

static void a_damaged_cube_is_refused_with_its_place(void **state)
{
    static const struct {
        const char *text, *says;
    } faults[] = {
        {"", "a.cube: there is no LUT_3D_SIZE"},
        {SEVEN_ROWS, "a.cube: there is no LUT_3D_SIZE"},
        {"LUT_3D_SIZE 1\n0 0 0\n", "a.cube:1: the size must be a whole number from 2 to 129"},
        {"\nLUT_3D_SIZE 99999999999999999999999\n", "a.cube:2: the size must be"},
        {"LUT_3D_SIZE 2\n" SEVEN_ROWS, "calls for 8 rows, but it has 7"},
        {IDENTITY "1 1 1\n", "calls for 8 rows, but it has 9"},
        {"LUT_3D_SIZE 2\n0,5 0 0\n", "a.cube:2: expected 3 numbers, but found \"0,5 0 0\""},
        {"LUT_3D_SIZE 2\n0 0\n", "a.cube:2: expected 3 numbers"},
        {"LUT_3D_SIZE 2\n0 0 0 0\n", "a.cube:2: expected 3 numbers"},
        {"LUT_3D_SIZE 2\n" SEVEN_ROWS "nan 1 1\n", "a.cube:9: expected 3 numbers"},
        {"LUT_3D_SIZE 2\n" SEVEN_ROWS "1e99 1 1\n", "a.cube:9: expected 3 numbers"},
        {"LUT_1D_SIZE 2\n" IDENTITY, "both a 1D and a 3D table"},
        {"DOMAIN_MIN 0 1 0\n" IDENTITY, "DOMAIN_MIN must be below DOMAIN_MAX"},
    };
    for (size_t i = 0; i < SKY_COUNT(faults); i++) {
        sky_error err;
        assert_null(read_lut(*state, faults[i].text, &err));
        assert_int_equal(err.code, SKY_ERR_INVALID_ASSET);
        assert_contains(err.message, faults[i].says);
    }
}

static const sky_panorama *read_panorama(stage *s, sky_error *err)
{
    return sky_panorama_get(&s->project, sky_str_of("a.hdr"), err);
}

static void an_even_panorama_gives_the_same_light_from_all_sides(void **state)
{
    sky_error err;
    write_panorama(*state, "a.hdr", 1, 1, (const rgbe[]){{128, 64, 32, 130}});
    const sky_panorama *panorama = read_panorama(*state, &err);
    assert_ok(panorama, &err);
    assert_vec3(panorama->harmonics[0], 2, 1, 0.5f, 0.005f);
    for (int term = 1; term < SKY_PANORAMA_HARMONICS; term++)
        assert_vec3(panorama->harmonics[term], 0, 0, 0, 0.005f);
    for (int level = 0; level < SKY_PANORAMA_BLURS; level++)
        assert_vec3(panorama->blurs[level].texels[0], 2, 1, 0.5f, 0.005f);
}

static void the_sun_of_a_panorama_is_found_and_left_out_of_its_light(void **state)
{
    enum { WIDTH = 64, HEIGHT = 32 };
    rgbe texels[HEIGHT][WIDTH];
    memset(texels, 128, sizeof texels);
    texels[7][47].exponent = texels[7][48].exponent = texels[8][47].exponent = texels[8][48].exponent = 141;
    write_panorama(*state, "a.hdr", WIDTH, HEIGHT, &texels[0][0]);

    sky_error err;
    const sky_panorama *panorama = read_panorama(*state, &err);
    assert_ok(panorama, &err);
    assert_vec3(panorama->toward_brightest, sqrtf(0.5f), sqrtf(0.5f), 0, 0.01f);
    assert_true(panorama->harmonics[0].x < 1.5f); /* with the sun it would be 9 */
}

static void a_damaged_panorama_is_refused(void **state)
{
    static const struct {
        const char *text, *says;
    } faults[] = {
        {"", "it is empty"},
        {"v/1\x01", "in another format"},
        {"#?RADIANCE\n\n", "-Y HEIGHT +X WIDTH"},
        {"#?RADIANCE\n\n-Y 0 +X 4\n", "no pixels"},
        {"#?RADIANCE\n\n-Y 1 +X 2\n1234567", "cut short"},
        {"#?RADIANCE\n\n-Y 1 +X 99999\n", "a side is at most 16384"},
    };
    for (size_t i = 0; i < SKY_COUNT(faults); i++) {
        sky_error err;
        write_file(*state, "a.hdr", sky_str_of(faults[i].text));
        assert_null(read_panorama(*state, &err));
        assert_contains(err.message, "a.hdr");
        assert_contains(err.message, faults[i].says);
    }
}

static void a_lack_of_memory_is_an_error_that_is_not_remembered(void **state)
{
    stage *s = *state;
    write_panorama(s, "a.hdr", 1, 1, (const rgbe[]){{128, 128, 128, 128}});
    write_file(s, "a.cube", sky_str_of("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n"));
    for (size_t nth = 1;; nth++) {
        sky_error err;
        test_fail_allocation(nth);
        const bool ok = read_panorama(s, &err) && sky_lut_get(&s->project, sky_str_of("a.cube"), &err);
        const bool struck = test_allocation_failed();
        assert_true(ok || (struck && err.code == SKY_ERR_OUT_OF_MEMORY));
        if (!struck)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_cube_is_read_however_it_was_saved),
        STAGE_TEST(three_curves_become_a_cube),
        STAGE_TEST(a_damaged_cube_is_refused_with_its_place),
        STAGE_TEST(an_even_panorama_gives_the_same_light_from_all_sides),
        STAGE_TEST(the_sun_of_a_panorama_is_found_and_left_out_of_its_light),
        STAGE_TEST(a_damaged_panorama_is_refused),
        STAGE_TEST(a_lack_of_memory_is_an_error_that_is_not_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
