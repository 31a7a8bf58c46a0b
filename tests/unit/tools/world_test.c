#include "bench.h"

/* A floor at y = 1 that reaches 20 m each way. */
#define FLOOR \
    "{'id': 1, 'name': 'Floor', 'components': {'mesh': {'mesh': 'plane'}," \
    " 'transform': {'position': [0, 1, 0], 'scale': [40, 1, 40]}}}"

static void add_cube(bench *b, const char *name, const char *more)
{
    call_tool(b, "entity_create", "{'name': '%s', 'mesh': 'cube', %s}", name, more);
}

static sky_entity *find(const bench *b, const char *name)
{
    sky_entity *entity = sky_scene_find(b->workspace->scene, sky_str_of(name));
    assert_non_null(entity);
    return entity;
}

static void assert_height(const bench *b, const char *name, float expected)
{
    assert_float_equal(sky_entity_world_position(find(b, name)).y, expected, 1e-4f);
}

static void a_ray_gives_its_first_hit(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Crate", "'position': [0, 3, 0]");
    add_cube(b, "Lid", "'parent': 'Crate', 'position': [0, 1, 0]");
    call_tool(b, "raycast", "{'origin': [0, 10, 0]}");
    assert_says(b, "hit #3 Lid at [0, 4.5, 0], normal [0, 1, 0], distance 5.5");
    call_tool(b, "raycast", "{'origin': [0, 10, 0], 'exclude': ['Crate']}");
    assert_result(b, "",
                  "{'hit':true,'entity':1,'name':'Floor','point':[0,1,0],'normal':[0,1,0],'distance':9}");
    call_tool(b, "raycast", "{'origin': [5, 0, 0], 'direction': [0, 3e38, 0]}");
    assert_result(b, "normal", "[0,-1,0]");
    call_tool(b, "raycast", "{'origin': [5, 0, 0]}");
    assert_result(b, "", "{'hit':false}");

    call_tool(b, "camera_set", "{'eye': [0, 3, 10], 'target': [0, 3, 0]}");
    call_tool(b, "raycast", "{'x': 384, 'y': 216}");
    assert_result(b, "point", "[0,3,0.5]");
    call_tool(b, "raycast", "{'x': 384, 'y': 216, 'direction': [0, 1, 0]}");
    assert_says(b, "direction is not used");
    call_tool(b, "entity_update", "{'entity': 'Crate', 'enabled': false}");
    call_tool(b, "raycast", "{'origin': [0, 10, 0]}");
    assert_result(b, "entity", "1");

    refuse(b, "invalid_arguments", "raycast", "{'x': 1}");
    refuse(b, "invalid_arguments", "raycast", "{'origin': [0, 0, 0], 'direction': [0, 0, 0]}");
}

static void a_material_decides_what_is_solid(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Hall", "'position': [0, 5, 0], 'scale': [10, 10, 10], 'color': '#ffffff00'");
    call_tool(b, "material_create", "{'path': 'wall.mat.json'}");
    call_tool(b, "material_assign", "{'entities': ['Hall'], 'material': 'wall.mat.json'}");
    call_tool(b, "raycast", "{'origin': [0, 20, 0]}");
    assert_result(b, "name", "'Hall'");
    call_tool(b, "camera_set", "{'frame': 'all'}");
    assert_result(b, "target", "[0,5,0]");

    add_cube(b, "Crate", "'position': [0, 3, 0]");
    call_tool(b, "place_on_surface", "{'entities': ['Crate']}");
    assert_height(b, "Crate", 10.5f);
    call_tool(b, "history", "{'action': 'undo'}");
    call_tool(b, "material_update", "{'path': 'wall.mat.json', 'doubleSided': true}");
    call_tool(b, "place_on_surface", "{'entities': ['Crate']}");
    assert_height(b, "Crate", 1.5f);

    call_tool(b, "entity_update", "{'entity': 'Hall', 'components': {'mesh': {'color': '#fff'}}}");
    call_tool(b, "material_update", "{'path': 'wall.mat.json', 'color': '#ffffff00'}");
    call_tool(b, "raycast", "{'origin': [0, 20, 0]}");
    assert_result(b, "name", "'Crate'");
}

static void a_pile_comes_down_in_order(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Upper", "'position': [0, 9, 0]");
    add_cube(b, "Lower", "'position': [0, 5, 0], 'scale': [2, -2, 2]");
    add_cube(b, "Astray", "'position': [50, 5, 0]");
    for (int round = 0; round < 2; round++) {
        call_tool(b, "place_on_surface", "{'entities': ['Upper', 'Astray', 'Lower', 'Upper']}");
        assert_result(b, "placed", "[2,3]");
        assert_result(b, "skipped", "[4]");
        assert_height(b, "Lower", 2);
        assert_height(b, "Upper", 3.5f);
    }
    call_tool(b, "place_on_surface", "{'entities': ['Lower']}");
    assert_height(b, "Lower", 2);
    call_tool(b, "place_on_surface", "{'entities': []}");
}

static void a_subtree_rests_as_a_whole_under_any_parent(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    call_tool(b, "entity_create",
              "{'name': 'Rig', 'position': [3, 8, 0], 'rotation': [0, 0, 90], 'scale': [2, 2, -2]}");
    call_tool(b, "entity_create", "{'name': 'Cart', 'parent': 'Rig'}");
    add_cube(b, "Wheel", "'parent': 'Cart', 'position': [-1, 0, 0]");
    call_tool(b, "place_on_surface", "{'entities': ['Cart'], 'offset': 0.25}");
    assert_height(b, "Wheel", 2.25f);
    assert_float_equal(sky_entity_world_position(find(b, "Cart")).x, 3, 1e-4f);

    call_tool(b, "transform", "{'entity': 'Rig', 'scale': [0, 1, 1]}");
    call_tool(b, "place_on_surface", "{'entities': ['Cart']}");
    assert_result(b, "skipped", "[3]");
}

static void what_is_buried_rises_and_what_is_indoors_stays_in(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Sunk", "'position': [-9, 0.6, 0]");
    add_cube(b, "Hill", "'position': [0, 4, 0], 'scale': [6, 4, 6]");
    add_cube(b, "Inside", "'position': [0, 4, 0]");
    call_tool(b, "place_on_surface", "{'entities': ['Sunk', 'Inside']}");
    assert_height(b, "Sunk", 1.5f);
    assert_height(b, "Inside", 6.5f);

    call_tool(b, "entity_update", "{'entity': 'Hill', 'components': {'mesh': {'doubleSided': true}}}");
    call_tool(b, "transform", "{'entity': 'Inside', 'position': [0, 4, 0]}");
    call_tool(b, "place_on_surface", "{'entities': ['Inside']}");
    assert_height(b, "Inside", 2.5f);
}

static void copies_land_on_the_ground_alone(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    call_tool(b, "entity_create", "{'name': 'Shelf', 'position': [0, 9, 0], 'scale': [2, 2, 2]}");
    add_cube(b, "Rock", "'parent': 'Shelf'");
    char *before = scene_text(b);
    call_tool(b, "scatter", "{'source': 'Rock', 'count': 50, 'radius': 1, 'scale': 2, 'yaw': [10, 20]}");
    assert_result(b, "count", "50");
    for (sky_entity *copy = find(b, "Rock scatter")->first_child; copy; copy = copy->next_sibling) {
        sky_transform pose = copy->transform;
        assert_float_equal(pose.position.y, 3, 1e-4f);
        assert_true(hypotf(pose.position.x, pose.position.z) <= 1.0001f);
        assert_true(pose.rotation.y >= 10 && pose.rotation.y <= 20 && pose.scale.x == 4);
    }
    assert_height(b, "Rock 50", 3);
    call_tool(b, "history", "{'action': 'undo'}");
    assert_scene_is(b, before);
    free(before);
}

static void copies_keep_their_distance_and_their_surface(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "House", "'position': [10, 2, 0], 'scale': [20, 2, 40]");
    add_cube(b, "Tree", "'position': [0, 0, 90]");
    call_tool(b, "scatter",
              "{'source': 'Tree', 'count': 300, 'size': 60, 'min_distance': 3, 'surface': 'Floor', 'group': "
              "'Wood'}");
    assert_says(b, "of 300 copies fit");
    assert_true(result_at(b, "count")->number > 40);
    for (sky_entity *one = find(b, "Wood")->first_child; one; one = one->next_sibling) {
        sky_vec3 spot = one->transform.position;
        assert_true(spot.x >= -20 && spot.x <= 0 && fabsf(spot.z) <= 20 && spot.y == 1.5f);
        for (sky_entity *other = one->next_sibling; other; other = other->next_sibling)
            assert_true(sky_vec3_distance(spot, other->transform.position) > 2.9999f);
    }
}

static void a_surface_may_lie_flush_with_the_ground(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Bed", "'position': [0, 0.5, 0], 'scale': [10, 1, 10]");
    add_cube(b, "Rose", "'position': [0, 0, 90]");
    call_tool(b, "scatter", "{'source': 'Rose', 'count': 10, 'surface': 'Bed'}");
    assert_result(b, "count", "10");
}

static void a_seed_repeats_its_layout(void **state)
{
    bench *b = *state;
    add_cube(b, "Coin", "'position': [0, 0, 0]");
    sky_vec3 last[3];
    for (int i = 0; i < 3; i++) {
        call_tool(b, "scatter",
                  "{'source': 1, 'count': 5, 'center': [0, 7, 0], 'on_surface': false, 'seed': %d}", i % 2);
        last[i] = find(b, "Coin 5")->transform.position;
        call_tool(b, "history", "{'action': 'undo'}");
    }
    assert_true(last[0].y == 7 && sky_vec3_equal(last[0], last[2]) && !sky_vec3_equal(last[0], last[1]));
}

static void a_prefab_is_scattered_as_instances(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Bush", "'position': [0, 0, 90]");
    call_tool(b, "prefab_create", "{'entity': 'Bush', 'path': 'bush.prefab.json'}");
    call_tool(b, "scatter", "{'prefab': 'bush.prefab.json', 'count': 3}");
    assert_height(b, "Bush 3", 1.5f);
    call_tool(b, "entity_get", "{'entity': 'Bush 3'}");
    assert_non_null(result_at(b, "prefab"));
    refuse(b, "not_found", "scatter", "{'prefab': 'tree.prefab.json', 'count': 3}");
}

static void a_scatter_says_what_is_wrong(void **state)
{
    bench *b = *state;
    add_cube(b, "Rock", "'position': [0, 0, 0]");
    refuse(b, "invalid_arguments", "scatter", "{'count': 1}");
    refuse(b, "invalid_arguments", "scatter", "{'source': 1, 'prefab': 'a.prefab.json', 'count': 1}");
    refuse(b, "invalid_arguments", "scatter", "{'source': 1, 'count': 1, 'size': [1, 2, 3]}");
    refuse(b, "invalid_arguments", "scatter", "{'source': 1, 'count': 1, 'yaw': 'any'}");
    refuse(b, "invalid_arguments", "scatter", "{'source': 1, 'count': 1, 'center': [3e38, 0, 0]}");
    refuse(b, "invalid_arguments", "scatter", "{'source': 1, 'count': 1, 'surface': 1}");
    assert_names(b, "Rock");
    call_tool(b, "scatter", "{'source': 1, 'count': 4}");
    assert_says(b, "0 of 4 copies fit");
    call_tool(b, "scatter",
              "{'source': 1, 'count': 4, 'size': 0, 'min_distance': 1e-30, 'on_surface': false}");
    assert_result(b, "count", "1");
}

static void transforms_that_are_not_numbers_are_passed_over(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Lost", "'position': [0, 5, 0]");
    add_cube(b, "Child", "'parent': 'Lost'");
    add_cube(b, "Speck", "'position': [0, 5, 0], 'scale': [0, 0, 0]");
    sky_error err;
    sky_entity_edit_transform(b->workspace->scene, find(b, "Lost"), &err)->position.x = NAN;

    call_tool(b, "raycast", "{'origin': [0, 10, 0]}");
    assert_result(b, "entity", "1");
    call_tool(b, "place_on_surface", "{'entities': ['Lost', 'Child', 'Speck']}");
    assert_result(b, "skipped", "[2,3]");
    assert_height(b, "Speck", 1);
    refuse(b, "invalid_value", "scatter", "{'source': 'Child', 'count': 1}");
}

static void thousands_land_on_thousands(void **state)
{
    bench *b = *state;
    load_scene(b, FLOOR);
    call_tool(b, "entity_create", "{'name': 'Pebble', 'mesh': 'sphere'}");
    for (int seed = 1; seed <= 3; seed++) {
        call_tool(b, "scatter", "{'source': 'Pebble', 'count': 2000, 'size': 40, 'seed': %d}", seed);
        assert_result(b, "count", "2000");
    }
}

static void a_lack_of_memory_changes_nothing(void **state)
{
    static const char *const calls[][2] = {
        {"scatter", "{\"source\": 2, \"count\": 2, \"min_distance\": 1}"},
        {"place_on_surface", "{\"entities\": [2]}"},
        {"raycast", "{\"origin\": [0, 9, 0], \"exclude\": [2]}"},
        {"viewport_pick", "{\"x\": 384, \"y\": 216}"},
        {"selection_set", "{\"entities\": [1, 2]}"},
    };
    bench *b = *state;
    load_scene(b, FLOOR);
    add_cube(b, "Rock", "'position': [0, 5, 0]");
    for (size_t i = 0; i < SKY_COUNT(calls); i++) {
        char *before = scene_text(b);
        for (size_t nth = 1;; nth++) {
            sky_result_free(&b->result);
            test_fail_allocation(nth);
            b->result =
                sky_dispatch_text(b->workspace, sky_str_of(calls[i][0]), sky_str_of(calls[i][1]), "test");
            test_allocation_failed();
            if (!b->result.is_error)
                break;
            assert_int_equal(b->result.code, SKY_ERR_OUT_OF_MEMORY);
            assert_scene_is(b, before);
        }
        free(before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_ray_gives_its_first_hit),
        BENCH_TEST(a_material_decides_what_is_solid),
        BENCH_TEST(a_pile_comes_down_in_order),
        BENCH_TEST(a_subtree_rests_as_a_whole_under_any_parent),
        BENCH_TEST(what_is_buried_rises_and_what_is_indoors_stays_in),
        BENCH_TEST(copies_land_on_the_ground_alone),
        BENCH_TEST(copies_keep_their_distance_and_their_surface),
        BENCH_TEST(a_surface_may_lie_flush_with_the_ground),
        BENCH_TEST(a_seed_repeats_its_layout),
        BENCH_TEST(a_prefab_is_scattered_as_instances),
        BENCH_TEST(a_scatter_says_what_is_wrong),
        BENCH_TEST(transforms_that_are_not_numbers_are_passed_over),
        BENCH_TEST(thousands_land_on_thousands),
        BENCH_TEST(a_lack_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
