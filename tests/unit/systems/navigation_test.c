/* Navmeshes, paths, agents, and what a play does with them. */
#include <stdio.h>

#include "base/random.h"
#include "systems/navigation/navigation.h"
#include "tools/workspace.h"
#include "yard.h"

#define FLOOR BOX("Floor", "0, -0.5, 0", "20, 1, 20", "")
#define WALL BOX("Wall", "0, 1.5, 0", "1, 3, 10", "")
#define NORTH BOX("North", "0, 1.5, -5.5", "1, 3, 9", "")
#define SOUTH BOX("South", "0, 1.5, 5.5", "1, 3, 9", "")
#define DOORWAY FLOOR "," NORTH "," SOUTH
#define DOOR(rest) BOX("Door", "0, 1.5, 0", "0.1, 3, 2", rest)
#define FOLLOWS(name, then) SCRIPT("on start\\nnavigate(self, find(`" name "`))\\n" then "\\nend")

static bool is_navigating(const sky_entity *agent)
{
    return ((const sky_nav_agent *)sky_entity_component(agent, &sky_nav_agent_def))->navigating;
}

static void assert_value(bench *b, const char *expression, const char *expected)
{
    call_tool(b, "sim_control", "{'action': 'step', 'watch': ['%s']}", expression);
    assert_result(b, "watch.0", expected);
}

/* The length of the path, or 0 when it does not get there. */
static double way(bench *b, const char *from, const char *to)
{
    call_tool(b, "nav_path", "{'from': %s, 'to': %s}", from, to);
    return result_at(b, "reachable")->boolean ? result_at(b, "length")->number : 0;
}

static double way_across(bench *b)
{
    return way(b, "[-5, 0, 0]", "[5, 0, 0]");
}

/* Plays until all have arrived, and gives the least distance that two of them had. */
static float play_out(bench *b, int most_ticks)
{
    float least = INFINITY;
    for (bool is_busy = true; is_busy; most_ticks -= 2) {
        assert_true(most_ticks > 0);
        step_game(b, 2);
        const sky_entity_list all =
            sky_scene_with_component(sky_workspace_scene(b->workspace), &sky_nav_agent_def);
        is_busy = false;
        for (size_t i = 0; i < all.count; i++) {
            is_busy |= is_navigating(all.items[i]);
            for (size_t k = 0; k < i; k++)
                least = fminf(least, sky_vec3_distance(all.items[i]->transform.position,
                                                       all.items[k]->transform.position));
        }
    }
    return least;
}

/* Paths */

static void a_path_rounds_walls_and_ends_near_what_it_cannot_reach(void **state)
{
    bench *b = *state;
    load_yard(b, FLOOR, WALL, BOX("Island", "16, -0.5, 3", "6, 1, 6", ""));
    assert_near(way_across(b), 15.3, 0.4);
    assert_result(b, "points.0", "[-5,0,0]");
    assert_near(way(b, "[-9, 0, 8]", "[9, 0, 7]"), sqrt(18 * 18 + 1), 1e-4);
    assert_int_equal(result_size(b, "points"), 2);

    assert_true(way(b, "[5, 0, 0]", "'Island'") == 0);
    assert_result(b, "partial", "true");
    assert_near(result_at(b, "points.1.0")->number, 9.6, 0.21);
    assert_true(way(b, "[5, 0, 0]", "[5, 0, 1e15]") == 0);
    assert_true(way(b, "[50, 0, 0]", "[5, 0, 0]") == 0);
    assert_result(b, "found", "false");
    refuse(b, "not_found", "nav_path", "{'from': 'Flor', 'to': [0, 0, 0]}");
    refuse(b, "invalid_arguments", "nav_path", "{'from': [1, 2], 'to': [0, 0, 0]}");
}

static void only_what_is_static_and_firm_is_baked(void **state)
{
    static const struct {
        const char *thing;
        bool blocks;
    } cases[] = {
        {DOOR(""), true},
        {DOOR(", 'body': {'motion': 'static'}"), true},
        {DOOR(", 'body': {}"), false},
        {DOOR(", 'body': {'motion': 'kinematic'}"), false},
        {DOOR(", 'body': {}" OBSTACLE), true},
        {DOOR(", 'nav_obstacle': {'enabled': false}"), false},
        {DOOR(", 'nav_obstacle': {'offset': [0, 4, 0]}"), false},
        {DOOR(", 'navmesh': {'geometry': 'meshes'}") "," MESH("Ground", "plane", "0, 0, 0", "-20, 1, 20", ""),
         false},
        {DOOR("}, 'tags': ['nav_ignore'], 'vars': {"), false},
        {DOOR("}, 'enabled': false, 'vars': {"), false},
        {MESH("Ball", "sphere", "0, 1, 0", "2, 2, 2", ""), true},
        {MESH("Ball", "sphere", "0, 1, 0", "2, 2, 2", ", 'collider': {'isTrigger': true}"), false},
        {MESH("Ball", "sphere", "0, 1, 0", "2, 2, 2", ", 'navmesh': {'geometry': 'colliders'}"), false},
        {MESH("Lawn", "grass_tall", "0, 0, 0", "3, 3, 3", ""), false},
        {MESH("Sill", "cube", "0, 0.15, 0", "1, 0.3, 2", ""), false},
        {MESH("Beam", "cube", "0, 1.5, 0", "1, 0.3, 2", ""), true},
        {MESH("Lava", "plane", "0, 0, 0", "1, 1, 2", OBSTACLE), true},
        {MESH("Sunk", "cube", "0, -1.5, 0", "1, 3, 2", OBSTACLE), false},
        {"{'name': 'Post', 'components': {'nav_obstacle': {'shape': 'cylinder', 'size': [2, 1, 2]}}}", true},
    };
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        load_yard(b, DOORWAY, cases[i].thing);
        if ((way_across(b) == 0) != cases[i].blocks)
            fail_msg("%s", cases[i].thing);
    }
}

/* At round numbers, the side of a step lies just between two cells. */
static void max_climb_decides_on_every_side_of_a_step(void **state)
{
    static const char *const sides[] = {"[-5, 0, 0]", "[5, 0, 0]", "[0, 0, -5]", "[0, 0, 5]"};
    static const char *const colliders[] = {"box", "mesh"};
    static const double heights[] = {0.2, 0.3, 0.4, 0.6};
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(heights) * SKY_COUNT(colliders) * 2; i++) {
        const double height = heights[i / 4], width = i % 2 ? 4 : 4.3;
        load_yard(b, BOX("Floor", "0, -0.5, 0", "12, 1, 12", ""));
        call_tool(b, "entity_create",
                  "{'name': 'Step', 'mesh': 'cube', 'position': [0, %g, 0], 'scale': [%g, %g, %g], "
                  "'components': {'collider': {'shape': '%s'}}}",
                  height / 2, width, height, width, colliders[i / 2 % 2]);
        for (size_t side = 0; side < SKY_COUNT(sides); side++)
            assert_near(way(b, sides[side], "[0, 1, 0]"), height <= 0.4 ? 5 : 0, 0.05);
    }
}

static void a_goal_inside_a_crate_is_reached_beside_it(void **state)
{
    bench *b = *state;
    load_yard(b, FLOOR, MESH("Crate", "cube", "0, 1, 0", "2.6, 2, 2.6", ""));
    assert_true(way(b, "[-8, 0, 0]", "'Crate'") > 0);
    assert_true(way(b, "[-8, 0, 0]", "[0, 2, 0]") == 0);
}

#define DECK BOX("Deck", "5, 2.9, 0", "8, 0.2, 4", "")
#define SLOPE PLACED("Ramp", "'position': [-1.55, 1.41, 0], 'rotation': [0, 0, 30]", COLLIDER("6, 0.2, 4"))
#define RAMP FLOOR "," DECK "," SLOPE

static void the_settings_decide_what_can_be_walked(void **state)
{
    bench *b = *state;
    load_yard(b, RAMP);
    assert_true(way(b, "[6, 0, 0]", "[6, 3, 0]") > 18);
    call_tool(b, "nav_build", "{'max_slope': 25, 'save': false}");
    assert_null(result_at(b, "file"));
    assert_true(way(b, "[6, 0, 0]", "[6, 3, 0]") == 0);
    call_tool(b, "history", "{'action': 'undo'}");
    assert_true(way(b, "[6, 0, 0]", "[6, 3, 0]") > 18);

    load_yard(b, DOORWAY);
    call_tool(b, "nav_build", "{'agent_radius': 1.2, 'save': false}");
    call_tool(b, "nav_build", "{'tile_size': 32, 'save': false}");
    assert_true(way_across(b) == 0);
    assert_names(b, "Floor North South Navigation");
    call_tool(b, "nav_debug", "{'from': [-5, 0, 0], 'to': [5, 0, 0], 'size': 64}");
    assert_near(result_at(b, "report.walkableArea")->number, 2 * 7 * 17.6, 15);
    assert_true(b->result.png.size > 0);
}

static void absurd_scenes_are_refused_at_once(void **state)
{
    bench *b = *state;
    refuse(b, "no_navmesh", "nav_path", "{'from': [0, 0, 0], 'to': [1, 0, 0]}");
    refuse(b, "no_navmesh", "nav_build", "{}");
    assert_names(b, "");
    load_yard(b, MESH("Sea", "plane", "0, 0, 0", "1e30, 1, 1e30", ""),
              AGENT("A", "0, 0, 0", TO("5, 0, 0"), ""));
    refuse(b, "limit_exceeded", "nav_build", "{}");
    assert_says(b, "Sea");
    step_game(b, 10);
    assert_int_equal(result_size(b, "messages"), 1);

    load_yard(b, FLOOR, MESH("Far", "cube", "1e30, 0, 0", "1, 1, 1", ""),
              MESH("Tower", "cube", "0, 0, 0", "6, 1e30, 6", ""), AGENT("A", "3e38, 0, 0", TO("5, 0, 0"), ""),
              AGENT("B", "-5, 0, 0", TO("3e38, 0, -3e38"), ""));
    assert_true(way_across(b) > 13);
    refuse(b, "limit_exceeded", "nav_build", "{'cell_size': 0.01, 'agent_radius': 20}");
    refuse(b, "limit_exceeded", "nav_build", "{'cell_height': 0.01, 'agent_height': 50}");
    step_game(b, 10);
    assert_says(b, "too far from the navmesh");
    call_tool(b, "nav_debug", "{'size': 64}");
}

/* Saved bakes */

static void read_bake(bench *b, sky_buf *bytes)
{
    sky_error err;
    assert_ok(sky_project_read_bytes(&b->workspace->project, S("main.navmesh"), 1 << 20, bytes, &err), &err);
}

/* In a fresh engine, which has baked nothing. */
static double way_with_bake(bench *b, sky_str bytes)
{
    char path[512];
    sky_error err;
    snprintf(path, sizeof path, "%s/main.navmesh", b->folder);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
    bench_restart(b, NULL);
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    assert_ok(sky_nav_map_of(b->workspace->scene, &err), &err);
    attempt(b, "nav_path", "{'from': [-5, 0, 0], 'to': [5, 0, 0]}");
    return result_at(b, "length") ? result_at(b, "length")->number : -1;
}

static void a_saved_bake_never_changes_a_path(void **state)
{
    bench *b = *state;
    load_yard(b, FLOOR, WALL);
    const double length = way_across(b);
    refuse(b, "invalid_path", "nav_build", "{'path': 'main.sky.json'}");
    call_tool(b, "nav_build", "{}");
    assert_result(b, "file", "'main.navmesh'");
    call_tool(b, "scene_save", "{}");
    sky_buf bytes = {0};
    read_bake(b, &bytes);
    assert_true(way_with_bake(b, sky_buf_str(&bytes)) == length);
    assert_null(result_at(b, "warnings.0"));

    call_tool(b, "entity_delete", "{'entity': 'Wall'}");
    assert_near(way_across(b), 10, 1e-5);
    assert_says(b, "the scene has changed");

    assert_true(way_with_bake(b, (sky_str){bytes.data, bytes.size / 2}) == length);
    assert_says(b, "is damaged");
    assert_true(way_with_bake(b, S("")) == length);
    bytes.data[bytes.size / 2] ^= 1;
    assert_true(way_with_bake(b, sky_buf_str(&bytes)) == length);
    assert_says(b, "is damaged");
    sky_buf_free(&bytes);
}

/* With a digest that fits, any answer will do, but there must be one. Among these is a polygon that is its
 * own neighbor. */
static void a_forged_bake_does_no_harm(void **state)
{
    bench *b = *state;
    load_yard(b, BOX("Floor", "0, -0.5, 2", "12, 1, 3", ", 'navmesh': {'tileSize': 32}"));
    call_tool(b, "nav_build", "{}");
    call_tool(b, "scene_save", "{}");
    sky_buf bytes = {0}, forged = {0};
    read_bake(b, &bytes);
    sky_random random = sky_random_seeded(7);
    const size_t first_tile = strcspn(bytes.data, "\n") + 1;
    size_t refused = 0, rounds = 0;
    for (size_t at = first_tile; at + sizeof(uint16_t) + sizeof(uint64_t) <= bytes.size; at += 2, rounds++) {
        sky_buf_clear(&forged);
        sky_buf_append(&forged, (sky_str){bytes.data, bytes.size - sizeof(uint64_t)});
        uint16_t word;
        memcpy(&word, forged.data + at, sizeof word);
        word = word == 0 || word & 0x8000 ? 1 : (uint16_t)sky_random_next(&random);
        memcpy(forged.data + at, &word, sizeof word);
        sky_bake_file_end(&forged);
        way_with_bake(b, sky_buf_str(&forged));
        refused += result_at(b, "warnings.0") != NULL;
    }
    assert_in_range(refused, 1, rounds - 1);
    sky_buf_free(&bytes);
    sky_buf_free(&forged);
}

/* Agents */

static void an_agent_speeds_up_turns_brakes_and_arrives_once(void **state)
{
    bench *b = *state;
    load_yard(b, FLOOR,
              AGENT("A", "-5, 0, 0", "'stoppingDistance': 0",
                    SCRIPT("var n = 0\\non start\\nnavigate(self, (5, 0, 0))\\nend\\non event "
                           "`arrived`\\nn += 1\\nend")));
    step_game(b, 15);
    assert_place(b, "A", V(-5 + 8 * 0.25f * 0.25f / 2, 0, 0), 0.03f);
    assert_near(entity_named(b, "A")->transform.rotation.y, -90, 1e-3);
    assert_value(b, "arrived(find(`A`))", "false");
    float last_step = 1;
    while (is_navigating(entity_named(b, "A"))) {
        const sky_vec3 before = place_of(b, "A");
        step_game(b, 1);
        last_step = sky_vec3_distance(before, place_of(b, "A"));
        assert_true(last_step <= 3.501f / 60);
    }
    assert_true(last_step < 1.0f / 60);
    step_game(b, 30);
    assert_place(b, "A", V(5, 0, 0), 0.03f);
    assert_value(b, "[arrived(find(`A`)), find(`A`).n]", "[true,1]");
}

static void an_agent_keeps_its_height_over_the_ground(void **state)
{
    bench *b = *state;
    load_yard(b, RAMP, AGENT("Low", "-8, 0, 0", TO("7, 3, 1"), ""),
              AGENT("High", "6, 0.9, 0", TO("6, 3, -1"), ""));
    step_game(b, 120);
    const sky_vec3 low = place_of(b, "Low");
    assert_near(low.y, 1.41 + 0.1 / cos(SKY_PI / 6) + (low.x + 1.55) * tan(SKY_PI / 6), 1e-3);
    play_out(b, 900);
    assert_near(place_of(b, "Low").y, 3, 1e-4);
    assert_near(place_of(b, "High").y, 3.9, 1e-4);
}

static void an_agent_follows_an_entity_until_it_is_stopped(void **state)
{
    bench *b = *state;
    load_yard(b, FLOOR, WALL, AGENT("Hare", "-3, 0, 0", TO("5, 0, 0") ", 'speed': 2", ""),
              AGENT("Fox", "-9, 0, -9", "'speed': 2.1", FOLLOWS("Hare", "")),
              AGENT("Dog", "-9, 0, 9", "", FOLLOWS("Hare", "wait 0.5\\nstop_navigation(self)")));
    step_game(b, 31);
    const sky_vec3 dog = place_of(b, "Dog");
    play_out(b, 1200);
    assert_place(b, "Hare", V(5, 0, 0), 0.4f);
    assert_place(b, "Fox", place_of(b, "Hare"), 0.9f);
    assert_place(b, "Dog", dog, 0);
    assert_value(b, "[arrived(find(`Fox`)), arrived(find(`Dog`))]", "[true,false]");
}

static void an_agent_waits_at_a_door_and_goes_on_when_it_opens(void **state)
{
    bench *b = *state;
    load_yard(b, DOORWAY, DOOR(OBSTACLE), AGENT("A", "-5, 0, 0", TO("5, 0, 0"), ""),
              AGENT("Stubborn", "-5, 0, 6", TO("5, 0, 6") ", 'autoRepath': false", ""));
    step_game(b, 180);
    assert_near(place_of(b, "A").x, -0.9, 0.3);
    assert_value(b, "[arrived(find(`A`)), path_length((-5, 0, 0), (5, 0, 0))]", "[false,null]");
    call_tool(b, "entity_update", "{'entity': 'Door', 'enabled': false}");
    step_game(b, 180);
    assert_value(b, "[arrived(find(`A`)), path_length((-5, 0, 0), (5, 0, 0))]", "[true,10]");
    assert_true(place_of(b, "Stubborn").x < 0);
}

static void what_keeps_moving_is_left_out_until_it_rests(void **state)
{
    bench *b = *state;
    load_yard(b, DOORWAY, AGENT("A", "-5, 0, 5", "", ""),
              DOOR(SCRIPT("on tick\\nif time < 1 then move self by (0.001, 0, 0) end\\nend")));
    step_game(b, 80);
    assert_true(way_across(b) > 0);
    step_game(b, 15);
    assert_true(way_across(b) == 0);
    call_tool(b, "entity_update",
              "{'entity': 'Door', 'components': {'transform': {'position': [0.1, 1.5, 0]}}}");
    step_game(b, 2);
    assert_true(way_across(b) == 0);
}

static void an_obstacle_that_moves_into_the_way_is_walked_around(void **state)
{
    bench *b = *state;
    load_yard(
        b, FLOOR, AGENT("A", "-8, 0, 0", TO("8, 0, 0"), ""),
        BOX("Cart", "0, 1, 6", "2, 2, 4", OBSTACLE SCRIPT("on tick move self toward (0, 1, 0) at 4 end")));
    step_game(b, 1);
    for (int tick = 0; is_navigating(entity_named(b, "A")); tick++) {
        assert_true(tick < 420);
        run_ticks(b, 1);
        const sky_vec3 gap = sky_vec3_sub(place_of(b, "A"), place_of(b, "Cart"));
        assert_true(fabsf(gap.x) > 1.2f || fabsf(gap.z) > 2.2f);
    }
    assert_place(b, "A", V(8, 0, 0), 0.31f);
}

static void a_script_sees_the_wall_that_it_has_just_moved(void **state)
{
    bench *b = *state;
    load_yard(
        b, DOORWAY,
        DOOR(SCRIPT(
            "var ways = []\\non start\\nfor i in 0..2000\\nself.position.y = 1.5 + 9 * (i % 2) + i / 9999\\n"
            "if i < 2 then ways.push(path_length((-5, 0, 0), (5, 0, 0))) else path_length(self, self) "
            "end\\nend\\nend")));
    assert_value(b, "find(`Door`).ways", "[null,10]");
    assert_true(sky_nav_map_of(b->workspace->scene, &(sky_error){0})->surveys < 10);
}

static void builtins_tell_what_is_missing(void **state)
{
    bench *b = *state;
    load_yard(b, BOX("Floor", "0, -0.5, 0", "20, 1, 20",
                     ", 'navmesh': {'autoBuild': false}" SCRIPT("on start\\nnavigate(self, self)\\nend")));
    assert_value(b, "path_length((0, 0, 0), (1, 0, 0))", "null");
    assert_result(b, "messages.0.code", "'missing_component'");
    call_tool(b, "nav_build", "{}");
    assert_value(b, "path_length((0, 0, 0), (1, 0, 0))", "1");
}

static void two_agents_pass_without_touching(void **state)
{
    static const char *const others[] = {
        AGENT("B", "6, 0, 0", TO("-6, 0, 0"), ""),
        AGENT("B", "0, 0, -6", TO("0, 0, 6"), ""),
        AGENT("B", "0, 0, 0", "", ""),
    };
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(others); i++) {
        load_yard(b, FLOOR, AGENT("A", "-6, 0, 0", TO("6, 0, 0"), ""), others[i]);
        assert_true(play_out(b, 270) >= 0.8f);
    }
    assert_place(b, "B", V(0, 0, 0), 0);
    load_yard(b, FLOOR, AGENT("A", "-6, 0, 0", TO("6, 0, 0") ", 'avoidance': 'none'", ""),
              AGENT("B", "0, 0, 0", "'speed': 0", ""));
    assert_true(play_out(b, 270) < 0.1f);
}

/* Three rows on each of so many sides, who all want to be on the other. */
static void load_crowd(bench *b, int sides, const char *rest, bool to_one_point)
{
    sky_buf scene = {0};
    sky_buf_puts(&scene, DOORWAY);
    for (int i = 0; i < 12 * sides; i++) {
        const int side = i < 12 ? -1 : 1, x = side * (5 + i % 3), z = i % 12 / 3 * 2 - 3;
        sky_buf_printf(&scene, "," AGENT("A", "%d, %s, %d", TO("%d, 0, %d"), "%s"), x, *rest ? "0.9" : "0", z,
                       to_one_point ? 6 : -x, to_one_point ? 0 : z, rest);
    }
    load_yard(b, scene.data);
    sky_buf_free(&scene);
}

static void crowds_get_through_a_door(void **state)
{
    bench *b = *state;
    load_crowd(b, 1, "", false);
    assert_true(play_out(b, 900) > 0.55f);
    load_crowd(b, 1, "", true);
    assert_true(play_out(b, 900) > 0.55f);
    load_crowd(b, 2, "", false);
    play_out(b, 2400);
    load_crowd(b, 1, CHARACTER, false);
    play_out(b, 1200);
}

static void two_crowds_of_characters_get_through_a_narrow_door(void **state)
{
    bench *b = *state;
    load_crowd(b, 2, CHARACTER, false);
    set_components(b, "North", "'transform': {'position': [0, 1.5, -5.37]}");
    set_components(b, "South", "'transform': {'position': [0, 1.5, 5.2]}");
    play_out(b, 1800);
}

static void an_agent_drives_its_character(void **state)
{
    bench *b = *state;
    load_yard(b, RAMP, AGENT("A", "6, 3, 6", TO("6, 3, 0"), CHARACTER));
    play_out(b, 900);
    step_game(b, 10);
    assert_place(b, "A", V(6, 3.9f, 0), 0.35f);
}

/* Time */

static void agents_keep_the_time_of_physics(void **state)
{
    bench *b = *state;
    load_yard(b, FLOOR, WALL, AGENT("A", "-5, 0, 0", TO("5, 0, 0"), ""));
    step_game(b, 120);
    const sky_vec3 later = place_of(b, "A");
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 0}");
    sky_sim_set_time_scale(b->workspace->sim, 4);
    step_game(b, 30);
    assert_place(b, "A", later, 0.01f);
    sky_sim_pause_game(b->workspace->sim, true);
    step_game(b, 30);
    assert_place(b, "A", later, 0.01f);
    call_tool(b, "entity_create",
              "{'name': 'World', 'components': {'physics_world': {'enabled': false}, 'process': {'mode': "
              "'always'}}}");
    step_game(b, 200);
    assert_place(b, "A", V(5, 0, 0), 0.31f);
}

#define SINKS SCRIPT("on tick if time > 0.6 then move self toward (0, -1.6, 0) at 4 end end")
#define CRUMBLES SCRIPT("on start\\nwait 2\\ndestroy self\\nend")

static void load_busy_yard(bench *b)
{
    load_yard(b, DOORWAY, DOOR(PERSIST SINKS),
              BOX("Crate", "4, 0.5, 0", "1, 1, 1", OBSTACLE PERSIST CRUMBLES),
              AGENT("A", "-5, 0, 0", TO("7, 0, 0"), ""), AGENT("B", "6, 0, 3", TO("-5, 0, 0"), ""),
              AGENT("C", "-8, 0.9, 8", "", CHARACTER FOLLOWS("A", "")));
}

static void rewinds_replays_and_questions_change_nothing(void **state)
{
    bench *b = *state;
    load_busy_yard(b);
    step_game(b, 240);
    const uint64_t unbroken = hash_of_play(b);
    assert_true(place_of(b, "A").x > 2);
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'yard.replay'}");
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 50}");
    for (int i = 0; i < 19; i++) {
        way_across(b);
        call_tool(b, "sim_control",
                  "{'action': 'step', 'ticks': 10, 'watch': ['path_length((-5, 0, 0), (5, 0, 0))']}");
    }
    assert_int_equal(hash_of_play(b), unbroken);
    bench_restart(b, NULL);
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'yard.replay'}");
    assert_result(b, "matches", "true");
    assert_int_equal(hash_of_play(b), unbroken);
}

static void a_loaded_game_goes_on_exactly(void **state)
{
    bench *b = *state;
    for (int ticks = 20; ticks < 200; ticks += 45) {
        load_busy_yard(b);
        step_game(b, ticks);
        call_tool(b, "save_game", "{'slot': 'yard'}");
        step_game(b, 120);
        const uint64_t unbroken = hash_of_play(b);
        bench_restart(b, NULL);
        call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
        step_game(b, 3);
        call_tool(b, "load_game", "{'slot': 'yard'}");
        step_game(b, 120);
        assert_int_equal(hash_of_play(b), unbroken);
    }
}

static void a_test_block_has_the_navmesh_of_its_scene(void **state)
{
    bench *b = *state;
    load_yard(b, FLOOR, WALL, AGENT("A", "-5, 0, 0", "", ""));
    call_tool(
        b, "wander_test",
        "{'entity': 'A', 'mode': 'scene', 'source': 'var heard = 0\\non event `arrived` heard += 1 end\\n"
        "test `walks`\\nexpect path_length(self, (5, 0, 0)) > 14\\nnavigate(self, (5, 0, 0))\\n"
        "wait 6\\nexpect heard == 1 and distance(self, (5, 0, 0)) < 0.31\\nend'}");
    assert_result(b, "passed", "1");
    assert_place(b, "A", V(-5, 0, 0), 0);
}

/* The first scene's wall is gone, and the second's door is put in its place soon after the start. */
static void a_carried_agent_walks_on_the_next_scene(void **state)
{
    bench *b = *state;
    load_yard(
        b, DOORWAY,
        BOX("Door", "0, 9, 0", "0.1, 3, 2", SCRIPT("on start\\nwait 0.1\\nself.position.y = 1.5\\nend")));
    call_tool(b, "scene_save", "{'path': 'next.sky.json'}");
    load_yard(b, FLOOR, BOX("Wall", "-3, 1.5, 0", "1, 3, 20", ""),
              AGENT("A", "-5, 0, 0", TO("5, 0, 0"),
                    ", 'carry': {}" SCRIPT("on start\\nwait 1\\nchange_scene(`next.sky.json`)\\nend")));
    step_game(b, 55);
    assert_near(place_of(b, "A").x, -4.2, 0.3);
    step_game(b, 20);
    assert_true(way_across(b) == 0);
    step_game(b, 120);
    assert_near(place_of(b, "A").x, -0.9, 0.3);

    const uint64_t unbroken = hash_of_play(b);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 40}");
    step_game(b, 155);
    assert_int_equal(hash_of_play(b), unbroken);
}

/* Memory */

static void a_steady_tick_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip();
#endif
    bench *b = *state;
    load_yard(b, FLOOR, WALL, AGENT("A", "-9, 0, 0", TO("9, 0, 0") ", 'speed': 1", ""),
              AGENT("B", "9, 0, 1", TO("-9, 0, 1") ", 'speed': 1", ""));
    step_game(b, 400);
    sky_sim *sim = b->workspace->sim;
    sky_error err;
    assert_ok(sky_sim_tick(sim, &err), &err); /* looks at the files once more, after the call */
    const size_t before = test_allocation_count();
    for (int tick = 0; tick < 50; tick++)
        assert_ok(sky_sim_tick(sim, &err), &err);
    assert_int_equal(test_allocation_count(), before);
    assert_true(is_navigating(entity_named(b, "A")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_path_rounds_walls_and_ends_near_what_it_cannot_reach),
        GAME_TEST(only_what_is_static_and_firm_is_baked),
        GAME_TEST(max_climb_decides_on_every_side_of_a_step),
        GAME_TEST(a_goal_inside_a_crate_is_reached_beside_it),
        GAME_TEST(the_settings_decide_what_can_be_walked),
        GAME_TEST(absurd_scenes_are_refused_at_once),
        GAME_TEST(a_saved_bake_never_changes_a_path),
        GAME_TEST(a_forged_bake_does_no_harm),
        GAME_TEST(an_agent_speeds_up_turns_brakes_and_arrives_once),
        GAME_TEST(an_agent_keeps_its_height_over_the_ground),
        GAME_TEST(an_agent_follows_an_entity_until_it_is_stopped),
        GAME_TEST(an_agent_waits_at_a_door_and_goes_on_when_it_opens),
        GAME_TEST(what_keeps_moving_is_left_out_until_it_rests),
        GAME_TEST(an_obstacle_that_moves_into_the_way_is_walked_around),
        GAME_TEST(a_script_sees_the_wall_that_it_has_just_moved),
        GAME_TEST(builtins_tell_what_is_missing),
        GAME_TEST(two_agents_pass_without_touching),
        GAME_TEST(crowds_get_through_a_door),
        GAME_TEST(two_crowds_of_characters_get_through_a_narrow_door),
        GAME_TEST(an_agent_drives_its_character),
        GAME_TEST(agents_keep_the_time_of_physics),
        GAME_TEST(rewinds_replays_and_questions_change_nothing),
        GAME_TEST(a_loaded_game_goes_on_exactly),
        GAME_TEST(a_test_block_has_the_navmesh_of_its_scene),
        GAME_TEST(a_carried_agent_walks_on_the_next_scene),
        GAME_TEST(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
