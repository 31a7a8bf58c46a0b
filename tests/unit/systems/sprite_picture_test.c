/* Pictures of sprites, tiles and 2D lights. */
#include <png.h>

#include "flat.h"
#include "render/camera.h"
#include "render/pick.h"

static const char letters[] = ".krgbywnu";
static const uint8_t colors[][4] = {
    {0, 0, 0, 0},       {0, 0, 0, 255},       {255, 0, 0, 255},     {0, 255, 0, 255},    {0, 0, 255, 255},
    {255, 255, 0, 255}, {255, 255, 255, 255}, {255, 128, 128, 255}, {255, 255, 255, 99},
};

static const uint8_t *color_of(char letter)
{
    return colors[strchr(letters, letter) - letters];
}

/* Rows of letters, between spaces. */
static void write_image(const bench *b, const char *name, const char *rows)
{
    uint8_t texels[64][4];
    png_image png = {.version = PNG_IMAGE_VERSION, .width = strcspn(rows, " "), .format = PNG_FORMAT_RGBA};
    size_t count = 0;
    for (const char *letter = rows; *letter; letter++) {
        if (*letter != ' ')
            memcpy(texels[count++], color_of(*letter), 4);
    }
    png.height = count / png.width;
    sky_buf path = {0};
    sky_buf_printf(&path, "%s/%s", b->folder, name);
    test_write_file(b->folder, name, "");
    assert_true(png_image_write_to_file(&png, path.data, false, texels, 0, NULL));
    sky_buf_free(&path);
}

/* The colors in the middles of the square meters right of and below the origin. */
static void assert_shows(bench *b, const char *rows)
{
    sky_capture picture = take_picture(b);
    float x = 0.5f, y = -0.5f;
    for (const char *letter = rows; *letter; letter++) {
        const uint8_t *color = color_of(*letter == ' ' ? '.' : *letter);
        const sky_pixel pixel = pixel_at(&picture, x, y);
        if (*letter != ' ' && abs(pixel.r - color[0]) + abs(pixel.g - color[1]) + abs(pixel.b - color[2]) > 9)
            fail_msg("letter %d of \"%s\" is (%d, %d, %d)", (int)(letter - rows), rows, pixel.r, pixel.g,
                     pixel.b);
        x = *letter == ' ' ? 0.5f : x + 1;
        y -= *letter == ' ' ? 1.0f : 0;
    }
    sky_capture_free(&picture);
}

static int red_at(bench *b, float x, float y)
{
    sky_capture picture = take_picture(b);
    const int red = pixel_at(&picture, x, y).r;
    sky_capture_free(&picture);
    return red;
}

static void assert_warns(bench *b, const char *part)
{
    call_tool(b, "viewport_capture", "{'view': 'scene', 'width': 32, 'height': 18, 'samples': 1}");
    assert_says(b, part);
}

/* The caller frees it. */
static sky_sketch sketch_of(bench *b, sky_view *view)
{
    sky_scene *scene = sky_workspace_scene(b->workspace);
    assert_true(sky_view_through(view, scene, NULL, sky_primary_camera(scene), GAME_WIDTH, GAME_HEIGHT));
    sky_sketch sketch = {scene, view, GAME_WIDTH, GAME_HEIGHT};
    assert_true(sky_sketch_gather(&sketch));
    return sketch;
}

#define CRISP "'filter': 'nearest', 'pixelsPerUnit': 1, 'pivot': [0, 1]"

static void sprites_are_cut_placed_and_colored(void **state)
{
    bench *b = *state;
    write_image(b, "art/a.png", "rgbu yw.b");
    write_image(b, "swap.png", "rg gb");
    write_json(b, "swap.palette.json", "{'swap': {'#f00': '#ffff00'}}");
    write_json(b, "art/a.atlas.json",
               "{'image': 'a.png', 'frames': {'left': {'rect': [0, 0, 1, 2]},"
               "'cut': {'rect': [1, 0, 1, 1], 'source': [3, 2], 'offset': [2, 1]}}}");
    load_game(b, THING("A", "'sprite': {'texture': 'art/a.png', 'alphaCutoff': 0.5, " CRISP "}"));
    assert_shows(b, "rgb.. yw.b. .....");
    change(b, "A", "'sprite': {'columns': 2, 'frame': '1', 'alphaCutoff': 0.2}");
    assert_shows(b, "bw. .b.");
    change(b, "A", "'sprite': {'region': [0, 0, 2, 1], 'size': [4, 0], 'palette': 'swap.png'}");
    assert_shows(b, "ggbb. ggbb. .....");
    change(b, "A", "'sprite': {'palette': 'swap.palette.json', 'flipX': true, 'pivot': 1, 'size': 0}");
    assert_shows(b, "gy. ...");
    change(b, "A", "'sprite': {'region': 0, 'palette': '', 'texture': 'art/a.atlas.json', 'frame': 'cut'}");
    assert_shows(b, "... g..");
    change(b, "A", "'sprite': {'flipX': false, 'flipY': true, 'pivot': 0, 'frame': '0', 'color': '#f0f'}");
    assert_shows(b, "r. r. ..");
    change(b, "A", "'sprite': {'color': '#000', 'emissive': '#fff'}");
    assert_shows(b, "y r");

    change(b, "A", "'sprite': {'frame': 'lfet'}");
    assert_warns(b, "art/a.atlas.json has no frame \"lfet\"; did you mean \"left\"?");
    change(b, "A", "'sprite': {'texture': 'art/a.png', 'frame': '2'}");
    assert_warns(b, "its frames are 0 to 1");
    change(b, "A", "'sprite': {'region': [2, 0, 4, 2]}");
    assert_warns(b, "reaches past its image of 4x2 pixels");
    change(b, "A", "'sprite_anim': {'clip': 'hit', 'clips': {'hit': {'loops': false}}}");
    assert_warns(b, "the clip \"hit\" ignores its key \"loops\"; did you mean \"loop\"?");
    change(b, "A", "'sprite_anim': null");
    write_json(b, "art/a.atlas.json", "{'image': 'a.png',\n'frames': {'x': {'rect': [1]}}}");
    change(b, "A", "'sprite': {'texture': 'art/a.atlas.json'}");
    assert_warns(b, "art/a.atlas.json:2: \"rect\" must be an array of 4 numbers");

    load_game(b,
              THING("A", "'sprite': {'texture': 'art/a.png', 'columns': 4, 'rows': 2, " CRISP "},"
                         "'sprite_anim': {'clip': 'a', 'clips': {'a': {'frames': '1-2'},"
                         "'wide': {'columns': 2, 'frames': 2}, 'own': {'texture': 'swap.png', 'rows': 2}}}"));
    give_script(b, "A",
                "on key `o` play_anim(self, `own`) end on key `f` flash(self, 0.01, #ff0) end "
                "on key `c` self.color = self.color * 0 end");
    change(b, "A", "'sprite_anim': {'clip': 'wide'}");
    assert_shows(b, "yw. ...");
    change(b, "A", "'sprite_anim': {'clip': 'a'}");
    assert_shows(b, "g.");
    step_game(b, 6);
    assert_shows(b, "b.");
    call_tool(b, "sim_input", "{'press': ['o']}");
    step_game(b, 6);
    assert_shows(b, "gb.");
    call_tool(b, "sim_input", "{'press': ['f']}");
    step_game(b, 1);
    assert_shows(b, "yy.");
    call_tool(b, "sim_input", "{'press': ['c']}");
    step_game(b, 1);
    assert_shows(b, "kk.");
    assert_has(b, "A", "components.sprite.color", "'#000000'");
    assert_null(result_at(b, "components.mesh"));
}

static void tiles_are_cut_flipped_animated_and_sorted(void **state)
{
    bench *b = *state;
    write_image(b, "t.png", "wwwwwww wrgwbbw wbywbbw wwwwwww");
    write_json(b, "t.tileset.json",
               "{'image': 't.png', 'tileSize': 2, 'margin': 1, 'spacing': 1, 'sortOffset': {'2': 1},"
               "'animations': {'3': {'frames': [2, 1]}}}");
    load_game(b, THING("Map",
                       "'tilemap': {'tileset': 't.tileset.json', 'width': 4, 'height': 2, 'cellSize': 2,"
                       "'layers': [{'data': [1, 2147483649, 1073741825, 536870913, 2684354561, 3, 0, 9]}]}"));
    assert_shows(b, "rggrbyrb byybrggy brbb.... ygbb....");
    assert_warns(b, "tile 9 is not drawn, since t.tileset.json has only 2");
    step_game(b, 17);
    assert_shows(b, "rggr byyb brrg ygby");
    control(b, "pause_game");
    step_game(b, 15);
    assert_shows(b, "rggr byyb brrg ygby");
    control(b, "stop");

    /* No neighbor in the sheet bleeds in, and no crack opens, at any size or angle. */
    change(b, "Map",
           "'transform': {'position': [-21.3, 9.7, 0], 'rotation': [0, 0, 7]}, 'tilemap': {'filter':"
           "'linear', 'width': 64, 'height': 64, 'cellSize': 0.77, 'layers': [{'data': '4096*2'}]}");
    sky_capture picture = take_picture(b);
    for (int i = 0; i < GAME_WIDTH * GAME_HEIGHT; i++)
        assert_color(picture.image.pixels[i], 0, 0, 255, 2);
    sky_capture_free(&picture);

    load_game(
        b,
        THING(
            "Map",
            "'tilemap': {'tileset': 't.tileset.json', 'width': 2, 'height': 1, 'cellSize': 2,"
            "'layers': [{'data': [1, 2], 'ySort': true, 'sortingLayer': 'default', 'order': 0},"
            "{'data': [2, 2], 'visible': false}]}") ", " THING("Low",
                                                               AT(0,
                                                                  -3) "'sprite': {'size': [4, 2], 'pivot': "
                                                                      "0, 'ySort': true}") ", " THING("High",
                                                                                                      "'trans"
                                                                                                      "form':"
                                                                                                      " {'"
                                                                                                      "positi"
                                                                                                      "on': "
                                                                                                      "[1, "
                                                                                                      "-2.5, "
                                                                                                      "1]},"
                                                                                                      "'sprit"
                                                                                                      "e': "
                                                                                                      "{'"
                                                                                                      "size':"
                                                                                                      " [2, "
                                                                                                      "2.5], "
                                                                                                      "'pivot"
                                                                                                      "': 0, "
                                                                                                      "'ySort"
                                                                                                      "': "
                                                                                                      "true, "
                                                                                                      "'color"
                                                                                                      "': "
                                                                                                      "'#f00'"
                                                                                                      "}"));
    assert_shows(b, "rrbb wwbb wwww");
}

static void lights_fade_aim_and_cast_shadows(void **state)
{
    bench *b = *state;
    write_image(b, "normals.png", "n");
    write_image(b, "post.png", "... .w. ...");
    load_game(b, THING("Floor", "'sprite': {'size': 40}") ", " THING(
                     "Sign", AT(-8, 0) "'sprite': {'lit': "
                                       "false}") ", " THING("Lamp", "'light2d': {'color': '#fff', 'radius': "
                                                                    "8, 'falloff': 1, 'shadowSoftness': 0}"));
    sky_capture picture = take_picture(b);
    assert_color(pixel_at(&picture, 4, 0), 187, 187, 187, 2);
    assert_color(pixel_at(&picture, 8.5f, 0), 0, 0, 0, 1);
    assert_color(pixel_at(&picture, -8, 0), 255, 255, 255, 1);
    sky_capture_free(&picture);

    change(b, "Lamp", "'transform': {'rotation': [0, 0, -90]}, 'light2d': {'kind': 'spot', 'bands': 1}");
    assert_int_equal(red_at(b, 1, 0), 255);
    assert_int_equal(red_at(b, 0, 1), 0);
    change(b, "Lamp", "'light2d': {'kind': 'point', 'bands': 0, 'shadows': true, 'height': 0}");
    change(b, "Floor", "'sprite': {'normalMap': 'normals.png'}");
    assert_in_range(red_at(b, -4, 0), 184, 190);
    assert_int_equal(red_at(b, 4, 0), 0);
    change(b, "Floor", "'sprite': {'flipX': true}");
    assert_in_range(red_at(b, 4, 0), 184, 190);
    change(b, "Floor", "'sprite': {'normalMap': '', 'castShadows': true}");

    change(b, "Sign",
           AT(-2, 0) "'sprite': {'texture': 'post.png', 'size': 3, 'lit': true, 'castShadows': true}");
    call_tool(b, "tilemap_from_ascii",
              "{'ascii': '1\\n2', 'position': [2, 1, 0], 'solid': 'tiles', 'tilemap': {'castShadows': true,"
              "'solidTiles': [1]}}");
    picture = take_picture(b);
    assert_in_range(pixel_at(&picture, -2, 0).r, 215, 230); /* the caster itself */
    assert_int_equal(pixel_at(&picture, -4, 0).r, 0);
    assert_in_range(pixel_at(&picture, -4, 2).r, 165, 185); /* through its clear corner */
    assert_int_equal(pixel_at(&picture, 5, 1).r, 0);
    assert_in_range(pixel_at(&picture, 5, -1).r, 150, 170);
    sky_capture_free(&picture);
    assert_int_equal(red_at(b, 7, 0.1f), 0);
    change(b, "Lamp", "'light2d': {'shadowSoftness': 1}");
    assert_in_range(red_at(b, 7, 0.1f), 30, 80);

    change(b, "Lamp", "'light2d': {'kind': 'global', 'intensity': 0.5, 'flicker': 1}");
    const int first = red_at(b, -4, 0);
    step_game(b, 9);
    assert_int_not_equal(red_at(b, -4, 0), first);
    change(b, "Lamp", "'light2d': {'kind': 'point', 'halo': 2}");
    change(b, "Floor", "'sprite': {'visible': false}");
    assert_in_range(red_at(b, 0, 0.5f), 40, 200);
}

static void only_what_is_in_view_is_sketched(void **state)
{
    bench *b = *state;
    load_game(
        b,
        THING(
            "Map",
            AT(-500,
               500) "'tilemap': {'width': 1000, 'height': 1000, 'layers': [{'data':"
                    "'1000000*1'}]}") ", " THING("Far",
                                                 AT(20,
                                                    0) "'sprite': {}") ", " THING("Turned",
                                                                                  "'transform': {'rotation': "
                                                                                  "[0, 90, 0]}, 'sprite': "
                                                                                  "{'billboard': 'y'}"));
    sky_view view;
    sky_sketch sketch = sketch_of(b, &view);
    assert_in_range(sketch.quads.count, 18 * 10 + 1, 21 * 13);
    assert_int_equal(sketch.marks.count, 2);
    assert_near(sketch.marks.items[1].box.x.x, 0.5, 1e-6);
    sky_sketch_free(&sketch);
    change(b, "Camera", "'camera': {'orthoSize': 900}");
    sketch = sketch_of(b, &view);
    assert_in_range(sketch.quads.count, 1000, 1 << 17);
    sky_sketch_free(&sketch);
}

/* Scripts can write what no file holds. */
static void no_number_breaks_a_sketch(void **state)
{
    static const char *const wild[] = {"pow(-1, 0.5)", "pow(10, 99)", "-pow(10, 99)",
                                       "pow(10, 30)",  "-1",          "0"};
    static const char *const fields[] = {
        "position = v",
        "scale = v",
        "sprite.size = v",
        "sprite.pivot = v",
        "sprite.region = [n, n, 1, n]",
        "sprite.columns = n",
        "sprite.emissive = (n, n, n, n)",
        "tilemap.tileSize = n",
        "tilemap.width = n",
        "tilemap.order = n",
        "light2d.radius = n",
        "light2d.color = (n, n, n, n)",
        "camera2d.bounds = [-n, 0, n, n]",
        "camera2d.referenceHeight = n",
        "camera2d.deadZone = v",
    };
    bench *b = *state;
    write_image(b, "a.png", "w. .w");
    load_game(
        b,
        THING(
            "A",
            "'sprite': {'texture': 'a.png', 'castShadows': true, 'ySort': true, 'size': 1},"
            "'tilemap': {'tileset': 'a.png', 'tileSize': 1, 'width': 2, 'height': 1, 'castShadows':"
            "true, 'layers': [{'data': [1, 2]}, {}]}, 'camera': {}, 'camera2d': {'follow': 'Lamp'},"
            "'light2d': {'shadows': true, 'halo': 1}, 'transform': {'position': [0, 0, 1]}") ", " THING("Lam"
                                                                                                        "p",
                                                                                                        AT(2,
                                                                                                           2) "'light2d': {'shadows': true}"));
    size_t quads = 0;
    for (size_t i = 0; i < SKY_COUNT(fields) * SKY_COUNT(wild); i++) {
        call_tool(b, "behavior_set",
                  "{'entity': 'A', 'name': 'S', 'source': 'on start let n = %s let v = (n, n, n) self.%s "
                  "set_tile(self, v, tile_at(self, v)) flash(self, n, (n, n, n, n)) camera_shake(n) end'}",
                  wild[i % SKY_COUNT(wild)], fields[i / SKY_COUNT(wild)]);
        step_game(b, 1);
        sky_scene *scene = sky_workspace_scene(b->workspace);
        sky_view view;
        assert_true(sky_view_through(&view, scene, b->workspace->sim, scene->last, GAME_WIDTH, GAME_HEIGHT));
        sky_sketch sketch = {scene, &view, GAME_WIDTH, GAME_HEIGHT, .sim = b->workspace->sim};
        assert_true(sky_sketch_gather(&sketch));
        quads += sketch.quads.count;
        sky_sketch_free(&sketch);
        (void)sky_view_through(&view, scene, b->workspace->sim, scene->first, GAME_WIDTH, GAME_HEIGHT);
        control(b, "stop");
    }
    assert_true(quads > SKY_COUNT(fields) * SKY_COUNT(wild));
}

static const char *picked(bench *b, float x, float y)
{
    sky_scene *scene = sky_workspace_scene(b->workspace);
    sky_view view;
    sky_hit hit;
    assert_true(sky_view_through(&view, scene, NULL, sky_primary_camera(scene), GAME_WIDTH, GAME_HEIGHT));
    assert_true(
        sky_pick_shown(scene, NULL, &view, GAME_WIDTH, GAME_HEIGHT, (sky_ray){{x, y, 10}, {0, 0, -1}}, &hit));
    return hit.entity ? sky_string_text(hit.entity->name) : "";
}

static void a_pick_finds_what_is_on_top_and_not_clear(void **state)
{
    bench *b = *state;
    write_image(b, "a.png", "w.");
    load_game(
        b,
        THING("Top", "'sprite': {'texture': 'a.png', 'order': 1, " CRISP "}") ", " THING(
            "Under",
            "'sprite': "
            "{'size': "
            "[2, 1], "
            "'pivot': "
            "[0, 1]}") ", " THING("Map",
                                  "'tilemap': {'width': 5, 'height': 1, 'layers': [{'data': "
                                  "'4*1,0'}]}") ", " THING("Box",
                                                           AT(3.5, -0.5) "'mesh"
                                                                         "': "
                                                                         "{}") ", " THING("Label",
                                                                                          AT(0, 3) "'text': "
                                                                                                   "{'text':"
                                                                                                   " 'I', "
                                                                                                   "'size': "
                                                                                                   "2}"));
    const char *const names[] = {"Top", "Under", "Map", "Box", ""};
    for (size_t i = 0; i < SKY_COUNT(names); i++)
        assert_string_equal(picked(b, (float)i + 0.5f, -0.5f), names[i]);
    assert_string_equal(picked(b, 0, 3), "Label");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(sprites_are_cut_placed_and_colored), GAME_TEST(tiles_are_cut_flipped_animated_and_sorted),
        GAME_TEST(lights_fade_aim_and_cast_shadows),   GAME_TEST(only_what_is_in_view_is_sketched),
        GAME_TEST(no_number_breaks_a_sketch),          GAME_TEST(a_pick_finds_what_is_on_top_and_not_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
