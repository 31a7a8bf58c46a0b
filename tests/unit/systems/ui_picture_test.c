/* What canvases paint. */
#include <stdio.h>

#include "assets/png.h"
#include "render/sketch.h"
#include "ui_bench.h"

typedef struct probe {
    int x, y, red, green, blue;
} probe;

static void assert_pixels(bench *b, const probe *probes, size_t count)
{
    sky_capture picture = take_picture(b);
    for (const probe *p = probes; p < probes + count; p++) {
        const sky_pixel seen = *sky_image_at(&picture.image, p->x, p->y);
        if (abs(seen.r - p->red) + abs(seen.g - p->green) + abs(seen.b - p->blue) > 12)
            fail_msg("the pixel at %d, %d is (%d, %d, %d)", p->x, p->y, seen.r, seen.g, seen.b);
    }
    sky_capture_free(&picture);
}

#define ASSERT_PIXELS(b, ...) \
    assert_pixels(b, (const probe[]){__VA_ARGS__}, SKY_COUNT(((const probe[]){__VA_ARGS__})))
#define BLACK 0, 0, 0
#define RED 255, 0, 0
#define GREEN 0, 255, 0
#define BLUE 0, 0, 255
#define WHITE 255, 255, 255

/* 12 by 12: green within a red rim of 4. */
static void write_frame(bench *b)
{
    sky_pixel pixels[12 * 12];
    for (int i = 0; i < 12 * 12; i++)
        pixels[i] = i % 12 / 4 == 1 && i / 12 / 4 == 1 ? (sky_pixel){GREEN} : (sky_pixel){RED};
    sky_buf png = {0}, path = {0};
    sky_error err;
    sky_buf_printf(&path, "%s/frame.png", b->folder);
    assert_ok(sky_png_encode(&(sky_image){12, 12, pixels}, &png, &err), &err);
    FILE *file = fopen(path.data, "wb");
    assert_int_equal(fwrite(png.data, 1, png.size, file), png.size);
    assert_int_equal(fclose(file), 0);
    sky_buf_free(&png);
    sky_buf_free(&path);
}

static void boxes_have_gradients_corners_borders_and_shadows(void **state)
{
    bench *b =
        with_ui(state, "{'size': 100, 'background': '#f00', 'background2': '#00f', 'radius': [40, 0, 0, 0],"
                       " 'borderWidth': 4, 'borderColor': '#0f0', 'shadowColor': '#fff', 'shadowOffset': 10},"
                       "{'position': [200, 0], 'opacity': 0.5, 'children': [{'background': '#fff'}]}");
    ASSERT_PIXELS(b, {5, 5, BLACK}, {97, 1, GREEN}, {70, 25, 190, 0, 65}, {70, 75, 62, 0, 193},
                  {105, 50, WHITE}, {105, 5, BLACK}, {111, 50, BLACK}, {210, 10, 128, 128, 128});
}

static void images_are_fitted_sliced_and_cut_from_atlases(void **state)
{
    bench *b = *state;
    write_frame(b);
    test_write_file(b->folder, "a.atlas.json",
                    "{\"format\": \"skywalker.atlas\", \"image\": \"frame.png\", \"frames\": {\"core\": "
                    "{\"rect\": [4, 4, 4, 4], \"source\": [8, 4], \"offset\": [4, 0]}}}");
    with_ui(state, "{'size': [100, 40], 'backgroundImage': 'frame.png', 'slice': 4},"
                   "{'position': [0, 50], 'size': [120, 60], 'type': 'image', 'image': 'frame.png'},"
                   "{'position': [0, 120], 'size': [120, 20], 'image': 'frame.png', 'imageFit': 'cover'},"
                   "{'position': [200, 0], 'size': [0, 40], 'fit': 'width', 'image': 'a.atlas.json#core',"
                   " 'imageTint': '#ffffff80'}");
    ASSERT_PIXELS(b, {3, 20, RED}, {4, 20, GREEN}, {95, 35, GREEN}, {95, 36, RED}, {25, 80, BLACK},
                  {35, 80, RED}, {60, 80, GREEN}, {5, 130, RED}, {60, 121, GREEN}, {60, 145, BLACK},
                  {239, 20, BLACK}, {240, 0, 0, 128, 0}, {279, 39, 0, 128, 0}, {280, 20, BLACK});
}

static void widgets_show_their_values_and_a_scroll_clips(void **state)
{
    bench *b =
        with_ui(state, "{'layout': 'column', 'accent': '#f00', 'track': '#00f', 'knob': '#fff',"
                       " 'placeholderColor': '#0f0', 'children': [{'type': 'progress', 'value': 0.25},"
                       " {'type': 'slider', 'value': 0.5}, {'type': 'toggle', 'value': 1},"
                       " {'type': 'scroll', 'scroll': 20, 'children': [{'size': 30, 'background': '#f00'},"
                       "  {'size': 99, 'background': '#fff', 'text': 'I', 'verticalAlign': 'top',"
                       "   'fontSize': 90, 'color': '#0f0'}]}]}");
    ASSERT_PIXELS(b, {39, 20, RED}, {40, 20, BLUE}, {30, 60, RED}, {80, 52, WHITE}, {130, 60, BLUE},
                  {10, 100, RED}, {42, 100, WHITE}, {15, 118, BLACK}, {15, 125, RED}, {50, 159, WHITE},
                  {50, 160, BLACK}, {12, 157, GREEN}, {12, 165, BLACK}, {152, 140, GREEN});
}

static void states_glide_in_real_time_and_the_focus_has_a_ring(void **state)
{
    bench *b = with_ui(state, "{'type': 'button', 'position': 20, 'background': '#000', 'transition': 1,"
                              " 'accent': '#0f0', 'hover': {'background': '#f00'}}");
    call_tool(b, "sim_input", "{'viewport': [320, 180], 'mouse': {'x': 0.2, 'y': 0.2}, 'press': ['tab']}");
    step_game(b, 1);
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    step_game(b, 29);
    ASSERT_PIXELS(b, {100, 40, 128, 0, 0}, {100, 16, GREEN}, {100, 19, BLACK});
    step_game(b, 31);
    ASSERT_PIXELS(b, {100, 40, RED});
}

static void a_scroll_does_not_cut_the_ring_off(void **state)
{
    bench *b = with_ui(state, "{'type': 'scroll', 'position': 20, 'size': [200, 100], 'padding': 0,"
                              " 'accent': '#0f0', 'children': [{'type': 'button'}]}");
    call_tool(b, "sim_input", "{'viewport': [320, 180], 'press': ['tab']}");
    step_game(b, 1);
    ASSERT_PIXELS(b, {100, 16, GREEN}, {16, 40, GREEN});
}

static void canvases_are_sorted_stand_in_the_world_and_can_be_hidden(void **state)
{
    bench *b = with_ui(state, "{'background': '#f00'}");
    call_tool(b, "ui_create",
              "{'canvas': {'name': 'Under', 'sortOrder': -1}, 'root': {'anchor': 'top_stretch', "
              "'size': 300, 'background': '#00f'}}");
    call_tool(b, "ui_create",
              "{'canvas': {'name': 'Sign', 'mode': 'world', 'referenceResolution': [400, 200]}, "
              "'root': {'anchor': 'fill', 'background': '#0f0'}}");
    call_tool(b, "entity_create",
              "{'name': 'Post', 'position': [1, 0, 1], 'components': {'mesh': {'color': '#fff', "
              "'unlit': true}}}");
    ASSERT_PIXELS(b, {10, 10, RED}, {200, 10, BLUE}, {126, 74, GREEN}, {121, 90, BLACK}, {178, 90, WHITE});

    sky_sketch sketch = {b->workspace->scene, &(sky_view){.near = 1}, 320, 180, {.hides_ui = true}};
    assert_true(sky_sketch_gather(&sketch));
    assert_int_equal(sketch.quads.count, 0);
    sky_sketch_free(&sketch);
}

/* One bench for all, since starting OpenGL takes longer than the pictures do. */
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_have_gradients_corners_borders_and_shadows),
        cmocka_unit_test(images_are_fitted_sliced_and_cut_from_atlases),
        cmocka_unit_test(widgets_show_their_values_and_a_scroll_clips),
        cmocka_unit_test(states_glide_in_real_time_and_the_focus_has_a_ring),
        cmocka_unit_test(a_scroll_does_not_cut_the_ring_off),
        cmocka_unit_test(canvases_are_sorted_stand_in_the_world_and_can_be_hidden),
    };
    return cmocka_run_group_tests(tests, game_setup, bench_teardown);
}
