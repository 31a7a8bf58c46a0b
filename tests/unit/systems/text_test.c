/* Painting text, and the text component. */
#include "game.h"
#include "systems/text/typeset.h"

/* Without a picture */

static const sky_text_ink on_screen = {
    .across = {1, 0, 0}, .down = {0, 1, 0}, .stroke.on_screen = true, .color = {1, 1, 1, 1}, .opacity = 1};

static sky_sketch sketch_of(void **state, const char *text, float size, const sky_text_ink *ink)
{
    sky_workspace *workspace = ((bench *)*state)->workspace;
    sky_sketch sketch = {workspace->scene, .width = 1000, .height = 1000};
    sky_text_paint(&sketch,
                   sky_typeset(&workspace->project, S(text), &(sky_text_style){.size = size, .rich = true}),
                   ink);
    return sketch;
}

static void shadows_and_outlines_lie_under_all_letters(void **state)
{
    sky_text_ink ink = on_screen;
    ink.origin.x = 50;
    ink.opacity = 0.5f;
    ink.outline = 0.1f;
    ink.outline_color = (sky_color){0.2f, 0, 0, 1};
    ink.shadow_color = (sky_color){0.1f, 0, 0, 0.5f};
    ink.shadow_x = 3;
    sky_sketch sketch = sketch_of(state, "a<color=#00f>b", 20, &ink);
    const float reds[] = {0.1f, 0.1f, 0.2f, 0.2f, 1, 0}, alphas[] = {0.25f, 0.25f, 0.5f, 0.5f, 0.5f, 0.5f};
    assert_int_equal(sketch.strokes.count, 1);
    assert_int_equal(sketch.quads.count, SKY_COUNT(reds));
    for (size_t i = 0; i < SKY_COUNT(reds); i++) {
        assert_near(sketch.quads.items[i].color.r, reds[i], 0);
        assert_near(sketch.quads.items[i].color.a, alphas[i], 0);
    }
    assert_near(sketch.quads.items[0].corner.x, sketch.quads.items[2].corner.x + 3, 1e-4);
    sky_sketch_free(&sketch);
}

static void a_clip_cuts_glyphs_without_squeezing_them(void **state)
{
    sky_text_ink ink = on_screen;
    ink.clipped = true;
    ink.clip = (sky_vec4){10, 15, 20, 25};
    sky_sketch sketch = sketch_of(state, "HH\nHH", 32, &ink);
    assert_int_equal(sketch.quads.count, 1);
    const sky_quad *quad = sketch.quads.items;
    assert_true(quad->corner.x == 10 && quad->corner.y == 15 && quad->across.x == 10 && quad->down.y == 10);
    assert_near(quad->uv.z - quad->uv.x, 20, 1e-3); /* two texels to a pixel */
    sky_sketch_free(&sketch);
}

/* The slash of this sign is a contour of its own, which crosses the others. */
static void edges_inside_a_glyph_leave_no_seam(void **state)
{
    sky_sketch sketch = sketch_of(state, "∦", 200, &on_screen);
    const sky_texture *page = sketch.strokes.items[0].images[0];
    const sky_vec4 cell = sketch.quads.items[0].uv;
    int near_the_edge = 0;
    for (int y = (int)cell.y; y < (int)cell.w; y++) {
        for (int x = (int)cell.x; x < (int)cell.z; x++) {
            const uint8_t *texel = (const uint8_t *)page->texels + y * page->width + x;
            if (*texel < 128 || *texel > 144)
                continue;
            int least = 255;
            for (int i = 0; i < 49; i++)
                least = SKY_MIN(least, texel[(i / 7 - 3) * page->width + i % 7 - 3]);
            assert_true(least < 128);
            near_the_edge++;
        }
    }
    assert_true(near_the_edge > 100);
    sky_sketch_free(&sketch);
}

static void pages_are_used_again_and_no_glyph_is_lost(void **state)
{
    sky_text_ink ink = on_screen;
    ink.outline_color.a = 1;
    for (int growth = 1; growth <= 24; growth++) {
        ink.outline = (float)growth / 256;
        sky_sketch sketch =
            sketch_of(state, "WMHNKXZ\nwmAEVY#\n<b>WMHNKXZ\nwmAEVY#\n<i>WMHNKXZ\nwmAEVY#", 130, &ink);
        assert_int_equal(sketch.quads.count, 2 * 42);
        sky_sketch_free(&sketch);
    }
}

static void a_lack_of_memory_fails_the_sketch(void **state)
{
    sky_text_ink unseen = on_screen;
    unseen.opacity = 0;
    assert_int_equal(sketch_of(state, "ab", 20, &unseen).quads.count, 0);
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        test_fail_allocation(nth);
        sky_sketch sketch = sketch_of(state, "ab", 20, &on_screen);
        failed = test_allocation_failed();
        assert_int_equal(sketch.failed, failed);
        assert_true(failed || sketch.quads.count == 2);
        sky_sketch_free(&sketch);
    }
}

/* In the world */

static void change(bench *b, const char *fields)
{
    call_tool(b, "entity_update", "{'entity': 'Label', 'components': {'text': {%s}}}", fields);
}

static sky_rect box_after(bench *b, const char *fields)
{
    change(b, fields);
    sky_capture picture = take_picture(b);
    const sky_rect box = painted_box(&picture);
    sky_capture_free(&picture);
    return box;
}

static void assert_color_after(bench *b, const char *fields, float x, float y, int red, int green, int blue)
{
    change(b, fields);
    sky_capture picture = take_picture(b);
    assert_color(pixel_at(&picture, x, y), red, green, blue, 2);
    sky_capture_free(&picture);
}

/* An em is 72 pixels. Inter's I is 0.727 of it high, and stands in the middle of its line. */
static void each_field_shows_in_the_picture(void **state)
{
    bench *b = *state;
    load_game(b, "{'name': 'Label', 'components': {'text': {'text': 'I', 'size': 4}}}");
    const sky_rect plain = box_after(b, "");
    assert_near(plain.height, 53, 1.5);
    assert_near(plain.x + plain.width / 2.0, 160, 1);
    assert_near(plain.y + plain.height / 2.0, 90, 1);
    assert_near(box_after(b, "'outline': 0.1, 'outlineColor': '#f00'").height, plain.height + 14.4, 1.5);
    assert_color_after(b, "'shadowColor': '#00f', 'shadowOffset': [1, -0.5]", 0.4f, 0, 255, 0, 0);
    assert_color_after(b, "", 4, -3, 0, 0, 255);
    assert_color_after(b, "'color': '#008000'", 0, 0, 0, 128, 0);
    assert_color_after(b, "'emissive': 1", 0, 0, 0, 176, 0);

    sky_rect box = box_after(b, "'outline': 0, 'shadowColor': '#0000', 'align': 'left', 'valign': 'bottom'");
    assert_true(box.x > 160 && box.y + box.height < 90);
    box = box_after(b, "'align': 'right', 'valign': 'top'");
    assert_true(box.x + box.width < 160 && box.y > 90);
    box = box_after(b, "'valign': 'middle', 'text': 'I I', 'maxWidth': 1, 'lineSpacing': 0.5");
    assert_near(box.height, plain.height + 0.5 * 1.21 * 72, 2);
    assert_int_equal(box_after(b, "'visible': false").width, 0);

    call_tool(b, "entity_update",
              "{'entity': 'Label', 'components': {'transform': {'rotation': [0, 90, 0]}}}");
    assert_int_equal(box_after(b, "'visible': true").width, 0);
    assert_int_equal(box_after(b, "'billboard': 'y'").width, box.width);

    call_tool(b, "entity_create", "{'name': 'Over', 'components': {'text': {'text': 'I', 'size': 9}}}");
    assert_color_after(b, "'align': 'center', 'emissive': 0", 0, 0, 255, 255, 255);
    assert_color_after(b, "'order': 1", 0, 0, 0, 128, 0);
    assert_color_after(b, "'sortingLayer': 'midground'", 0, 0, 255, 255, 255);

    change(b, "'font': 'serrif'");
    call_tool(b, "viewport_capture", "{'width': 64, 'height': 36, 'view': 'scene'}");
    assert_int_equal(result_size(b, "visible"), 2);
    assert_says(b, "did you mean");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(shadows_and_outlines_lie_under_all_letters),
        GAME_TEST(a_clip_cuts_glyphs_without_squeezing_them),
        GAME_TEST(edges_inside_a_glyph_leave_no_seam),
        GAME_TEST(pages_are_used_again_and_no_glyph_is_lost),
        GAME_TEST(a_lack_of_memory_fails_the_sketch),
        GAME_TEST(each_field_shows_in_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
