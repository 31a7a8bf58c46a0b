/* A figure that a system has shifted by its hips must look as one whose entity was moved. */
#include "base/file.h"
#include "media/rig/pose_query.h"
#include "render/raycast.h"
#include "sim/system.h"
#include "stage.h"

/* A field that does not show on this figure says how far the hips go. */
static bool shift_hips(const sky_pose_query *query, const void *state, sky_bone_pose *pose)
{
    (void)state;
    const sky_mesh *mesh = sky_entity_component(query->entity, &sky_mesh_def);
    if (mesh->normal_strength == 1)
        return false;
    pose[0].position.x += mesh->normal_strength == 0 ? NAN : 4 * mesh->normal_strength;
    pose[0].rotation = sky_quat_about((sky_vec3){0, 1, 0}, 180);
    return true;
}

typedef struct theater {
    stage *stage;
    sky_component_set components;
    sky_entity *figure;
} theater;

static int setup(void **state)
{
    static const sky_system shifter = {"shifter", .pose = shift_hips};
    static const sky_system *const systems[] = {&shifter, NULL};
    stage_setup(state);
    theater *t = test_calloc(1, sizeof *t);
    stage *s = t->stage = *state;
    t->components = sky_core_components;
    t->components.systems = systems;
    s->scene->components = &t->components;

    sky_buf bytes = {0};
    sky_error err;
    assert_ok(sky_file_read(SKY_SOURCE_DIR "/examples/sky_isles/models/figure.glb", 1 << 20, &bytes, &err),
              &err);
    write_file(s, "figure.glb", sky_buf_str(&bytes));
    sky_buf_free(&bytes);
    t->figure = add(
        s, "'transform': {'position': [0, -4, 0], 'scale': [4, 4, 4]}, 'mesh': {'mesh': 'asset:figure.glb'}");
    *state = t;
    return 0;
}

static int teardown(void **state)
{
    theater *t = *state;
    *state = t->stage;
    stage_teardown(state);
    test_free(t);
    return 0;
}

#define POSED "'transform': {'position': [0, -4, 0], 'rotation': [0, 0, 0]}, 'mesh': {'normalStrength': 0.25}"
#define MOVED "'transform': {'position': [4, -4, 0], 'rotation': [0, 180, 0]}, 'mesh': {'normalStrength': 1}"

static size_t differences(const sky_image *a, const sky_image *b)
{
    size_t count = 0;
    for (int i = 0; i < a->width * a->height; i++)
        count += abs(a->pixels[i].r - b->pixels[i].r) + abs(a->pixels[i].g - b->pixels[i].g) > 8;
    return count;
}

static sky_capture keep_picture(stage *s)
{
    shoot(s);
    const sky_capture kept = s->capture;
    s->capture = (sky_capture){0};
    return kept;
}

static void every_pass_follows_the_pose(void **state)
{
    theater *t = *state;
    stage *s = t->stage;
    set_environment(s, "'sunIntensity': 1, 'ambient': 0.3");
    add(s, "'transform': {'position': [0, 0, -3], 'scale': [30, 20, 1]}, 'mesh': {'mesh': 'cube'}");
    add(s, "'transform': {'position': [-2, 0, 5]}, 'light': {'intensity': 20, 'range': 30, 'castShadows': "
           "true}");
    change(s, t->figure, "'mesh': {'outline': 2}");
    s->options.annotate = s->options.overlays = true;
    s->options.selection = (sky_entity_list){&t->figure, 1};

    change(s, t->figure, MOVED);
    sky_capture moved = keep_picture(s);
    change(s, t->figure, POSED);
    change(s, t->figure, "'mesh': {'normalStrength': 0.5}"); /* its shadows must not be kept */
    shoot(s);
    assert_true(differences(&moved.image, &s->capture.image) > 3000);
    change(s, t->figure, POSED);
    shoot(s);
    assert_in_range(differences(&moved.image, &s->capture.image), 0, 30);

    const sky_rect box = s->capture.visible.items[0].box, expected = moved.visible.items[0].box;
    assert_ptr_equal(s->capture.visible.items[0].entity, t->figure);
    assert_near(box.x, expected.x, 1);
    assert_near(box.width, expected.width, 1);
    sky_capture_free(&moved);
}

static const sky_entity *picked_at(stage *s, float x)
{
    sky_hit hit;
    assert_true(sky_pick_mesh(s->scene, NULL, &plan(s)->view, (sky_ray){{x, 0.3f, 10}, {0, 0, -1}}, &hit));
    return hit.entity;
}

static void picking_follows_the_pose(void **state)
{
    theater *t = *state;
    assert_ptr_equal(picked_at(t->stage, 0), t->figure);
    change(t->stage, t->figure, POSED);
    assert_null(picked_at(t->stage, 0));
    assert_ptr_equal(picked_at(t->stage, 4), t->figure);

    change(t->stage, t->figure, "'mesh': {'normalStrength': 0}"); /* a pose that cannot be drawn */
    assert_ptr_equal(picked_at(t->stage, 0), t->figure);
}

static void equal_poses_share_their_draw_calls(void **state)
{
    theater *t = *state;
    stage *s = t->stage;
    change(s, t->figure, POSED);
    const size_t parts = plan(s)->opaque.batches.count;
    sky_entity *twin = add(s, "'transform': {'scale': [4, 4, 4]}, 'mesh': {'mesh': 'asset:figure.glb'}");
    change(s, twin, POSED);
    assert_int_equal(plan(s)->opaque.batches.count, parts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_pass_follows_the_pose, setup, teardown),
        cmocka_unit_test_setup_teardown(picking_follows_the_pose, setup, teardown),
        cmocka_unit_test_setup_teardown(equal_poses_share_their_draw_calls, setup, teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
