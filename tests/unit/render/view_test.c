/* Cameras, screen boxes and labels: no OpenGL here. */
#include "render/annotate.h"
#include "render/camera.h"
#include "stage.h"

static const sky_visible_list *find_visible(stage *s)
{
    const sky_render_frame *frame = plan(s);
    sky_capture_free(&s->capture);
    assert_true(sky_visible_find(&s->capture.visible, frame));
    return &s->capture.visible;
}

static void assert_only_box(stage *s, sky_rect expected)
{
    assert_int_equal(find_visible(s)->count, 1);
    sky_rect box = s->capture.visible.items[0].box;
    assert_int_equal(box.x, expected.x);
    assert_int_equal(box.y, expected.y);
    assert_int_equal(box.width, expected.width);
    assert_int_equal(box.height, expected.height);
}

static void a_box_follows_the_projection(void **state)
{
    stage *s = *state;
    sky_entity *card = add(s, "'transform': {'position': [2, 1, 0], 'scale': 2}, 'mesh': {'mesh': 'quad'}");
    assert_only_box(s, (sky_rect){178, 54, 36, 36});
    assert_near(s->capture.visible.items[0].distance, sqrt(105), 1e-4);
    assert_near(s->capture.visible.items[0].coverage, 0.0225, 1e-6);

    change(s, card, "'transform': {'position': [2, 1, -10]}");
    assert_only_box(s, (sky_rect){169, 72, 18, 18});
    change(s, s->camera, "'camera': {'orthographic': true, 'orthoSize': 5}");
    assert_only_box(s, (sky_rect){178, 54, 36, 36});
    change(s, card, "'transform': {'rotation': [0, 0, 45]}");
    assert_only_box(s, (sky_rect){171, 47, 50, 50});
}

static void a_box_is_cut_at_the_near_plane_and_the_edges(void **state)
{
    stage *s = *state;
    sky_entity *thing =
        add(s, "'transform': {'position': [0, -1, 0], 'scale': 40}, 'mesh': {'mesh': 'plane'}");
    assert_only_box(s, (sky_rect){0, 96, 320, 84});

    change(s, thing, "'transform': {'scale': 5000}, 'mesh': {'mesh': 'sphere'}");
    assert_only_box(s, (sky_rect){0, 0, 320, 180});
    change(s, thing, "'transform': {'position': 0, 'scale': 0.001}");
    assert_only_box(s, (sky_rect){160, 90, 1, 1});
}

static void a_pole_that_passes_a_corner_of_the_view_is_not_visible(void **state)
{
    stage *s = *state;
    add(s,
        "'transform': {'position': [10, 6, 0], 'rotation': [0, 0, 45], 'scale': [0.1, 20, 0.1]}, 'mesh': {}");
    assert_int_equal(find_visible(s)->count, 0);
    assert_int_equal(s->frame.opaque.instances.count, 1);
}

static void the_nearest_come_first_and_ties_keep_the_scene_order(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'position': [1, 0, 0]}, 'mesh': {}");
    add(s, "'transform': {'position': [-1, 0, 0]}, 'mesh': {}");
    add(s, "'transform': {'position': [0, 0, 5]}, 'mesh': {}");
    const sky_visible *seen = find_visible(s)->items;
    assert_true(seen[0].entity->id == 4 && seen[1].entity->id == 2 && seen[2].entity->id == 3);
}

static void the_primary_camera_is_the_first_active_one(void **state)
{
    stage *s = *state;
    sky_error err;
    add(s, "'camera': {'primary': false}");
    sky_entity *spare = add(s, "'camera': {}");
    assert_ptr_equal(sky_primary_camera(s->scene), s->camera);
    assert_ok(sky_entity_set_enabled(s->scene, s->camera, false, &err), &err);
    assert_ptr_equal(sky_primary_camera(s->scene), spare);
}

static void an_orbit_stands_where_it_is_put(void **state)
{
    sky_orbit *orbit = &((stage *)*state)->viewport.camera;
    sky_orbit_look(orbit, (sky_vec3){4, 5, 1}, (sky_vec3){1, 2, 1});
    assert_near(orbit->yaw, 90, 1e-4);
    assert_near(orbit->pitch, 45, 1e-4);
    assert_near(sky_vec3_distance(sky_orbit_eye(orbit), (sky_vec3){4, 5, 1}), 0, 1e-5);

    sky_orbit_look(orbit, (sky_vec3){0, 3e38f, 0}, (sky_vec3){0, -3e38f, 0});
    assert_near(orbit->pitch, SKY_ORBIT_MAX_PITCH, 0);
    assert_true(sky_vec3_is_finite(sky_orbit_eye(orbit)));
}

static void framing_fills_the_picture_and_passes_over_the_ground(void **state)
{
    stage *s = *state;
    sky_error err;
    sky_orbit *orbit = &s->viewport.camera;
    *orbit = (sky_orbit){.distance = 1, .fov = 90};
    sky_entity *ground = add(s, "'transform': {'scale': 40}, 'mesh': {'mesh': 'plane'}");
    sky_orbit_frame(orbit, s->scene, NULL, 1);
    assert_near(orbit->distance, 1, 0);

    sky_entity *left = add(s, "'transform': {'position': [10, 0, 0]}, 'mesh': {'mesh': 'quad'}");
    sky_entity *right = add(s, "'transform': {'position': [7, 0, 0]}, 'mesh': {'mesh': 'quad'}");
    assert_ok(sky_entity_set_parent(s->scene, right, left, &err), &err);
    sky_orbit_frame(orbit, s->scene, NULL, 1);
    assert_near(orbit->target.x, 13.5, 1e-5);
    assert_near(orbit->distance, 4.5, 0.4);

    sky_orbit_frame(orbit, s->scene, ground, 1);
    assert_near(orbit->target.x, 0, 0);
    sky_orbit_frame(orbit, s->scene, left, 1);
    assert_near(orbit->target.x, 13.5, 1e-5);
    sky_orbit_frame(orbit, s->scene, s->camera, 1);
    assert_near(orbit->target.z, 10, 0);
}

static size_t annotate(stage *s, int width, int height)
{
    sky_error err;
    find_visible(s);
    assert_ok(sky_image_create(&s->capture.image, width, height, &err), &err);
    return sky_annotate(&s->capture.image, &s->capture.visible);
}

static void labels_give_way_to_each_other_and_to_the_edges(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'scale': 3}, 'mesh': {}");
    add(s, "'transform': {'scale': 3}, 'mesh': {}");
    add(s, "'transform': {'scale': 100}, 'mesh': {'mesh': 'quad'}");
    assert_int_equal(annotate(s, STAGE_WIDTH, STAGE_HEIGHT), 3);
    assert_grey(seen_at(s, 0, 0), 0, 0);
    assert_int_equal(annotate(s, 8, 8), 0);

    for (int i = 0; i < 500; i++)
        add(s, "'transform': {'position': [%d, %d, -10]}, 'mesh': {}", i % 25 - 12, i / 25 - 10);
    assert_in_range(annotate(s, STAGE_WIDTH, STAGE_HEIGHT), 5, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_box_follows_the_projection),
        STAGE_TEST(a_box_is_cut_at_the_near_plane_and_the_edges),
        STAGE_TEST(a_pole_that_passes_a_corner_of_the_view_is_not_visible),
        STAGE_TEST(the_nearest_come_first_and_ties_keep_the_scene_order),
        STAGE_TEST(the_primary_camera_is_the_first_active_one),
        STAGE_TEST(an_orbit_stands_where_it_is_put),
        STAGE_TEST(framing_fills_the_picture_and_passes_over_the_ground),
        STAGE_TEST(labels_give_way_to_each_other_and_to_the_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
