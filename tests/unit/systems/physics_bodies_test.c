/* How bodies move, sleep and wake. Expected figures are those of school mechanics. */
#include "bodies.h"

#define G 9.81

static void gravity_and_drag_act_as_their_fields_say(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Plain", "cube", V(0, 50, 0), "");
    add_body(b, "Heavy", "cube", V(3, 50, 0), ", 'mass': 1000");
    add_body(b, "Balloon", "cube", V(6, 50, 0), ", 'gravityScale': -0.5");
    add_body(b, "Fixed", "cube", V(9, 50, 0), ", 'motion': 'static', 'velocity': [1, 0, 0]");
    add_entity(b, "Dragged", V(12, 50, 0),
               "'body': {'gravityScale': 0, 'linearDamping': 1, 'angularDamping': 2, 'velocity': [0, 0, 10], "
               "'angularVelocity': [0, 100, 0]}",
               "");
    step_game(b, 60);
    assert_about(body_of(b, "Plain")->velocity.y, -G, 0.001);
    assert_place(b, "Plain", V(0, 50 - G / 2, 0), 0.1f);
    assert_about(place_of(b, "Heavy").y, place_of(b, "Plain").y, 0);
    assert_about(body_of(b, "Balloon")->velocity.y, G / 2, 0.001);
    assert_place(b, "Fixed", V(9, 50, 0), 0);
    assert_about(body_of(b, "Dragged")->velocity.z, 3.68, 0.05);
    assert_about(body_of(b, "Dragged")->angular_velocity.y, 13.5, 0.5);

    call_tool(b, "physics_settings", "{'gravity': [2, 0, 0], 'substeps': 4}");
    step_game(b, 60);
    assert_about(place_of(b, "Plain").x, 1, 0.005);
    call_tool(b, "physics_settings", "{'enabled': false}");
    const sky_vec3 held = place_of(b, "Plain");
    step_game(b, 10);
    assert_place(b, "Plain", held, 0);
}

static void locks_hold_their_world_axes(void **state)
{
    static const char *const locks[] = {"none", "x", "y", "z", "xy", "xz", "yz", "xyz"};
    for (size_t i = 0; i < SKY_COUNT(locks); i++) {
        bench *b = new_course(state);
        add_body(b, "Box", "cube", V(0, 9, 0), ", 'velocity': [1, 1, 1], 'angularVelocity': [9, 9, 9]");
        add_body(b, "Shot", "sphere", V(-1.5, 8.2, -1.2), ", 'velocity': [9, 9, 9], 'mass': 3");
        call_tool(b, "entity_update",
                  "{'entity': 'Box', 'components': {'transform': {'rotation': [10, 20, 30]}, 'body': "
                  "{'lockPosition': '%s', "
                  "'lockRotation': '%s'}}}",
                  locks[i], locks[i]);
        set_script(b, "Box",
                   "var hit = false\\non collide hit = true end on tick torque(self, (1, 1, 1)) end");
        step_game(b, 30);
        assert_evaluates(b, "find(`Box`).hit", "true");
        const sky_vec3 at = place_of(b, "Box"), spin = body_of(b, "Box")->angular_velocity;
        const float moved[] = {at.x, at.y - 9, at.z}, turning[] = {spin.x, spin.y, spin.z};
        for (int axis = 0; axis < 3; axis++) {
            const bool is_locked = strchr(locks[i], 'x' + axis);
            assert_int_equal(fabsf(moved[axis]) < 1e-5f, is_locked);
            assert_int_equal(turning[axis] == 0, is_locked);
        }
    }
}

static void friction_is_the_geometric_mean_in_any_direction(void **state)
{
    static const char *const ways[] = {"[4, 0, 0]", "[2.828427, 0, 2.828427]"};
    for (size_t i = 0; i < SKY_COUNT(ways); i++) {
        bench *b = new_course(state);
        set_components(b, "Floor", "'collider': {'friction': 0.8}");
        add_body(b, "Box", "cube", V(0, 0.5, 0), ", 'friction': 0.2");
        call_tool(b, "entity_update", "{'entity': 'Box', 'components': {'body': {'velocity': %s}}}", ways[i]);
        step_game(b, 120);
        assert_about(sky_vec3_distance(place_of(b, "Box"), V(0, 0.5, 0)), 16 / (2 * 0.4 * G), 0.08);

        call_tool(b, "sim_control", "{'action': 'stop'}");
        set_components(b, "Box", "'collider': {'friction': 0}");
        step_game(b, 120);
        assert_about(sky_vec3_length(body_of(b, "Box")->velocity), 4, 0.001);
    }
}

static void a_box_holds_on_a_slope_up_to_its_friction(void **state)
{
    for (int degrees = 24; degrees <= 30; degrees += 6) {
        bench *b = new_course(state);
        add_block(b, "Slope", V(0, 20, 0), V(40, 1, 4), (float)degrees);
        const double radians = sky_radians(degrees);
        const sky_vec3 start = V(-sky_sin(radians), 20 + sky_cos(radians), 0);
        add_body(b, "Box", "cube", start, "");
        call_tool(b, "entity_update",
                  "{'entity': 'Box', 'components': {'transform': {'rotation': [0, 0, %d]}}}", degrees);
        step_game(b, 120);
        const double slid = 2 * G * fmax(sky_sin(radians) - 0.5 * sky_cos(radians), 0);
        assert_about(sky_vec3_distance(place_of(b, "Box"), start), slid, 0.01 + slid / 10);
    }
}

static double top_of_bounce(bench *b)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 90, 'until': 'velocity(find(`Ball`)).y > 0.5'}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 90, 'until': 'velocity(find(`Ball`)).y <= 0'}");
    return place_of(b, "Ball").y - 0.5;
}

static void the_livelier_surface_decides_a_bounce(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Ball", "sphere", V(0, 4.5, 0), ", 'restitution': 0.5");
    assert_about(top_of_bounce(b), 1, 0.1);
    step_game(b, 240);
    assert_true(sleeps(b, "Ball"));

    call_tool(b, "sim_control", "{'action': 'stop'}");
    set_components(b, "Floor", "'collider': {'restitution': 1}");
    for (int bounce = 0; bounce < 10; bounce++)
        assert_about(top_of_bounce(b), 4, 0.4);
}

static void add_stack(bench *b, int height, const char *fields)
{
    for (int i = 0; i < height; i++)
        add_body(b, (char[]){(char)('A' + i), 0}, "cube", V(0.01 * (i % 3), 0.5 + i, 0), fields);
}

static void a_tall_stack_stands_and_so_does_a_heavy_load(void **state)
{
    bench *b = new_course(state);
    add_stack(b, 10, "");
    add_body(b, "Carton", "cube", V(5, 0.5, 0), "");
    add_body(b, "Safe", "cube", V(5, 1.5, 0), ", 'mass': 1000");
    step_game(b, 180);
    assert_place(b, "J", V(0, 9.5, 0), 0.05f);
    assert_place(b, "Safe", V(5, 1.5, 0), 0.02f);
    assert_true(sleeps(b, "J") && sleeps(b, "Safe"));
}

/* So many contacts leave each island the fewest iterations. */
static void a_yard_full_of_stacks_stands_and_falls_asleep(void **state)
{
    enum { STACKS = 36, HEIGHT = 8 };
    bench *b = new_course(state);
    for (int i = 0; i < STACKS * HEIGHT; i++) {
        const int stack = i / HEIGHT;
        add_entity(b, i == HEIGHT - 1 ? "Top" : "Box",
                   V(2 * stack + 0.01 * (i % 3), 0.5 + 1.01 * (i % HEIGHT), 0.01 * (i % 5)), "'body': {}",
                   "");
    }
    step_game(b, 120);
    assert_place(b, "Top", V(0.01, HEIGHT - 0.5, 0.02), 0.05f);
    assert_true(sleeps(b, "Top"));
}

static void bodies_that_overlap_part_without_flying_off(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Left", "cube", V(-0.1, 9, 0), ", 'gravityScale': 0");
    add_body(b, "Right", "cube", V(0.1, 9, 0), ", 'gravityScale': 0");
    step_game(b, 90);
    assert_about(place_of(b, "Right").x - place_of(b, "Left").x, 1, 0.02);
    assert_true(sleeps(b, "Left"));
}

static void a_kinematic_body_carries_and_pushes(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Tray", V(0, 3, 0), "'body': {'motion': 'kinematic'}, 'collider': {'size': [6, 1, 6]}", "");
    add_body(b, "Load", "cube", V(0, 4, 0), "");
    add_body(b, "Plow", "cube", V(0, 0.5, 9), ", 'motion': 'kinematic'");
    add_body(b, "Rock", "cube", V(2, 0.5, 9), ", 'mass': 500");
    step_game(b, 60);
    assert_true(sleeps(b, "Load") && sleeps(b, "Rock"));
    set_script(b, "Tray", "on tick move self by (1, 0.5, 0) * dt end");
    set_script(b, "Plow", "on tick move self by (2, 0, 0) * dt end");
    step_game(b, 120);
    assert_place(b, "Tray", V(2, 4, 0), 0.001f);
    assert_about(body_of(b, "Tray")->velocity.x, 1, 0.001);
    assert_place(b, "Load", V(1.95, 5, 0), 0.1f);
    assert_place(b, "Rock", V(5, 0.5, 9), 0.05f);
}

static void a_script_moves_a_body_at_once(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Box", "cube", V(0, 9, 0), ", 'gravityScale': 0, 'velocity': [1, 0, 0]");
    set_script(b, "Box",
               "on start wait frames 30\\nself.position = (0, 20, 0)\\nwait frames 30\\nself.body.velocity = "
               "(0, 0, 2)\\n"
               "self.body.angularVelocity = (0, 90, 0)\\nwait frames 30\\nself.body.motion = `static` end");
    assert_logs(b, 120, "");
    assert_place(b, "Box", V(0.5, 20, 1), 0.001f);
    assert_about(rotation_of(b, "Box").y, 45, 0.01);
}

static void a_body_below_a_parent_moves_in_the_world(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Group", V(0, 5, 0), "", ", 'rotation': [30, 60, 10], 'scale': [2, 2, 2]");
    add_entity(b, "Ball", V(0, 0, 0), "'mesh': {'mesh': 'sphere'}, 'body': {}", ", 'parent': 'Group'");
    add_body(b, "Cart", "cube", V(9, 0.5, 0), ", 'friction': 0, 'velocity': [3, 0, 0]");
    add_entity(b, "Lost", V(0, 0, 4), "'mesh': {}, 'body': {}", ", 'parent': 'Cart'");
    step_game(b, 120);
    assert_place(b, "Ball", V(0, 1, 0), 0.01f);
    assert_place(b, "Cart", V(15, 0.5, 0), 0.01f);
    assert_place(b, "Lost", V(9, 0.5, 4), 0.01f);
}

static void a_sleeper_wakes_for_whatever_would_move_it(void **state)
{
    static const char *const causes[] = {
        "destroy find(`A`)",
        "destroy find(`Floor`)",
        "find(`Floor`).enabled = false",
        "find(`Floor`).position.y = -5",
        "find(`Floor`).collider.isTrigger = true",
        "find(`Floor`).collider.size = (0.1, 0.1, 0.1)",
        "find(`A`).position.x = 5",
        "find(`A`).scale = (1, 0.2, 1)",
        "find(`A`).body.velocity = (9, 0, 0)",
        "find(`C`).body.gravityScale = -1",
        "find(`C`).body.angularVelocity = (0, 0, 900)",
        "impulse(find(`C`), (5, 0, 0))",
        "push(find(`C`), (300, 0, 0))",
        "torque(find(`C`), (0, 0, 200))",
        "find(`Ball`).body.velocity = (-30, 0, 0)",
        "find(`Physics`).physics_world.gravity = (0, 5, 0)",
        "find(`Physics`).physics_world.ignorePairs = `default-static`",
    };
    bench *b = new_course(state);
    add_stack(b, 3, "");
    add_body(b, "Ball", "sphere", V(4, 2.5, 0), ", 'gravityScale': 0");
    add_entity(b, "Physics", V(0, 0, 0), "'physics_world': {}", "");
    for (size_t i = 0; i < SKY_COUNT(causes); i++) {
        call_tool(b, "sim_control", "{'action': 'stop'}");
        step_game(b, 60);
        assert_true(sleeps(b, "A") && sleeps(b, "C"));
        const sky_vec3 asleep = place_of(b, "C");
        call_tool(b, "behavior_set", "{'entity': 'Physics', 'name': 'Cause', 'source': 'on start %s end'}",
                  causes[i]);
        assert_logs(b, 45, "");
        if (sky_vec3_distance(place_of(b, "C"), asleep) < 0.1f)
            fail_msg("the top of the stack stays after %s", causes[i]);
    }
}

static void a_sleeper_stays_to_the_bit_and_keeps_its_touches(void **state)
{
    bench *b = new_course(state);
    add_stack(b, 2, "");
    add_entity(b, "Zone", V(0, 0, 0), "'collider': {'isTrigger': true}", "");
    add_body(b, "Far", "sphere", V(9, 9, 0), ", 'restitution': 1");
    set_script(b, "A",
               "on collide log other end on collide_end log `left` end on trigger_exit log `out` end");
    assert_logs(b, 60, "Floor; B");
    const sky_vec3 asleep = place_of(b, "B");
    assert_logs(b, 120, "");
    assert_place(b, "B", asleep, 0);
    call_tool(b, "physics_settings", "{'allowSleep': false}");
    assert_logs(b, 60, "");
    assert_false(sleeps(b, "A") || sleeps(b, "B"));
}

static void a_body_may_start_asleep_in_the_air(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Apple", "sphere", V(0, 5, 0), ", 'startAwake': false");
    step_game(b, 60);
    assert_place(b, "Apple", V(0, 5, 0), 0);
    add_body(b, "Stone", "sphere", V(0, 7, 0), "");
    step_game(b, 90);
    assert_about(place_of(b, "Apple").y, 0.5, 0.01);
}

static void a_fast_body_stops_at_a_thin_wall(void **state)
{
    static const char *const walls[] = {
        "'collider': {'size': [0.02, 900, 900]}",
        "'collider': {'size': [0.02, 900, 900]}, 'body': {'motion': 'kinematic'}",
        "'transform': {'rotation': [0, 0, 90], 'scale': [900, 1, 900]}, 'mesh': {'mesh': 'plane'}, "
        "'collider': "
        "{'shape': 'mesh'}",
        "'collider': {'size': [0.02, 900, 900]}, 'body': {'mass': 1e5, 'gravityScale': 0}"};
    static const char *const shots[] = {"sphere", "cube", "capsule", "cylinder", "cone"};
    for (size_t i = 0; i < SKY_COUNT(walls) * SKY_COUNT(shots); i++) {
        bench *b = new_course(state);
        call_tool(b, "entity_delete", "{'entity': 'Floor'}");
        add_entity(b, "Wall", V(20, 9, 0), walls[i % SKY_COUNT(walls)], "");
        add_entity(b, "Beam", V(10.3, 9, 0), "'collider': {'size': [0.02, 9, 9], 'isTrigger': true}", "");
        add_body(b, "Shot", shots[i / SKY_COUNT(walls)], V(0, 9, 0),
                 ", 'ccd': true, 'gravityScale': 0, 'velocity': [900, 0, 0]");
        set_components(b, "Shot", "'transform': {'scale': [0.1, 0.1, 0.1]}");
        set_script(b, "Shot", "on trigger_enter log other end on collide log `{other} {round(impact)}` end");
        assert_logs(b, 4, "Beam; Wall 900");
        step_game(b, 10);
        assert_between(place_of(b, "Shot").x, -100, 20.01);
    }
}

static void two_fast_bodies_meet_only_with_ccd(void **state)
{
    for (int ccd = 0; ccd < 2; ccd++) {
        bench *b = new_course(state);
        add_body(b, "Left", "sphere", V(-8, 9, 0), ", 'velocity': [300, 0, 0]");
        add_body(b, "Right", "sphere", V(8, 9, 0), ", 'velocity': [-300, 0, 0]");
        add_body(b, "Meteor", "sphere", V(0, 30, 9), ", 'velocity': [0, -1500, 0]");
        if (ccd)
            set_components(b, "Left", "'body': {'ccd': true}");
        step_game(b, 10);
        assert_int_equal(place_of(b, "Left").x < place_of(b, "Right").x, ccd);
        assert_place(b, "Meteor", V(0, 0.5, 9), 0.02f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(gravity_and_drag_act_as_their_fields_say),
        GAME_TEST(locks_hold_their_world_axes),
        GAME_TEST(friction_is_the_geometric_mean_in_any_direction),
        GAME_TEST(a_box_holds_on_a_slope_up_to_its_friction),
        GAME_TEST(the_livelier_surface_decides_a_bounce),
        GAME_TEST(a_tall_stack_stands_and_so_does_a_heavy_load),
        GAME_TEST(a_yard_full_of_stacks_stands_and_falls_asleep),
        GAME_TEST(bodies_that_overlap_part_without_flying_off),
        GAME_TEST(a_kinematic_body_carries_and_pushes),
        GAME_TEST(a_script_moves_a_body_at_once),
        GAME_TEST(a_body_below_a_parent_moves_in_the_world),
        GAME_TEST(a_sleeper_wakes_for_whatever_would_move_it),
        GAME_TEST(a_sleeper_stays_to_the_bit_and_keeps_its_touches),
        GAME_TEST(a_body_may_start_asleep_in_the_air),
        GAME_TEST(a_fast_body_stops_at_a_thin_wall),
        GAME_TEST(two_fast_bodies_meet_only_with_ccd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
