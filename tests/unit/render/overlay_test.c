#include "render/four_views.h"
#include "stage.h"

static void the_selection_is_outlined_through_what_covers_it(void **state)
{
    stage *s = *state;
    sky_entity *parent = add(s, "'transform': {'position': [0, 1, 0]}");
    sky_entity *pane = add(s, "'mesh': {'mesh': 'quad', 'color': '#00000080'}, 'transform': {'scale': 2}");
    add(s, "'mesh': {'mesh': 'quad', 'color': '#000000'}, 'transform': {'position': [0, 0, 1], 'scale': 8}");
    sky_error err;
    assert_ok(sky_entity_set_parent(s->scene, pane, parent, &err), &err);
    set_environment(s, "'showGrid': false");
    s->options.selection = (sky_entity_list){&parent, 1};
    shoot(s);
    assert_grey(seen_at(s, 0, 2.02f), 0, 2);

    s->options.overlays = true;
    shoot(s);
    assert_pixel(seen_at(s, 0, 2.02f), 255, 140, 20, 2);
    assert_pixel(seen_at(s, 1.02f, 1), 255, 140, 20, 2);
    assert_grey(seen_at(s, 0, 1), 0, 2);
    assert_grey(seen_at(s, 0, -2.02f), 0, 2);
}

enum { SIDE = 100 };

/* The pixel of a flat view that is so many meters right of its middle, and above it. */
static sky_pixel in_view(const sky_four_views *views, int place, float right, float up)
{
    int step = SIDE + SKY_FOUR_VIEWS_GAP;
    return *sky_image_at(&views->image, place % 2 * step + (int)((0.5f + right / views->span) * SIDE),
                         place / 2 * step + (int)((0.5f - up / views->span) * SIDE));
}

static void each_of_the_four_views_looks_along_its_axis(void **state)
{
    stage *s = *state;
    add(s, "'mesh': {'color': '#ff0000', 'unlit': true}, 'transform': {'position': [1, 2, -3]}");
    add(s, "'mesh': {'color': '#0000ff', 'unlit': true}, 'transform': {'position': [-1, -2, 3]}");
    sky_four_views views = {0};
    sky_error err;
    assert_ok(
        sky_four_views_take(&views, &s->viewport, s->scene, NULL, &(sky_capture_options){SIDE, SIDE}, &err),
        &err);
    assert_int_equal(views.image.width, 2 * SIDE + 2);
    assert_pixel(in_view(&views, 1, 1, 3), 255, 0, 0, 2);
    assert_pixel(in_view(&views, 2, 1, 2), 255, 0, 0, 2);
    assert_pixel(in_view(&views, 3, 3, 2), 255, 0, 0, 2);
    assert_pixel(in_view(&views, 3, -3, -2), 0, 0, 255, 2);
    sky_image_free(&views.image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_selection_is_outlined_through_what_covers_it),
        STAGE_TEST(each_of_the_four_views_looks_along_its_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
