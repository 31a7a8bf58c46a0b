/* Colliders: what rests on what, and what passes through. */
#include "base/file.h"
#include "bodies.h"

typedef struct shape {
    const char *components;
    float below, above; /* how far it reaches from its origin */
} shape;

static const shape loose_shapes[] = {
    {"'collider': {'shape': 'box', 'size': [1, 0.6, 0.8]}", 0.3f, 0.3f},
    {"'collider': {'shape': 'sphere', 'radius': 0.4}", 0.4f, 0.4f},
    {"'collider': {'shape': 'capsule', 'radius': 0.2, 'height': 1.2, 'rotation': [0, 0, 90]}", 0.2f, 0.2f},
    {"'collider': {'shape': 'cylinder', 'radius': 0.5, 'height': 0.7}", 0.35f, 0.35f},
    {"'collider': {'shape': 'cylinder', 'radius': 0.3, 'rotation': [90, 0, 0]}", 0.3f, 0.3f},
    {"'mesh': {'mesh': 'cube'}, 'collider': {'shape': 'convex'}", 0.5f, 0.5f},
    {"'mesh': {'mesh': 'cone'}", 0.5f, 0.5f},
    {"'mesh': {'mesh': 'capsule'}, 'collider': {'rotation': [90, 0, 0]}", 0.25f, 0.25f},
    {"'collider': {'shape': 'box', 'offset': [0, 0.25, 0]}", 0.25f, 0.75f},
};

static void add_shape(bench *b, const char *name, sky_vec3 at, const shape *what, const char *body)
{
    add_entity(b, name, at, what->components, "");
    call_tool(b, "entity_update", "{'entity': '%s', 'components': {'body': {%s}}}", name, body);
}

static void write_heights(const bench *b, const char *name, const uint16_t *heights, size_t count)
{
    char path[512];
    sky_buf bytes = {0};
    for (size_t i = 0; i < count; i++)
        sky_buf_append(&bytes, (sky_str){(const char[]){(char)heights[i], (char)(heights[i] >> 8)}, 2});
    snprintf(path, sizeof path, "%s/%s", b->folder, name);
    sky_error err;
    assert_ok(sky_file_write(path, sky_buf_str(&bytes), &err), &err);
    sky_buf_free(&bytes);
}

static double height_under(bench *b, double x, double z)
{
    call_tool(b, "physics_query", "{'type': 'raycast', 'origin': [%g, 50, %g]}", x, z);
    const sky_json *height = result_at(b, "hit.point.1");
    return height ? height->number : NAN;
}

static void every_shape_comes_to_rest_on_every_ground(void **state)
{
    static const char *const grounds[] = {
        "'collider': {'shape': 'box', 'size': [40, 2, 40], 'offset': [0, -1, 0]}",
        "'collider': {'shape': 'cylinder', 'radius': 20, 'offset': [0, -0.5, 0]}",
        "'transform': {'scale': [40, 1, 40]}, 'mesh': {'mesh': 'plane'}, 'collider': {}",
        "'transform': {'scale': [40, 1, 40]}, 'mesh': {'mesh': 'plane'}, 'collider': {'shape': 'mesh'}",
        "'transform': {'scale': [40, 1, 40]}, 'mesh': {}, 'collider': {'shape': 'convex', 'offset': [0, "
        "-0.5, 0]}",
        "'transform': {'scale': [40, 1, 40]}, 'mesh': {}, 'collider': {'shape': 'heightfield', 'offset': [0, "
        "-0.5, 0]}",
        "'collider': {'shape': 'heightfield', 'heightmap': 'flat.r16', 'size': [40, 3, 40], 'offset': [0, "
        "-3, 0]}",
    };
    bench *b = *state;
    write_heights(b, "flat.r16", (const uint16_t[]){65535, 65535, 65535, 65535}, 4);
    for (size_t ground = 0; ground < SKY_COUNT(grounds); ground++) {
        call_tool(b, "scene_new", "{'empty': true}");
        add_entity(b, "Ground", V(0, 0, 0), grounds[ground], "");
        for (size_t i = 0; i < SKY_COUNT(loose_shapes); i++)
            add_shape(b, (char[]){(char)('A' + i), 0}, V(3.0 * (double)i - 12, 2, 0.1), &loose_shapes[i], "");
        assert_logs(b, 120, "");
        for (size_t i = 0; i < SKY_COUNT(loose_shapes); i++) {
            const char name[] = {(char)('A' + i), 0};
            assert_place(b, name, V(3.0 * (double)i - 12, loose_shapes[i].below, 0.1), 0.02f);
            if (!sleeps(b, name))
                fail_msg("%s is awake on %s", name, grounds[ground]);
        }
    }
}

static void every_two_shapes_collide_and_keep_their_momentum(void **state)
{
    static const char rail[] =
        "'gravityScale': 0, 'linearDamping': 0, 'lockRotation': 'xyz', 'lockPosition': 'xz'";
    for (size_t i = 0; i < SKY_COUNT(loose_shapes); i++) {
        for (size_t k = 0; k < SKY_COUNT(loose_shapes); k++) {
            bench *b = new_course(state);
            add_shape(b, "Low", V(0, 10, 0), &loose_shapes[i], rail);
            add_shape(b, "High", V(0, 11.5, 0), &loose_shapes[k], rail);
            set_components(b, "Low", "'body': {'velocity': [0, 4, 0], 'mass': 3}");
            step_game(b, 45);
            assert_about(body_of(b, "High")->velocity.y * 1 + body_of(b, "Low")->velocity.y * 3, 12, 0.01);
            assert_between(body_of(b, "High")->velocity.y, 2.99, 3.6);
            assert_between(place_of(b, "High").y - place_of(b, "Low").y - loose_shapes[i].above -
                               loose_shapes[k].below,
                           -0.01, 0.4);
        }
    }
}

static void shapes_scale_with_their_entity(void **state)
{
    static const char *const meshes[] = {"cube", "sphere", "capsule", "cylinder", "cone"};
    for (size_t i = 0; i < SKY_COUNT(meshes); i++) {
        bench *b = new_course(state);
        add_entity(b, "Parent", V(0, 5, 0), "", ", 'scale': [2, 2, 2]");
        add_entity(b, "Thing", V(0, 0, 0), "'collider': {}", ", 'parent': 'Parent', 'scale': [-1, 3, 1]");
        call_tool(b, "entity_update", "{'entity': 'Thing', 'components': {'mesh': {'mesh': '%s'}}}",
                  meshes[i]);
        assert_about(height_under(b, 0, 0), 8, 0.001);
    }
}

static void a_mesh_has_its_holes_and_a_hull_has_none(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Ring", V(0, 3, 0), "'mesh': {'mesh': 'torus'}, 'collider': {}", ", 'scale': [6, 2, 6]");
    add_body(b, "Ball", "sphere", V(0, 6, 0), "");
    step_game(b, 120);
    assert_place(b, "Ball", V(0, 0.5, 0), 0.01f);

    call_tool(b, "sim_control", "{'action': 'stop'}");
    set_components(b, "Ring", "'collider': {'shape': 'convex'}");
    step_game(b, 120);
    assert_between(place_of(b, "Ball").y, 3.5, 4.5);

    set_components(b, "Ring", "'collider': {'shape': 'mesh'}, 'body': {}");
    step_game(b, 1);
    assert_says(b, "convex hull");
    assert_logs(b, 5, "");
}

static void a_model_is_triangles_until_it_is_dynamic(void **state)
{
    bench *b = new_course(state);
    test_write_file(b->folder, "trough.obj",
                    "v -2 1 -2\nv -2 1 2\nv 0 0 -2\nv 0 0 2\nv 2 1 -2\nv 2 1 2\nf 1 2 4 3\nf 3 4 6 5\n");
    add_entity(b, "Trough", V(0, 1, 0), "'mesh': {'mesh': 'asset:trough.obj'}, 'collider': {}", "");
    set_components(b, "Trough", "'transform': {'scale': [4, 4, 4]}"); /* a model is fitted into a meter */
    const double rim = height_under(b, 1.9, 0), bottom = height_under(b, 0, 0);
    assert_about(rim - bottom, 0.95, 0.001);
    add_entity(b, "Ball", V(1, 3, 0), "'mesh': {'mesh': 'sphere'}, 'body': {'angularDamping': 3}", "");
    step_game(b, 400);
    assert_place(b, "Ball", V(0, bottom + 0.559, 0), 0.02f);
    call_tool(b, "entity_delete", "{'entity': 'Ball'}");
    set_components(b, "Trough", "'body': {}");
    assert_about(height_under(b, 0, 0), bottom + 1, 0.001);
}

static void a_heightmap_runs_along_x_and_then_z(void **state)
{
    bench *b = new_course(state);
    write_heights(b, "hill.R16", (const uint16_t[]){0, 0, 0, 0, 0, 0xffff, 0x4000, 0, 0}, 9);
    add_entity(
        b, "Hill", V(0, 1, 0),
        "'collider': {'shape': 'heightfield', 'heightmap': 'hill.R16', 'size': [20, 8, 40], 'resolution': 9}",
        "");
    assert_about(height_under(b, 10, 0), 9, 0.001);
    assert_about(height_under(b, 5, 0), 5, 0.001);
    assert_about(height_under(b, -10, 20), 3, 0.001);
    assert_about(height_under(b, -10, -20), 1, 0.001);
    assert_about(height_under(b, 10.1, 0), 0, 0.001);
    set_components(b, "Hill", "'collider': {'resolution': 8}");
    assert_between(height_under(b, 10, 0), 7, 8.5);

    add_body(b, "Ball", "sphere", V(8, 9, 0), "");
    step_game(b, 120);
    assert_between(place_of(b, "Ball").x, -10, 3);
    assert_between(place_of(b, "Ball").y, 1.45, 4);
}

static void a_heightmap_may_be_an_image(void **state)
{
    bench *b = new_course(state);
    test_write_file(b->folder, "ramp.hdr",
                    "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x7f\x80\x80\x80\x81");
    add_entity(b, "Ramp", V(0, 0, 0),
               "'collider': {'shape': 'heightfield', 'heightmap': 'ramp.hdr', 'size': [10, 4, 10]}", "");
    assert_about(height_under(b, -5, 1), 1, 0.02);
    assert_about(height_under(b, 5, 1), 4, 0.02);
}

static void a_collider_that_cannot_be_made_says_why_once(void **state)
{
    static const char *const cases[][2] = {
        {"'collider': {'shape': 'heightfield', 'heightmap': 'gone.r16'}", "gone.r16"},
        {"'collider': {'shape': 'heightfield', 'heightmap': 'odd.raw'}", "no square of 16-bit heights"},
        {"'collider': {'shape': 'heightfield', 'heightmap': 'odd.png'}", "cannot be read as an image"},
        {"'collider': {'shape': 'heightfield', 'heightmap': '../out.r16'}", "project"},
        {"'collider': {'shape': 'mesh'}", "no mesh"},
        {"'collider': {}, 'mesh': {'mesh': 'asset:gone.glb'}", "gone.glb"}};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        bench *b = new_course(state);
        test_write_file(b->folder, "odd.raw", "0123456789");
        test_write_file(b->folder, "odd.png", "0123456789");
        add_entity(b, "Odd", V(0, 1, 0), cases[i][0], "");
        add_body(b, "Ball", "sphere", V(0, 3, 0), "");
        step_game(b, 1);
        assert_contains(result_at(b, "messages.0.text")->string, cases[i][1]);
        assert_logs(b, 60, "");
        assert_place(b, "Ball", V(0, 2, 0), 0.01f);
    }
}

static void children_make_one_body(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Table", V(0, 3, 0), "'body': {'mass': 10}, 'collider': {'size': [4, 0.2, 2]}", "");
    for (int i = 0; i < 4; i++)
        add_entity(b, (char[]){'L', (char)('0' + i), 0}, V(i % 2 ? 1.5 : -1.5, -0.6, i < 2 ? 0.8 : -0.8),
                   "'collider': {'size': [0.2, 1, 0.2]}", ", 'parent': 'Table'");
    add_body(b, "Cup", "cylinder", V(1, 4, 0), "");
    set_script(b, "Floor", "on collide log other end");
    assert_logs(b, 120, "Table");
    assert_place(b, "Table", V(0, 1.1, 0), 0.01f);
    assert_place(b, "Cup", V(1, 1.7, 0), 0.02f);
    assert_evaluates(b, "raycast((9, 0.5, 0.8), (-1, 0, 0)).name", "'Table'");
    assert_evaluates(b, "raycast((9, 0.5, 0), (-1, 0, 0))", "null");

    call_tool(b, "entity_delete", "{'entity': 'L1'}");
    call_tool(b, "entity_update", "{'entity': 'L3', 'enabled': false}");
    step_game(b, 120);
    assert_between(rotation_of(b, "Table").z, -25, -10);
}

static void a_compound_turns_about_its_center_of_mass(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Club", V(0, 9, 0),
               "'body': {'gravityScale': 0, 'angularDamping': 0, 'angularVelocity': [0, 180, 0]}", "");
    add_entity(b, "Head", V(4, 0, 0), "'collider': {'size': [1, 3, 1]}", ", 'parent': 'Club'");
    add_entity(b, "Grip", V(0, 0, 0), "'collider': {}", ", 'parent': 'Club'");
    step_game(b, 60);
    assert_place(b, "Club", V(6, 9, 0), 0.01f);
    assert_place(b, "Head", V(2, 9, 0), 0.01f);
}

static void layers_pass_through_each_other_as_listed(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Hero", "cube", V(0, 0.5, 0), ", 'layer': 'player'");
    add_body(b, "Chip", "cube", V(0, 2, 0), ", 'layer': 'debris'");
    add_body(b, "Shot", "cube", V(0, 4, 0), ", 'layer': 'projectile'");
    step_game(b, 120);
    assert_place(b, "Chip", V(0, 0.5, 0), 0.02f);
    assert_place(b, "Shot", V(0, 1.5, 0), 0.02f);
    assert_true(sleeps(b, "Shot"));

    call_tool(b, "physics_settings", "{'ignorePairs': ' static - player ,player-debris,'}");
    step_game(b, 60);
    assert_between(place_of(b, "Hero").y, -9, -3);
    assert_place(b, "Shot", V(0, 1.5, 0), 0.02f);

    set_components(b, "Physics",
                   "'physics_world': {'ignorePairs': 'debri-player, static-debris, projectile-static'}");
    step_game(b, 60);
    assert_says(b, "there is no layer");
    assert_between(place_of(b, "Shot").y, -9, -2);
}

static void a_trigger_of_any_shape_tells_and_does_not_block(void **state)
{
    for (size_t i = 0; i < SKY_COUNT(loose_shapes); i++) {
        bench *b = new_course(state);
        add_entity(b, "Zone", V(0, 3, 0), loose_shapes[i].components, "");
        set_components(b, "Zone", "'collider': {'isTrigger': true}");
        set_script(b, "Zone", "on trigger_enter log `in {other}` end on trigger_exit log `out {other}` end");
        add_body(b, "Ball", "sphere", V(0, 5, 0), "");
        assert_logs(b, 90, "in Ball; out Ball");
        assert_place(b, "Ball", V(0, 0.5, 0), 0.01f);
    }
}

static void nothing_catches_on_a_seam(void **state)
{
    static const char *const tiles[] = {"'mesh': {}, 'collider': {}",
                                        "'mesh': {}, 'collider': {'shape': 'mesh'}"};
    static const char *const sliders[] = {"cube", "sphere", "cylinder", "cone"};
    for (size_t i = 0; i < SKY_COUNT(tiles) * SKY_COUNT(sliders); i++) {
        bench *b = new_course(state);
        for (int x = 0; x < 8; x++)
            add_entity(b, "Tile", V(x, 0.5, 0), tiles[i % 2], ", 'scale': [1, 1, 3]");
        add_body(b, "Puck", sliders[i / 2], V(0, 1.5, 0), ", 'friction': 0");
        for (int speed = 1; speed <= 12; speed++) {
            call_tool(b, "entity_update",
                      "{'entity': 'Puck', 'components': {'transform': {'position': [0, 1.5, 0]}, 'body': "
                      "{'velocity': [%d, 0, 0]}}}",
                      speed);
            step_game(b, 30);
            assert_place(b, "Puck", V(speed / 2.0, 1.5, 0), 0.02f);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_shape_comes_to_rest_on_every_ground),
        GAME_TEST(every_two_shapes_collide_and_keep_their_momentum),
        GAME_TEST(shapes_scale_with_their_entity),
        GAME_TEST(a_mesh_has_its_holes_and_a_hull_has_none),
        GAME_TEST(a_model_is_triangles_until_it_is_dynamic),
        GAME_TEST(a_heightmap_runs_along_x_and_then_z),
        GAME_TEST(a_heightmap_may_be_an_image),
        GAME_TEST(a_collider_that_cannot_be_made_says_why_once),
        GAME_TEST(children_make_one_body),
        GAME_TEST(a_compound_turns_about_its_center_of_mass),
        GAME_TEST(layers_pass_through_each_other_as_listed),
        GAME_TEST(a_trigger_of_any_shape_tells_and_does_not_block),
        GAME_TEST(nothing_catches_on_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
