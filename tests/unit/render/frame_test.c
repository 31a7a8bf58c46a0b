/* From a scene to what gets drawn: no OpenGL here. */
#include "stage.h"

static void like_shapes_share_a_batch_and_those_out_of_view_are_culled(void **state)
{
    stage *s = *state;
    for (int z = -2; z <= 2; z++) {
        add(s, "'transform': {'position': [0, 0, %d]}, 'mesh': {}", z);
        add(s, "'transform': {'position': [3, 0, %d]}, 'mesh': {'mesh': 'quad'}", z);
    }
    static const char *const outside[] = {"0, 0, 11",  "0, 0, -500", "11, 0, 0",
                                          "-11, 0, 0", "0, 7, 0",    "0, -7, 0"};
    for (size_t i = 0; i < SKY_COUNT(outside); i++)
        add(s, "'transform': {'position': [%s]}, 'mesh': {}", outside[i]);

    const sky_draw_list *list = &plan(s)->opaque;
    assert_int_equal(list->instances.count, 10);
    assert_int_equal(list->batches.count, 2);
    assert_int_equal(list->batches.items[1].first, 5);
    assert_near(list->instances.items[0].world.origin.z, 2, 0);
}

static void detail_falls_with_size_in_the_picture(void **state)
{
    stage *s = *state;
    sky_entity *ball = add(s, "'mesh': {'mesh': 'sphere'}");
    static const float sizes[] = {7.5f, 3, 0.75f};
    for (int detail = 0; detail < (int)SKY_COUNT(sizes); detail++) {
        transform_of(s, ball)->scale = (sky_vec3){sizes[detail], sizes[detail], sizes[detail]};
        assert_int_equal(plan(s)->opaque.batches.items[0].state.detail, detail);
    }
}

static void see_through_shapes_go_far_to_near_and_back_faces_first(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'position': [0, 0, 2]}, 'mesh': {'color': '#fff8', 'doubleSided': true}");
    add(s, "'transform': {'position': [0, 0, -2]}, 'mesh': {'color': '#fff8'}");
    const sky_draw_list *list = &plan(s)->see_through;
    assert_int_equal(list->batches.count, 3);
    assert_near(list->instances.items[0].world.origin.z, -2, 0);
    assert_int_equal(list->batches.items[1].state.faces, SKY_BACK_FACES);
    assert_int_equal(list->batches.items[2].state.faces, SKY_FRONT_FACES);
    assert_int_equal(s->frame.opaque.instances.count, 0);
}

static void what_is_switched_off_is_left_out_in_silence(void **state)
{
    stage *s = *state;
    sky_error err;
    add(s, "'mesh': {'visible': false}");
    add(s, "'mesh': {'layers': 0}");
    add(s, "'mesh': {'color': '#fff0'}");
    add(s, "'transform': {'scale': 0}, 'mesh': {}");
    assert_ok(sky_entity_set_enabled(s->scene, add(s, "'mesh': {}, 'light': {}"), false, &err), &err);
    assert_int_equal(plan(s)->shapes.count, 0);
    assert_int_equal(s->frame.lamps.count, 0);
    assert_int_equal(s->warnings.count, 0);
}

static void what_cannot_be_drawn_as_asked_is_named(void **state)
{
    stage *s = *state;
    add(s, "'mesh': {'mesh': 'asset:ship.glb'}");
    add(s, "'mesh': {'texture': 'bark.png'}");
    add(s, "'mesh': {'texture': 'bark.png'}");
    transform_of(s, add(s, "'mesh': {}"))->position.x = NAN;
    assert_int_equal(plan(s)->opaque.instances.count, 3);
    assert_warned(s, "#2: drawn as a cube");
    assert_warned(s, "#3: drawn without its texture");
    assert_warned(s, "and 1 more");
    assert_warned(s, "#5: not drawn");
}

static void the_nearest_lamps_that_reach_the_view_are_kept(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'position': [0, 0, 30]}, 'light': {}");
    for (int i = 0; i < 1030; i++)
        add(s, "'transform': {'position': [0, 0, %g]}, 'light': {}", (i - 1029) / 4.0);
    const sky_lamp_list *lamps = &plan(s)->lamps;
    assert_int_equal(lamps->count, 1024);
    for (size_t i = 0; i < lamps->count; i++)
        assert_true(lamps->items[i].position.z > -256);
    assert_warned(s, "1030 lights");
}

static void shadow_maps_fit_what_is_seen_and_take_casters_from_outside(void **state)
{
    stage *s = *state;
    set_environment(s, "'sunIntensity': 1, 'sunElevation': 90");
    add(s, "'mesh': {}");
    add(s, "'transform': {'position': [0, 300, 0]}, 'mesh': {}");
    add(s, "'mesh': {'color': '#fff4'}");
    add(s, "'mesh': {'color': '#fffc', 'shading': 'water'}");
    add(s, "'transform': {'position': [300, 0, 0]}, 'mesh': {}");
    const sky_render_frame *frame = plan(s);
    assert_int_equal(frame->shadows.count, 1);
    assert_near(frame->shadows.cascades[0].view.half_width, 0.55, 0.05);
    assert_int_equal(frame->casters[0].instances.count, 2);
}

static void a_wide_floor_is_sliced_and_a_set_sun_needs_no_map(void **state)
{
    stage *s = *state;
    set_environment(s, "'sunIntensity': 1");
    add(s, "'transform': {'position': [0, -1, 0], 'scale': 10000}, 'mesh': {'mesh': 'plane'}");
    const sky_shadow_plan *shadows = &plan(s)->shadows;
    assert_int_equal(shadows->count, SKY_MAX_CASCADES);
    assert_true(shadows->cascades[0].view.half_width < 10);
    assert_near(shadows->cascades[SKY_MAX_CASCADES - 1].end, shadows->reach, 0.01);

    set_environment(s, "'sunElevation': -5");
    assert_int_equal(plan(s)->shadows.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(like_shapes_share_a_batch_and_those_out_of_view_are_culled),
        STAGE_TEST(detail_falls_with_size_in_the_picture),
        STAGE_TEST(see_through_shapes_go_far_to_near_and_back_faces_first),
        STAGE_TEST(what_is_switched_off_is_left_out_in_silence),
        STAGE_TEST(what_cannot_be_drawn_as_asked_is_named),
        STAGE_TEST(the_nearest_lamps_that_reach_the_view_are_kept),
        STAGE_TEST(shadow_maps_fit_what_is_seen_and_take_casters_from_outside),
        STAGE_TEST(a_wide_floor_is_sliced_and_a_set_sun_needs_no_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
