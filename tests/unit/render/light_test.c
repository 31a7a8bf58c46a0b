/* Pixels against the formulas of docs/surfaces.md and docs/pictures.md. */
#include "stage.h"

static sky_entity *add_wall(stage *s)
{
    return add(s, "'transform': {'scale': 30}, 'mesh': {'mesh': 'quad', 'color': '#fff', 'roughness': 1}");
}

static sky_entity *add_lamp(stage *s, int z, const char *fields)
{
    return add(s, "'transform': {'position': [0, 0, %d]}, 'light': {'color': '#fff', 'specular': 0, %s}", z,
               fields);
}

static void a_matte_surface_gives_back_the_sun_by_the_cosine(void **state)
{
    stage *s = *state;
    add_wall(s);
    set_environment(s, "'sunIntensity': 0.5, 'sunAzimuth': 0, 'sunElevation': 0");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), srgb(0.5), 2);
    set_environment(s, "'sunAzimuth': 60");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), srgb(0.25), 2);
    set_environment(s, "'sunElevation': -5");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), 0, 0);
}

static void a_point_light_fades_with_distance_and_ends_at_its_range(void **state)
{
    stage *s = *state;
    add_wall(s);
    sky_entity *lamp = add_lamp(s, 2, "'intensity': 2.5, 'range': 6");
    for (int softening = 1; softening >= 0; softening--) {
        shoot(s);
        for (int x = 0; x < 8; x++) {
            double distance = hypot(x, 2), window = pow(fmax(1 - pow(distance / 6, 4), 0), 2);
            assert_grey(seen_at(s, x, 0),
                        srgb(2.5 * window / (distance * distance + softening) * 2 / distance), 3);
        }
        change(s, lamp, "'light': {'attenuation': 'inverse_square'}");
    }
}

static void a_spot_lights_its_cone_only(void **state)
{
    stage *s = *state;
    add_wall(s);
    sky_entity *lamp = add_lamp(s, 5, "'kind': 'spot', 'intensity': 13, 'range': 100, 'spotAngle': 20");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), srgb(0.5), 2);
    assert_grey(seen_at(s, 1.9f, 0), 0, 0);
    change(s, lamp, "'transform': {'rotation': [0, 40, 0]}");
    shoot(s);
    assert_true(seen_at(s, -4, 0).r > 100 && seen_at(s, 0, 0).r == 0);
}

static void lamps_add_subtract_tint_fade_and_keep_to_their_layers(void **state)
{
    stage *s = *state;
    add_wall(s);
    add_lamp(s, 0, "'kind': 'directional', 'intensity': 0.75");
    add_lamp(s, 0, "'kind': 'directional', 'intensity': 0.25, 'negative': true");
    add_lamp(s, 0, "'kind': 'directional', 'cullMask': 2");
    add_lamp(s, 1, "'distanceFade': true, 'fadeBegin': 1, 'fadeLength': 1");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), srgb(0.5), 1);

    add_lamp(s, 0, "'kind': 'directional', 'intensity': 0.5, 'temperature': 2000");
    shoot(s);
    assert_true(seen_at(s, 0, 0).r == 255 && seen_at(s, 0, 0).b < srgb(0.55));
}

static void unlit_color_and_emission_need_no_light(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'position': [-2, 0, 0]}, 'mesh': {'color': '#c08040', 'unlit': true}");
    add(s, "'mesh': {'color': '#c08040'}");
    add(s, "'transform': {'position': [2, 0, 0]}, 'mesh': {'emissive': [1, 0, 0, 0.25]}");
    add(s, "'transform': {'position': [4, 0, 0]}, 'mesh': {'color': '#123456', 'shading': 'unlit'}");
    shoot(s);
    assert_pixel(seen_at(s, -2, 0), 0xc0, 0x80, 0x40, 0);
    assert_grey(seen_at(s, 0, 0), 0, 0);
    assert_pixel(seen_at(s, 2, 0), srgb(0.25), 0, 0, 1);
    assert_pixel(seen_at(s, 4, 0), 0x12, 0x34, 0x56, 0);
}

static void the_sky_is_a_gradient_that_lights_and_is_mirrored(void **state)
{
    stage *s = *state;
    set_environment(s, "'skyTop': '#00f', 'skyHorizon': '#f00', 'ground': '#0f0', 'reflections': 1");
    sky_entity *ball = add(s, "'transform': {'scale': 4}, 'mesh': {'mesh': 'sphere', 'color': '#fff', "
                              "'metallic': 1, 'roughness': 0.02}");
    shoot(s);
    double top = pow(1.4 * 4 / hypot(4, 10) + 0.05, 0.6);
    assert_pixel(seen_at(s, 0, 4), srgb(1 - top), 0, srgb(top), 3);
    assert_pixel(seen_at(s, 0, -4), srgb(0.55), srgb(0.45), 0, 2);
    assert_pixel(seen_at(s, 0, 1.4f), 0, 0, 255, 12);
    assert_pixel(seen_at(s, 0, -1.4f), 0, 255, 0, 12);

    change(s, ball, "'mesh': {'metallic': 0}");
    set_environment(
        s, "'skyTop': '#fff', 'skyHorizon': '#fff', 'ground': '#fff', 'reflections': 0, 'ambient': 0.3");
    shoot(s);
    assert_grey(seen_at(s, 1, 1), srgb(0.3), 1);
}

static void the_sun_has_a_disc(void **state)
{
    stage *s = *state;
    set_environment(s, "'sunIntensity': 1, 'sunAzimuth': 180, 'sunElevation': 11.31");
    shoot(s);
    assert_grey(seen_at(s, 0, 2), 255, 0);
    assert_true(seen_at(s, 5, 2).r < 20);
}

static void fog_thickens_with_distance_and_spares_unlit_surfaces(void **state)
{
    stage *s = *state;
    sky_entity *wall = add_wall(s);
    set_environment(s, "'fogColor': '#fff', 'fogDensity': 0.03");
    shoot(s);
    assert_grey(seen_at(s, 8, 0), srgb(1 - exp(-0.03 * hypot(8, 10))), 1);

    set_environment(s, "'fogHeight': 0.5");
    shoot(s);
    assert_grey(seen_at(s, 0, 4), srgb(1 - exp(-0.09 * hypot(4, 10) * (1 - exp(-2)) / 2)), 2);

    change(s, wall, "'mesh': {'color': '#000', 'unlit': true}");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), 0, 0);
}

static void a_shadow_falls_away_from_the_sun_and_touches_its_caster(void **state)
{
    stage *s = *state;
    change(s, s->camera, "'camera': {'orthographic': true}");
    set_environment(s, "'sunIntensity': 1, 'sunAzimuth': 45, 'sunElevation': 0");
    add_wall(s);
    sky_entity *block = add(s, "'transform': {'position': [0, 0, 1], 'scale': 2}, 'mesh': {}");
    shoot(s);
    assert_grey(seen_at(s, -1.03f, 0), 0, 0);
    assert_grey(seen_at(s, -2.8f, 0), 0, 0);
    assert_grey(seen_at(s, -3.2f, 0), srgb(sqrt(0.5)), 3);
    assert_grey(seen_at(s, 1.1f, 0), srgb(sqrt(0.5)), 3);

    set_environment(s, "'shadowSoftness': 6");
    shoot(s);
    assert_in_range(seen_at(s, -3, 0).r, 40, srgb(sqrt(0.5)) - 20);

    change(s, block, "'mesh': {'castShadows': false}");
    shoot(s);
    assert_grey(seen_at(s, -2, 0), srgb(sqrt(0.5)), 3);
}

static int largest_difference(const sky_image *a, const sky_image *b)
{
    int largest = 0;
    for (int i = 0; i < a->width * a->height; i++)
        largest = SKY_MAX(largest, abs(a->pixels[i].r - b->pixels[i].r));
    return largest;
}

static void a_floor_does_not_shade_itself_at_any_height_of_the_sun(void **state)
{
    stage *s = *state;
    static const char *const suns[] = {"'sunElevation': 3", "'sunElevation': 40", "'sunElevation': 90"};
    set_environment(s, "'sunIntensity': 0.9");
    sky_entity *floor =
        add(s, "'transform': {'position': [0, -2, 0], 'scale': 400}, 'mesh': {'mesh': 'plane'}");
    for (size_t i = 0; i < SKY_COUNT(suns); i++) {
        set_environment(s, suns[i]);
        change(s, floor, "'mesh': {'castShadows': false}");
        shoot(s);
        sky_image plain = s->capture.image;
        s->capture.image = (sky_image){0};
        change(s, floor, "'mesh': {'castShadows': true}");
        shoot(s);
        assert_int_equal(largest_difference(&plain, &s->capture.image), 0);
        sky_image_free(&plain);
    }
}

static void tonemaps_keep_the_order_of_brightness_and_spare_highlights(void **state)
{
    stage *s = *state;
    static const char *const tonemaps[] = {"'tonemap': 'aces'", "'tonemap': 'agx'", "'tonemap': 'neutral'",
                                           "'tonemap': 'filmic'"};
    static const char *const lights[] = {"0", "0.05", "0.18", "1", "2"};
    for (int x = 0; x < (int)SKY_COUNT(lights); x++)
        add(s, "'transform': {'position': [%d, 0, 0]}, 'mesh': {'mesh': 'quad', 'emissive': [1, 1, 1, %s]}",
            x, lights[x]);
    for (size_t i = 0; i < SKY_COUNT(tonemaps); i++) {
        set_environment(s, tonemaps[i]);
        shoot(s);
        assert_grey(seen_at(s, 0, 0), 0, 1);
        assert_grey(seen_at(s, 2, 0), srgb(0.18), 16);
        for (int x = 1; x < (int)SKY_COUNT(lights); x++)
            assert_in_range(seen_at(s, x, 0).g, seen_at(s, x - 1, 0).g + 5, 252);
    }
}

static void exposure_and_grading_follow_their_fields(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'scale': 30}, 'mesh': {'mesh': 'quad', 'emissive': [0, 1, 0, 0.1]}");
    set_environment(s, "'exposure': 2, 'exposureCompensation': 1, 'vignette': 0.5");
    shoot(s);
    assert_pixel(seen_at(s, 0, 0), 0, srgb(0.4), 0, 1);
    assert_pixel(seen_at(s, 8.85f, 4.95f), 0, srgb(0.2), 0, 1);

    set_environment(s, "'saturation': 0, 'contrast': 0.5");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), (srgb(0.4 * 0.7152) + 127.5) / 2, 1);
}

static void only_light_above_the_threshold_blooms(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'scale': 2}, 'mesh': {'mesh': 'quad', 'emissive': [0, 1, 0, 8]}");
    set_environment(s, "'bloomIntensity': 1");
    shoot(s);
    assert_true(seen_at(s, 1.3f, 0).g > seen_at(s, 8, 0).g + 50);
    set_environment(s, "'bloomThreshold': 9");
    shoot(s);
    assert_grey(seen_at(s, 1.3f, 0), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_matte_surface_gives_back_the_sun_by_the_cosine),
        STAGE_TEST(a_point_light_fades_with_distance_and_ends_at_its_range),
        STAGE_TEST(a_spot_lights_its_cone_only),
        STAGE_TEST(lamps_add_subtract_tint_fade_and_keep_to_their_layers),
        STAGE_TEST(unlit_color_and_emission_need_no_light),
        STAGE_TEST(the_sky_is_a_gradient_that_lights_and_is_mirrored),
        STAGE_TEST(the_sun_has_a_disc),
        STAGE_TEST(fog_thickens_with_distance_and_spares_unlit_surfaces),
        STAGE_TEST(a_shadow_falls_away_from_the_sun_and_touches_its_caster),
        STAGE_TEST(a_floor_does_not_shade_itself_at_any_height_of_the_sun),
        STAGE_TEST(tonemaps_keep_the_order_of_brightness_and_spare_highlights),
        STAGE_TEST(exposure_and_grading_follow_their_fields),
        STAGE_TEST(only_light_above_the_threshold_blooms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
