/* Pixels against what docs/sky.md and docs/pictures.md say. The tests share a stage, and so its shaders. */
#include "stage.h"

#define CARD \
    "'transform': {'position': [%s], 'scale': %d}, 'mesh': {'mesh': 'quad', 'unlit': true, 'color': '%s'}"
#define FLOOR \
    "'transform': {'position': [0, -2, 0], 'scale': 40}, 'mesh': {'mesh': 'plane', 'color': '#fff', %s}"

static int clear_stage(void **state)
{
    stage *s = *state;
    sky_error err;
    while (s->scene->last != s->camera)
        assert_ok(sky_entity_destroy(s->scene, s->scene->last, &err), &err);
    set_environment(s, "'skyMode': 'gradient', 'skyTop': '#000', 'skyHorizon': '#000', 'ground': '#000', "
                       "'sunIntensity': 0, 'ambient': 0, 'reflections': 0, 'clouds': 0, 'stars': 0, 'ao': 0, "
                       "'ssr': 0, 'sharpen': 0, 'look': 'none', 'lut': '', 'lookStrength': 1, 'grain': 0, "
                       "'temperature': 0, 'tint': 0, 'autoExposure': false, 'fogDensity': 0");
    s->options.style = (sky_style){0};
    s->options.width = STAGE_WIDTH / 2;
    s->options.height = STAGE_HEIGHT / 2;
    return 0;
}

static sky_pixel seen_with(stage *s, const char *environment, float x, float y)
{
    set_environment(s, environment);
    shoot(s);
    return seen_at(s, x, y);
}

/* Of the pixels in these rows, those whose red is in the range. */
static int count_red(const stage *s, int from_row, int to_row, int least, int most)
{
    int count = 0;
    for (int y = from_row; y < to_row; y++) {
        for (int x = 0; x < s->capture.image.width; x++) {
            const int red = sky_image_at(&s->capture.image, x, y)->r;
            count += red >= least && red <= most;
        }
    }
    return count;
}

static void the_atmosphere_is_blue_at_noon_red_at_sunset_and_dark_at_night(void **state)
{
    stage *s = *state;
    const sky_pixel noon = seen_with(
        s, "'skyMode': 'atmosphere', 'sunIntensity': 1, 'sunAzimuth': 180, 'sunElevation': 70", 3, 4.5f);
    assert_true(noon.b > noon.g + 10 && noon.g > noon.r + 10);
    assert_true(seen_at(s, 3, 0.5f).r > noon.r + 20);

    const sky_pixel sunset = seen_with(s, "'sunElevation': 1", 2, 0.4f);
    assert_true(sunset.r > sunset.b + 40);
    assert_in_range(seen_with(s, "'sunElevation': -30", 3, 4.5f).b, 1, 50);
}

static void fog_darkens_with_the_atmosphere(void **state)
{
    stage *s = *state;
    add(s, FLOOR, "'roughness': 1");
    set_environment(s, "'skyMode': 'atmosphere', 'sunIntensity': 2, 'fogColor': '#aaa', 'fogDensity': 1");
    assert_grey(seen_with(s, "'sunElevation': 50", 0, -3), 0xaa, 1);
    assert_in_range(seen_with(s, "'sunElevation': -30", 0, -3).g, 1, 50);
}

static void stars_show_only_in_a_dark_sky_above_the_horizon(void **state)
{
    stage *s = *state;
    seen_with(s, "'stars': 0.2", 0, 0);
    const int few = count_red(s, 0, 45, 30, 255);
    seen_with(s, "'stars': 1", 0, 0);
    assert_true(few > 0 && count_red(s, 0, 45, 30, 255) > 2 * few);
    assert_int_equal(count_red(s, 45, 90, 1, 255), 0);

    seen_with(s, "'skyTop': '#ccc', 'skyHorizon': '#ccc'", 0, 0);
    assert_int_equal(count_red(s, 0, 45, 0xcd, 255), 0);
}

static int cloudy_pixels(stage *s, const char *environment)
{
    seen_with(s, environment, 0, 0);
    return count_red(s, 0, 30, 20, 255);
}

static void clouds_cover_as_much_of_the_sky_as_asked(void **state)
{
    stage *s = *state;
    const int all = 30 * s->options.width;
    set_environment(s, "'skyTop': '#0af', 'skyHorizon': '#0af', 'cloudScale': 0.3");
    assert_int_equal(cloudy_pixels(s, "'clouds': 0"), 0);
    assert_in_range(cloudy_pixels(s, "'clouds': 0.2"), all / 20, all * 2 / 5);
    assert_in_range(cloudy_pixels(s, "'clouds': 0.5"), all * 2 / 5, all * 4 / 5);
    assert_int_equal(cloudy_pixels(s, "'clouds': 1"), all);
}

static void a_panorama_is_seen_turned_and_mirrored_and_gives_light(void **state)
{
    stage *s = *state;
    const rgbe red = {128, 0, 0, 128}, green = {0, 128, 0, 128};
    write_panorama(s, "sky.hdr", 8, 1, (const rgbe[]){green, green, red, red, red, red, green, green});
    assert_pixel(seen_with(s, "'skyMode': 'hdri', 'hdri': 'sky.hdr'", 0, 3), srgb(0.5), 0, 0, 1);
    assert_pixel(seen_with(s, "'hdriRotation': 180, 'hdriIntensity': 0.5", 0, 3), 0, srgb(0.25), 0, 1);

    sky_entity *ball = add(s, "'transform': {'scale': 4}, 'mesh': {'mesh': 'sphere', 'color': '#fff'}");
    assert_near(seen_with(s, "'ambient': 1", 0, 0).r, srgb(0.25), 3);
    change(s, ball, "'mesh': {'metallic': 1, 'roughness': 0.02}");
    assert_pixel(seen_with(s, "'reflections': 1", 0, 0), srgb(0.25), 0, 0, 8);

    assert_grey(seen_with(s, "'hdri': 'absent.hdr'", 0, 3), 0, 0);
    assert_warned(s, "hdri is not used");
}

static void occlusion_darkens_a_corner_but_not_an_open_floor(void **state)
{
    stage *s = *state;
    add(s, FLOOR, "'roughness': 1");
    add(s, "'transform': {'scale': 30}, 'mesh': {'mesh': 'quad', 'color': '#fff', 'roughness': 1}");
    set_environment(s, "'skyTop': '#fff', 'skyHorizon': '#fff', 'ground': '#fff', 'ambient': 0.5");
    assert_grey(seen_with(s, "'ao': 0", 0, -1.8f), srgb(0.5), 1);
    assert_true(seen_with(s, "'ao': 1, 'aoRadius': 1", 0, -1.8f).r < srgb(0.5) - 12);
    assert_grey(seen_at(s, 0, -4.5f), srgb(0.5), 2);
    assert_grey(seen_at(s, 0, 2), srgb(0.5), 2);

    s->options.style.quality = SKY_QUALITY_FAST;
    assert_grey(seen_with(s, "", 0, -1.8f), srgb(0.5), 1);
}

static void a_smooth_floor_mirrors_what_stands_on_it_at_full_quality(void **state)
{
    stage *s = *state;
    sky_entity *floor = add(s, FLOOR, "'metallic': 1, 'roughness': 0.02");
    add(s, CARD, "0, 0, 0", 4, "#f00");
    assert_pixel(seen_with(s, "'ssr': 1", 0, -3.5f), 255, 0, 0, 10);
    assert_grey(seen_at(s, 4, -3.5f), 0, 0);
    assert_near(seen_with(s, "'ssr': 0.5", 0, -3.5f).r, srgb(0.5), 10);

    s->options.style.quality = SKY_QUALITY_BALANCED;
    assert_grey(seen_with(s, "", 0, -3.5f), 0, 0);
    s->options.style.quality = SKY_QUALITY_FULL;
    change(s, floor, "'mesh': {'roughness': 0.5}");
    assert_grey(seen_with(s, "", 0, -3.5f), 0, 0);
}

static void looks_and_white_balance_shift_colors_their_way(void **state)
{
    stage *s = *state;
    add(s, CARD, "-3, 0, 0", 4, "#808080");
    add(s, CARD, "3, 0, 0", 4, "#a06050");
    static const char *const warmer[] = {"'look': 'warm'", "'look': 'golden_hour'", "'look': 'vintage'",
                                         "'look': 'none', 'temperature': 0.5"};
    static const char *const cooler[] = {"'temperature': -0.5", "'temperature': 0, 'look': 'cool'",
                                         "'look': 'moonlight'"};
    for (size_t i = 0; i < SKY_COUNT(warmer); i++)
        assert_true(seen_with(s, warmer[i], -3, 0).r - 10 > seen_at(s, -3, 0).b);
    for (size_t i = 0; i < SKY_COUNT(cooler); i++)
        assert_true(seen_with(s, cooler[i], -3, 0).r + 10 < seen_at(s, -3, 0).b);

    const sky_pixel noir = seen_with(s, "'look': 'noir'", 3, 0),
                    vivid = seen_with(s, "'look': 'vivid'", 3, 0);
    assert_grey(noir, noir.g, 0);
    assert_true(vivid.r - vivid.b > 0xa0 - 0x50 + 20);
    assert_pixel(seen_with(s, "'lookStrength': 0", 3, 0), 0xa0, 0x60, 0x50, 1);
}

static void a_lut_takes_the_place_of_the_look_and_follows_its_file(void **state)
{
    stage *s = *state;
    add(s, CARD, "0, 0, 0", 4, "#c08040");
    write_file(s, "a.cube",
               sky_str_of("LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1"));
    assert_pixel(seen_with(s, "'look': 'noir', 'lut': 'a.cube'", 0, 0), 0x40, 0x80, 0xc0, 1);
    assert_grey(seen_with(s, "'lookStrength': 0.5", 0, 0), 0x80, 1);

    write_file(s, "a.cube", sky_str_of("LUT_1D_SIZE 2\n1 1 1\n0 0 0"));
    assert_pixel(seen_with(s, "'lookStrength': 1", 0, 0), 0x3f, 0x7f, 0xbf, 1);
    write_file(s, "a.cube", sky_str_of("LUT_1D_SIZE 2\n1 1"));
    assert_pixel(seen_with(s, "'look': 'none'", 0, 0), 0xc0, 0x80, 0x40, 1);
    assert_warned(s, "lut is not used: a.cube:2");
}

static void auto_exposure_goes_most_of_the_way_to_middle_grey(void **state)
{
    stage *s = *state;
    add(s, CARD, "0, 0, 0", 40, "#404040");
    const double light = 0.0513, adapted = light * pow(0.22 / (light + 0.004), 0.8);
    assert_grey(seen_with(s, "'autoExposure': true", 0, 0), srgb(adapted), 2);
}

static void a_lens_blurs_what_is_not_at_its_focus(void **state)
{
    stage *s = *state;
    s->options.width = STAGE_WIDTH;
    s->options.height = STAGE_HEIGHT;
    add(s, CARD, "0, 0, 0", 4, "#fff");
    s->options.style.lens = (sky_lens){.aperture = 1};
    assert_int_equal(seen_with(s, "", 1.92f, 0).r, 255);
    s->options.style.lens.focus_distance = 1;
    assert_true(seen_with(s, "", 1.92f, 0).r < 240);
    assert_grey(seen_at(s, 0, 0), 255, 0);
    assert_grey(seen_at(s, 3, 0), 0, 0);
}

static void grain_keeps_the_mean_and_is_the_same_in_each_picture(void **state)
{
    stage *s = *state;
    const int all = s->options.width * s->options.height;
    add(s, CARD, "0, 0, 0", 40, "#808080");
    seen_with(s, "'grain': 1", 0, 0);
    const int darker = count_red(s, 0, 90, 0, 0x7a);
    assert_true(darker > all / 4);
    assert_near(count_red(s, 0, 90, 0x86, 255), darker, 0.04 * all);
    shoot(s);
    assert_int_equal(count_red(s, 0, 90, 0, 0x7a), darker);
}

static void an_entity_with_a_mesh_and_marks_is_listed_once(void **state)
{
    stage *s = *state;
    sky_entity *card = add(s, CARD, "0, 0, 0", 2, "#fff");
    plan(s);
    sky_sketch_mark(&s->frame.sketch, card, (sky_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 0.001f}, {3, 0, 0}});
    sky_visible_list visible = {0};
    assert_true(sky_visible_find(&visible, &s->frame));
    assert_int_equal(visible.count, 1);
    assert_int_equal(visible.items[0].box.width, 5 * STAGE_PIXELS_PER_METER);
    sky_array_free(&visible);
}

#define SKY_TEST(name) cmocka_unit_test_setup(name, clear_stage)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SKY_TEST(the_atmosphere_is_blue_at_noon_red_at_sunset_and_dark_at_night),
        SKY_TEST(fog_darkens_with_the_atmosphere),
        SKY_TEST(stars_show_only_in_a_dark_sky_above_the_horizon),
        SKY_TEST(clouds_cover_as_much_of_the_sky_as_asked),
        SKY_TEST(a_panorama_is_seen_turned_and_mirrored_and_gives_light),
        SKY_TEST(occlusion_darkens_a_corner_but_not_an_open_floor),
        SKY_TEST(a_smooth_floor_mirrors_what_stands_on_it_at_full_quality),
        SKY_TEST(looks_and_white_balance_shift_colors_their_way),
        SKY_TEST(a_lut_takes_the_place_of_the_look_and_follows_its_file),
        SKY_TEST(auto_exposure_goes_most_of_the_way_to_middle_grey),
        SKY_TEST(a_lens_blurs_what_is_not_at_its_focus),
        SKY_TEST(grain_keeps_the_mean_and_is_the_same_in_each_picture),
        SKY_TEST(an_entity_with_a_mesh_and_marks_is_listed_once),
    };
    return cmocka_run_group_tests(tests, stage_setup, stage_teardown);
}
