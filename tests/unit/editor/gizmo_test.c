#include "base/quaternion.h"
#include "base/random.h"
#include "editor/gizmo/hand.h"
#include "editor/gizmo/placing.h"
#include "tools/preview.h"
#include "unit/tools/bench.h"

enum { WIDTH = 800, HEIGHT = 600, ROUNDS = 200 };

static sky_entity *entity_of(bench *b, sky_id id)
{
    return sky_scene_get(sky_workspace_scene(b->workspace), id);
}

static sky_gizmo gizmo_on(bench *b, sky_entity_list entities, sky_gizmo_kind kind, bool is_local)
{
    const sky_sight sight = sky_sight_of(b->workspace, false, WIDTH, HEIGHT);
    sky_gizmo gizmo;
    assert_true(sky_gizmo_place(&gizmo, (sky_gizmo_settings){kind, is_local, 0.5f, 15}, &sight, entities));
    return gizmo;
}

/* Takes a handle where the picture has one point of the world, and pulls it to where it has another. */
static void pull(bench *b, const sky_gizmo *gizmo, sky_entity_list entities, sky_handle handle, sky_vec3 from,
                 sky_vec3 to, bool snaps)
{
    sky_screen_spot start, end;
    assert_true(sky_sight_project(&gizmo->sight, sky_vec3_add(gizmo->pivot, from), &start));
    assert_true(sky_sight_project(&gizmo->sight, sky_vec3_add(gizmo->pivot, to), &end));
    sky_hand hand = {0};
    assert_true(sky_hand_take(&hand, gizmo, handle, start, entities));
    sky_result result = sky_hand_pull(&hand, b->workspace, end, snaps, "user");
    assert_false(result.is_error);
    sky_result_free(&result);
    sky_hand_free(&hand);
}

static void assert_close(sky_vec3 actual, sky_vec3 expected)
{
    assert_float_equal(sky_vec3_distance(actual, expected), 0, 0.005);
}

static float between(sky_random *random, float low, float high)
{
    return low + (high - low) * sky_random_unit(random);
}

static sky_vec3 any_vector(sky_random *random, float reach)
{
    return (sky_vec3){between(random, -reach, reach), between(random, -reach, reach),
                      between(random, -reach, reach)};
}

/* Turned anyhow, evenly scaled, and now and then mirrored. */
static void shuffle(bench *b, sky_id id, sky_random *random)
{
    const sky_vec3 p = any_vector(random, 1), r = any_vector(random, 180);
    const double size = between(random, 0.5f, 2);
    call_tool(b, "transform",
              "{'entity': %d, 'position': [%f, %f, %f], 'rotation': [%f, %f, %f], 'scale': [%f, %f, %f]}",
              (int)id, p.x, p.y, p.z, r.x, r.y, r.z, sky_random_next(random) % 4 ? size : -size, size, size);
}

static void a_handle_follows_the_pointer_under_any_parent(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1}, {'id': 2, 'parent': 1}");
    sky_random random = sky_random_seeded(9);
    for (int round = 0; round < ROUNDS; round++) {
        shuffle(b, 1, &random);
        shuffle(b, 2, &random);
        sky_entity *child = entity_of(b, 2);
        const sky_entity_list held = {&child, 1};
        const sky_affine before = *sky_entity_world(child);
        const sky_handle handle = (sky_handle)(sky_random_next(&random) % 3);

        sky_gizmo gizmo = gizmo_on(b, held, SKY_GIZMO_MOVE, round % 2);
        const sky_vec3 axis = gizmo.axes[handle], shift = sky_vec3_scale(axis, between(&random, -2, 2));
        if (sky_gizmo_shape(&gizmo, handle).count > 0) {
            pull(b, &gizmo, held, handle, axis, sky_vec3_add(axis, shift), false);
            assert_close(sky_entity_world_position(child), sky_vec3_add(before.origin, shift));
            sky_preview_cancel(b->workspace);
        }

        gizmo = gizmo_on(b, held, SKY_GIZMO_ROTATE, round % 2);
        const sky_quat turn = sky_quat_about(axis, between(&random, -170, 170));
        const sky_vec3 rim = gizmo.axes[(handle + 1) % 3];
        if (fabsf(sky_vec3_dot(axis, gizmo.toward_eye)) > 0.3f) {
            pull(b, &gizmo, held, handle, rim, sky_quat_turn(turn, rim), false);
            assert_close(sky_entity_world(child)->x, sky_quat_turn(turn, before.x));
            assert_close(sky_entity_world(child)->y, sky_quat_turn(turn, before.y));
            assert_close(sky_entity_world(child)->origin, before.origin);
            sky_preview_cancel(b->workspace);
        }
    }
}

static void assert_transform(bench *b, int id, const char *expected)
{
    call_tool(b, "entity_get", "{'entity': %d}", id);
    assert_result(b, "components.transform", expected);
}

static void snapping_lands_on_the_grid_and_leaves_other_digits_alone(void **state)
{
    bench *b = *state;
    load_scene(
        b,
        "{'id': 1, 'components': {'transform': {'position': [0.13, 0.1234567, 0], 'scale': [0.001, 1, 1]}}}");
    sky_entity *entity = entity_of(b, 1);
    const sky_entity_list held = {&entity, 1};
    sky_gizmo gizmo = gizmo_on(b, held, SKY_GIZMO_MOVE, false);
    pull(b, &gizmo, held, SKY_HANDLE_ZX, (sky_vec3){0}, (sky_vec3){1.2f, 0, -0.9f}, true);
    assert_transform(b, 1, "{'position':[1.5,0.1234567,-1],'rotation':[0,0,0],'scale':[0.001,1,1]}");
    sky_preview_cancel(b->workspace);

    gizmo = gizmo_on(b, held, SKY_GIZMO_SCALE, false);
    pull(b, &gizmo, held, SKY_HANDLE_X, (sky_vec3){0}, (sky_vec3){0.22f * gizmo.reach, 0, 0}, true);
    assert_transform(b, 1, "{'position':[0.13,0.1234567,0],'rotation':[0,0,0],'scale':[0.0012,1,1]}");
    sky_preview_cancel(b->workspace);
    pull(b, &gizmo, held, SKY_HANDLE_Y, (sky_vec3){0}, (sky_vec3){0, -2 * gizmo.reach, 0}, true);
    assert_transform(b, 1, "{'position':[0.13,0.1234567,0],'rotation':[0,0,0],'scale':[0.001,0.1,1]}");
}

static void several_turn_about_their_middle_as_one_edit(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'components': {'transform': {'position': [2, 0, 0]}}}, {'id': 2}");
    const sky_entity_list held = {(sky_entity *[]){entity_of(b, 1), entity_of(b, 2)}, 2};
    const sky_gizmo gizmo = gizmo_on(b, held, SKY_GIZMO_ROTATE, false);
    pull(b, &gizmo, held, SKY_HANDLE_Y, (sky_vec3){1, 0, 0}, (sky_vec3){0.05f, 0, -1}, true);
    call_tool(b, "history", "{'action': 'list'}");
    assert_result(b, "entries.0.label", "'Rotate 2 entities'");
    assert_transform(b, 1, "{'position':[1,0,-1],'rotation':[0,90,0],'scale':[1,1,1]}");
    assert_transform(b, 2, "{'position':[1,0,1],'rotation':[0,90,0],'scale':[1,1,1]}");
}

static void what_is_seen_end_on_or_from_behind_has_no_handle(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1}");
    call_tool(b, "camera_set", "{'eye': [0, 0, 5], 'target': [0, 0, 0]}");
    sky_entity *entity = entity_of(b, 1);
    sky_gizmo gizmo = gizmo_on(b, (sky_entity_list){&entity, 1}, SKY_GIZMO_MOVE, false);
    const int spots[SKY_HANDLE_COUNT] = {2, 2, 0, 0, 0, 4, 1};
    for (sky_handle handle = 0; handle < SKY_HANDLE_COUNT; handle++)
        assert_int_equal(sky_gizmo_shape(&gizmo, handle).count, spots[handle]);
    assert_float_equal(sky_gizmo_shape(&gizmo, SKY_HANDLE_X).spots[1].x, WIDTH / 2.0 + SKY_HANDLE_PIXELS,
                       0.1);

    call_tool(b, "transform", "{'entity': 1, 'position': [0, 0, 6]}");
    const sky_sight sight = gizmo.sight;
    assert_false(sky_gizmo_place(&gizmo, SKY_GIZMO_DEFAULTS, &sight, (sky_entity_list){&entity, 1}));
}

static void a_new_parent_leaves_an_entity_where_it_is(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1}, {'id': 2}, {'id': 3, 'parent': 1}");
    sky_random random = sky_random_seeded(4);
    for (int round = 0; round < ROUNDS; round++) {
        for (sky_id id = 1; id <= 3; id++)
            shuffle(b, id, &random);
        sky_entity *child = entity_of(b, 3), *parent = entity_of(b, sky_random_next(&random) % 3);
        const sky_affine before = *sky_entity_world(child);
        sky_arena arena = {0};
        sky_result result =
            sky_dispatch(b->workspace, sky_str_of("batch"),
                         sky_placing_under(&arena, (sky_entity_list){&child, 1}, parent), "user");
        assert_false(result.is_error);
        assert_ptr_equal(child->parent, parent);
        assert_close(sky_entity_world(child)->origin, before.origin);
        assert_close(sky_entity_world(child)->x, before.x);
        assert_close(sky_entity_world(child)->z, before.z);
        sky_result_free(&result);
        sky_arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_handle_follows_the_pointer_under_any_parent),
        BENCH_TEST(snapping_lands_on_the_grid_and_leaves_other_digits_alone),
        BENCH_TEST(several_turn_about_their_middle_as_one_edit),
        BENCH_TEST(what_is_seen_end_on_or_from_behind_has_no_handle),
        BENCH_TEST(a_new_parent_leaves_an_entity_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
