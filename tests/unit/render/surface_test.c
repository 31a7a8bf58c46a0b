/* Pixels against what docs/surfaces.md says. The tests share a stage, and so its context and its shaders. */
#include <png.h>

#include "render/gl/renderer.h"
#include "stage.h"

#define WALL "'transform': {'scale': 30}, 'mesh': {'mesh': 'quad', 'color': '#fff', 'roughness': 1}"
#define POSTER "'transform': {'scale': 8}, 'mesh': {'mesh': 'quad', 'color': '#fff', %s}"
#define BALL "'transform': {'scale': 8}, 'mesh': {'mesh': 'sphere', 'color': '#fff', 'roughness': 1, %s}"
#define SUN_AHEAD "'sunIntensity': 0.5, 'sunAzimuth': 0, 'sunElevation': 0"

static int clear_stage(void **state)
{
    stage *s = *state;
    sky_error err;
    while (s->scene->last != s->camera)
        assert_ok(sky_entity_destroy(s->scene, s->scene->last, &err), &err);
    change(s, s->camera, "'camera': {'orthographic': true}");
    set_environment(s, "'sunIntensity': 0, 'ambient': 0, 'ao': 0, 'ssr': 0, 'sharpen': 0, 'skyTop': '#000', "
                       "'skyHorizon': '#000', 'ground': '#000'");
    s->options.style = (sky_style){0};
    return 0;
}

/* Four squares, each 0xRRGGBBAA: the upper two, then the lower. */
static void write_squares(stage *s, const char *name, const uint32_t squares[4])
{
    enum { SIDE = 32 };
    uint8_t texels[SIDE][SIDE][4];
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        int y = i / 4 / SIDE, x = i / 4 % SIDE;
        texels[y][x][i % 4] = (uint8_t)(squares[y * 2 / SIDE * 2 + x * 2 / SIDE] >> (24 - i % 4 * 8));
    }
    png_image png = {.version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&png, sky_arena_printf(&s->arena, "%s/%s", (char *)s->folder, name),
                                        0, texels, 0, NULL));
}

static void write_colors(stage *s)
{
    write_squares(s, "colors.png", (uint32_t[]){0xff0000ff, 0x00ff00ff, 0x0000ffff, 0x808080ff});
}

static void a_texture_is_upright_repeats_and_follows_its_file(void **state)
{
    stage *s = *state;
    write_colors(s);
    sky_entity *poster = add(s, POSTER, "'unlit': true, 'texture': 'colors.png'");
    shoot(s);
    assert_pixel(seen_at(s, -2, 2), 255, 0, 0, 0);
    assert_grey(seen_at(s, 2, -2), 0x80, 1);

    test_write_file(s->folder, "wide.mat.json",
                    "{\"color\": \"#fff\", \"texture\": \"colors.png\", \"tilingU\": 2}");
    change(s, poster, "'mesh': {'material': 'wide.mat.json'}");
    shoot(s);
    assert_pixel(seen_at(s, 1, 1), 255, 0, 0, 0);

    write_squares(s, "colors.png", (uint32_t[]){0xffff00ff, 0, 0, 0});
    shoot(s);
    assert_pixel(seen_at(s, 1, 1), 255, 255, 0, 0);

    test_write_file(s->folder, "colors.png", "no picture");
    shoot(s);
    assert_grey(seen_at(s, 1, 1), 255, 0);
    assert_warned(s, "without its texture: colors.png cannot be read");
}

static void triplanar_images_stay_in_the_world_and_billboards_turn(void **state)
{
    stage *s = *state;
    write_colors(s);
    sky_entity *poster =
        add(s, POSTER,
            "'unlit': true, 'texture': 'colors.png', 'triplanar': true, 'tiling': 0.5, 'billboard': true");
    change(s, poster, "'transform': {'position': [1, 1, 0], 'rotation': [0, 90, 40]}");
    shoot(s);
    assert_pixel(seen_at(s, 1, -1), 255, 0, 0, 0);
    assert_pixel(seen_at(s, 3, -1), 0, 255, 0, 0);
    assert_pixel(seen_at(s, 1, 1), 0, 0, 255, 0);
}

static void maps_bend_darken_and_light_a_surface(void **state)
{
    stage *s = *state;
    write_colors(s);
    /* Leaning right, left, up and down by 30 degrees. */
    write_squares(s, "bumps.png", (uint32_t[]){0xbf80eeff, 0x4080eeff, 0x80bfeeff, 0x8040eeff});
    write_squares(s, "orm.png", (uint32_t[]){0xffff00ff, 0x40ff00ff, 0xffffffff, 0xffff00ff});
    sky_entity *poster = add(s, POSTER,
                             "'roughness': 1, 'metallic': 1, 'normalMap': 'bumps.png', 'ormMap': 'orm.png', "
                             "'emissiveMap': 'colors.png'");
    set_environment(s, "'sunIntensity': 0.5, 'sunAzimuth': 30, 'sunElevation': 0");
    shoot(s);
    assert_grey(seen_at(s, -2, 2), srgb(0.5), 3);
    assert_grey(seen_at(s, 2, 2), srgb(0.25), 3);
    set_environment(s, "'sunAzimuth': 0, 'sunElevation': -3");
    shoot(s);
    assert_true(seen_at(s, 2, -2).r > seen_at(s, 2, 2).r);

    set_environment(
        s, "'sunIntensity': 0, 'ambient': 0.8, 'skyTop': '#fff', 'skyHorizon': '#fff', 'ground': '#fff'");
    shoot(s);
    assert_grey(seen_at(s, -2, 2), srgb(0.8), 2);
    assert_grey(seen_at(s, 2, 2), srgb(0.2), 2);
    change(s, poster, "'mesh': {'emissive': [1, 1, 1, 0.5]}");
    shoot(s);
    assert_pixel(seen_at(s, -2, -2), 0, 0, srgb(0.5), 1);
}

static void alpha_blends_or_cuts_holes_in_a_mesh_and_its_shadow(void **state)
{
    stage *s = *state;
    write_squares(s, "veil.png", (uint32_t[]){0xff0000ff, 0xff000040, 0xff000000, 0xff0000c0});
    add(s, WALL);
    sky_entity *veil = add(s, POSTER, "'unlit': true, 'texture': 'veil.png', 'castShadows': false");
    change(s, veil, "'transform': {'position': [2, 0, 4], 'scale': 4}");
    set_environment(s, "'sunIntensity': 1, 'sunAzimuth': 45, 'sunElevation': 0");
    const double wall = sqrt(0.5);
    shoot(s);
    assert_near(seen_at(s, 3, 1).g, srgb(0.75 * wall), 3);

    change(s, veil, "'mesh': {'alphaCutoff': 0.5, 'castShadows': true}");
    shoot(s);
    assert_grey(seen_at(s, 3, 1), srgb(wall), 3);
    assert_pixel(seen_at(s, 3, -1), 255, 0, 0, 0);
    assert_grey(seen_at(s, -3, 1), 0, 0);
    assert_grey(seen_at(s, -1, 1), srgb(wall), 3);
}

static void a_toon_has_three_bands_and_an_outline_of_so_many_pixels(void **state)
{
    stage *s = *state;
    sky_entity *toon = add(s, BALL, "'shading': 'toon', 'outline': 9, 'outlineColor': '#0f0'");
    set_environment(s, "'sunIntensity': 0.6, 'sunAzimuth': 90, 'sunElevation': 0");
    shoot(s);
    assert_grey(seen_at(s, -1, 0), 0, 0);
    assert_grey(seen_at(s, 0.5f, 0), srgb(0.6 * 0.55), 1);
    assert_grey(seen_at(s, 1.6f, 0), srgb(0.6 * 0.55), 1);
    assert_grey(seen_at(s, 2, 0), srgb(0.6), 1);
    assert_pixel(seen_at(s, 4.4f, 0), 0, 255, 0, 0);
    assert_grey(seen_at(s, 4.6f, 0), 0, 3);

    change(s, toon, "'transform': {'scale': [8, 2, 1]}, 'mesh': {'mesh': 'cube'}");
    shoot(s);
    assert_pixel(seen_at(s, 4.4f, 1.4f), 0, 255, 0, 0);
    assert_grey(seen_at(s, 0, 1.6f), 0, 3);
}

static void a_coat_glints_a_rim_glows_and_light_seeps_round_wax(void **state)
{
    stage *s = *state;
    set_environment(s, SUN_AHEAD);
    sky_entity *ball =
        add(s, BALL, "'clearcoat': 1, 'rim': 0.001, 'subsurface': 0.001, 'castShadows': false");
    shoot(s);
    assert_grey(seen_at(s, 0, 0), 255, 0);
    assert_grey(seen_at(s, 1, 0), srgb(0.47), 4);

    set_environment(s, "'sunAzimuth': 90");
    change(s, ball, "'mesh': {'rim': 1, 'subsurface': 1}");
    shoot(s);
    assert_true(seen_at(s, -0.3f, 0).r > srgb(0.15));
    assert_true(seen_at(s, -3.9f, 0).r > seen_at(s, -2.8f, 0).r + 30);
}

static void water_ripples_with_the_time_of_the_game(void **state)
{
    stage *s = *state;
    sky_error err;
    add(s, POSTER, "'shading': 'water'");
    set_environment(s, "'sunIntensity': 1, 'sunAzimuth': 70, 'sunElevation': 0");
    shoot(s);
    sky_pixel still[8];
    for (int i = 0; i < 8; i++)
        still[i] = seen_at(s, (float)i - 3.5f, 0);

    plan(s);
    s->frame.time = 0.7;
    s->frame.samples = 1;
    assert_ok(sky_renderer_draw(s->viewport.renderer, &s->frame, &s->capture.image, &err), &err);
    int uneven = 0, moved = 0;
    for (int i = 0; i < 8; i++) {
        uneven += abs(still[i].r - still[0].r);
        moved += abs(still[i].r - seen_at(s, (float)i - 3.5f, 0).r);
    }
    assert_true(uneven > 30 && moved > 30);
}

static void hundreds_of_lamps_each_light_their_own_spot(void **state)
{
    stage *s = *state;
    change(s, s->camera, "'camera': {'orthographic': false}");
    add(s, WALL);
    sky_vec3 spots[30 * 16];
    for (size_t i = 0; i < SKY_COUNT(spots); i++) {
        const size_t column = i % 30, row = i / 30;
        spots[i] = (sky_vec3){(float)column / 2 - 7.47f, (float)row / 2 - 3.97f};
        add(s,
            "'transform': {'position': [%g, %g, 0.1]}, 'light': {'color': '%s', 'range': 0.4, 'specular': 0}",
            spots[i].x, spots[i].y, i % 2 ? "#f00" : "#00f");
    }
    shoot(s);
    for (size_t i = 0; i < SKY_COUNT(spots); i++) {
        sky_pixel spot = seen_at(s, spots[i].x, spots[i].y);
        assert_pixel(spot, i % 2 ? 250 : 0, 0, i % 2 ? 0 : 250, 6);
    }
}

static void a_lamp_casts_shadows_to_all_sides_and_shines_out_of_its_bulb(void **state)
{
    stage *s = *state;
    static const float ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    add(s, WALL);
    sky_entity *lamp =
        add(s, "'transform': {'position': [0, 0, 2], 'scale': 0.4}, 'light': {'intensity': 20}, "
               "'mesh': {'mesh': 'sphere', 'doubleSided': true}");
    sky_entity *block = add(s, "'transform': {'scale': 0.5}, 'mesh': {}");
    for (size_t i = 0; i < SKY_COUNT(ways); i++) {
        const float x = ways[i][0], y = ways[i][1];
        transform_of(s, block)->position = (sky_vec3){2 * x + 0.5f * y, 2 * y + 0.5f * x, 1};
        shoot(s);
        assert_grey(seen_at(s, 4 * x + y, 4 * y + x), 0, 0);
        assert_true(seen_at(s, 4 * x - y, 4 * y - x).r > 100 && seen_at(s, -4 * x - y, -4 * y - x).r > 100);
    }

    transform_of(s, block)->position = (sky_vec3){0.6f, 0.4f, 1};
    for (int kind = 0; kind < 2; kind++) {
        shoot(s);
        assert_grey(seen_at(s, 1.2f, 0.8f), 0, 0);
        assert_true(seen_at(s, -1.2f, 0.8f).r > 200 && seen_at(s, 1.2f, -0.8f).r > 200);
        change(s, lamp, "'light': {'kind': 'spot', 'spotAngle': 50}");
    }
    change(s, block, "'mesh': {'layers': 2}");
    change(s, lamp, "'light': {'cullMask': 1}");
    shoot(s);
    assert_true(seen_at(s, 1.2f, 0.8f).r > 200);
}

static sky_pixel inspected(stage *s, sky_debug_view view, float x)
{
    s->options.style.debug_view = view;
    shoot(s);
    return seen_at(s, x, 0);
}

static void debug_views_show_numbers_and_clay_shows_form(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'scale': 4, 'rotation': [0, 30, 0]}, "
           "'mesh': {'mesh': 'quad', 'color': '#c08040', 'roughness': 0.4, 'metallic': 0.2, 'emissive': "
           "'#00f'}");
    assert_pixel(inspected(s, SKY_VIEW_ALBEDO, 1), 0xc0, 0x80, 0x40, 1);
    assert_pixel(inspected(s, SKY_VIEW_NORMALS, 1), 191, 128, 238, 1);
    assert_pixel(inspected(s, SKY_VIEW_MATERIAL, 1), 102, 51, 0, 1);
    assert_pixel(inspected(s, SKY_VIEW_EMISSION, 1), 0, 0, 255, 0);
    assert_grey(inspected(s, SKY_VIEW_DEPTH, 0), 255 * (1 - log(10.9) / log(500.9)), 1);
    assert_true(inspected(s, SKY_VIEW_WIREFRAME, 1).b < 80 && seen_at(s, 1.732f, 0).b > 200);

    s->options.style.clay = true;
    set_environment(s, SUN_AHEAD);
    sky_pixel clay = inspected(s, SKY_VIEW_FINAL, 1);
    assert_true(clay.r == clay.b && clay.r > 100);
}

#define SURFACE_TEST(name) cmocka_unit_test_setup(name, clear_stage)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SURFACE_TEST(a_texture_is_upright_repeats_and_follows_its_file),
        SURFACE_TEST(triplanar_images_stay_in_the_world_and_billboards_turn),
        SURFACE_TEST(maps_bend_darken_and_light_a_surface),
        SURFACE_TEST(alpha_blends_or_cuts_holes_in_a_mesh_and_its_shadow),
        SURFACE_TEST(a_toon_has_three_bands_and_an_outline_of_so_many_pixels),
        SURFACE_TEST(a_coat_glints_a_rim_glows_and_light_seeps_round_wax),
        SURFACE_TEST(water_ripples_with_the_time_of_the_game),
        SURFACE_TEST(hundreds_of_lamps_each_light_their_own_spot),
        SURFACE_TEST(a_lamp_casts_shadows_to_all_sides_and_shines_out_of_its_bulb),
        SURFACE_TEST(debug_views_show_numbers_and_clay_shows_form),
    };
    return cmocka_run_group_tests(tests, stage_setup, stage_teardown);
}
