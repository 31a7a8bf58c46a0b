/* Physics as a part of a play: time, tests, queries, and going back exactly. */
#include "bodies.h"

enum { TICKS = 150 };

static void add_saved(bench *b, const char *name, const char *mesh, sky_vec3 at, const char *more)
{
    add_body(b, name, mesh, at, "");
    set_components(b, name, "'persist': {}");
    set_components(b, name, more);
}

/* In its ticks bodies sleep and wake, a joint breaks, and touches begin and end. */
static bench *in_yard(void **state)
{
    bench *b = new_course(state);
    add_saved(b, "Foot", "cube", V(0, 0.5, 0), "");
    add_saved(b, "Top", "cylinder", V(0.1, 1.5, 0), "");
    add_saved(b, "Ball", "sphere", V(0.4, 12, 0.1), "'body': {'mass': 8, 'restitution': 0.4, 'ccd': true}");
    add_saved(b, "Apple", "cone", V(1.2, 4, 0), "'body': {'startAwake': false}");
    add_saved(b, "Arm", "capsule", V(6, 4, 0),
              "'joint': {'kind': 'hinge', 'anchor': [-1, 0, 0], 'axis': [0, 0, 1], 'limitMin': -100, "
              "'limitMax': 10}");
    add_saved(b, "Bob", "sphere", V(7.5, 4, 0.3),
              "'joint': {'kind': 'spring', 'target': 'Arm', 'breakForce': 18}");
    add_saved(b, "Tray", "cube", V(-5, 1, 0), "'body': {'motion': 'kinematic'}");
    add_saved(b, "Load", "cube", V(-5, 2, 0), "");
    add_entity(b, "Zone", V(0, 3, 0), "'collider': {'isTrigger': true, 'size': [20, 1, 3]}, 'persist': {}",
               "");
    set_script(b, "Tray", "on tick rotate self by (0, 40 * dt, 0) push(find(`Load`), (0, 0, sin(time))) end");
    set_script(
        b, "Zone",
        "var seen = []\\non trigger_enter seen.push(other.name) end on trigger_exit seen.push(time) end");
    set_script(b, "Top", "var hits = []\\non collide hits.push([impact, contact_point]) end");
    return b;
}

static void a_rewind_to_any_tick_is_exact_and_so_is_a_replay(void **state)
{
    bench *b = in_yard(state);
    uint64_t hashes[TICKS + 1];
    int asleep = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        step_game(b, 1);
        hashes[tick] = hash_of_play(b);
        asleep += sleeps(b, "Top");
    }
    assert_between(asleep, 10, TICKS - 40);
    assert_evaluates(b, "find(`Bob`).joint.enabled", "false");
    for (int tick = TICKS - 10; tick > 0; tick -= 7) {
        call_tool(b, "sim_control", "{'action': 'rewind', 'frame': %d}", tick);
        assert_int_equal(hash_of_play(b), hashes[tick]);
        step_game(b, TICKS - tick);
        assert_int_equal(hash_of_play(b), hashes[TICKS]);
    }
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'run.replay'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    assert_place(b, "Ball", V(0.4, 12, 0.1), 0);
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'run.replay'}");
    assert_result(b, "matches", "true");
    assert_int_equal(hash_of_play(b), hashes[TICKS]);
}

static void a_load_goes_on_as_the_unbroken_play(void **state)
{
    bench *b = in_yard(state);
    step_game(b, TICKS);
    const uint64_t unbroken = hash_of_play(b);
    for (int tick = 1; tick < TICKS; tick += 13) {
        call_tool(b, "sim_control", "{'action': 'rewind', 'frame': %d}", tick);
        call_tool(b, "save_game", "{'slot': 'a'}");
        step_game(b, 40);
        if (tick % 2) {
            call_tool(b, "sim_control", "{'action': 'stop'}");
            call_tool(b, "sim_control", "{'action': 'play'}");
        }
        call_tool(b, "load_game", "{'slot': 'a'}");
        step_game(b, TICKS - tick);
        if (hash_of_play(b) != unbroken)
            fail_msg("a save at tick %d goes on differently", tick);
        call_tool(b, "sim_control", "{'action': 'stop'}");
        step_game(b, TICKS);
    }
}

static void the_hash_covers_what_the_scene_does_not_show(void **state)
{
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        bench *b = new_course(state);
        add_body(b, "Box", "cube", V(0, 5, 0), "");
        step_game(b, 1);
        sky_physics_push(sky_physics_of(b->workspace->sim), entity_named(b, "Box"), V(1 + i, 0, 0));
        hashes[i] = hash_of_play(b);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

static void bodies_hold_in_a_pause_and_follow_the_time_scale(void **state)
{
    static const double scales[] = {0, 0.25, 1, 10};
    for (size_t i = 0; i < SKY_COUNT(scales); i++) {
        bench *b = new_course(state);
        add_body(b, "Puck", "cube", V(0, 0.5, 0), ", 'friction': 0, 'velocity': [2, 0, 0]");
        add_body(b, "Drop", "cube", V(0, 200, 9), "");
        call_tool(b, "sim_control", "{'action': 'play'}");
        call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': %g}", scales[i]);
        step_game(b, 30);
        call_tool(b, "sim_control", "{'action': 'pause_game'}");
        step_game(b, 60);
        assert_place(b, "Puck", V(scales[i], 0.5, 0), 0.005f);
        assert_about(body_of(b, "Puck")->velocity.x, 2, 0.001);
        assert_about(body_of(b, "Drop")->velocity.y, -9.81 * scales[i] / 2, 0.001);

        add_entity(b, "World", V(0, 0, 0),
                   "'physics_world': {}, 'process': {'mode': 'always', 'clock': 'real'}", "");
        step_game(b, 30);
        assert_place(b, "Puck", V(scales[i] + 1, 0.5, 0), 0.005f);
    }
}

static void a_push_is_not_stored_up_in_a_pause(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Box", "cube", V(0, 9, 0), ", 'gravityScale': 0");
    set_components(b, "Floor", "'process': {'mode': 'always'}");
    set_script(b, "Floor", "on tick push(find(`Box`), (60, 0, 0)) end");
    step_game(b, 1);
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    step_game(b, 50);
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    step_game(b, 1);
    assert_about(body_of(b, "Box")->velocity.x, 2, 0.001);
}

static void a_test_block_has_physics_and_leaves_the_scene_alone(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Box", "cube", V(0, 3, 0), "");
    call_tool(
        b, "wander_test",
        "{'entity': 'Box', 'mode': 'scene', 'source': 'var hits = 0\\non collide hits += 1 end\\ntest "
        "`lands`\\n"
        "wait 1.5\\nexpect hits == 1\\nexpect abs(self.position.y - 0.5) < 0.01\\nimpulse(self, (0, 5, 0))\\n"
        "wait 0.3\\nexpect raycast(self, (0, -1, 0)).name == `Floor`\\nexpect hit_distance > 1.4\\nend'}");
    assert_result(b, "passed", "1");
    call_tool(b, "wander_test",
              "{'entity': 'Box', 'mode': 'entity', 'source': 'test `falls`\\nwait 2\\nexpect self.position.y "
              "< -9\\nend'}");
    assert_result(b, "passed", "1");
    assert_place(b, "Box", V(0, 3, 0), 0);
}

static void a_ray_finds_the_true_surface_of_each_shape(void **state)
{
    static const char *const cases[][2] = {
        {"'collider': {'shape': 'box', 'rotation': [0, 0, 45]}", "[0.407,0.707,0.707]"},
        {"'collider': {'shape': 'sphere'}", "[0.4,0.6,0.8]"},
        {"'collider': {'shape': 'capsule', 'height': 3}", "[1.4,0.6,0.8]"},
        {"'collider': {'shape': 'cylinder', 'height': 3}", "[1.5,0,1]"},
        {"'collider': {'shape': 'cylinder', 'rotation': [90, 0, 0]}", "[0.4,0.6,0.8]"},
        {"'mesh': {}, 'collider': {'shape': 'convex', 'rotation': [0, 0, 45]}", "[0.407,0.707,0.707]"},
        {"'mesh': {}, 'collider': {'shape': 'mesh', 'rotation': [0, 0, 45]}", "[0.407,0.707,0.707]"}};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        bench *b = new_course(state);
        add_entity(b, "Thing", V(0, 5, 0), cases[i][0], "");
        set_script(b, "Floor",
                   "on start raycast((0.3, 9, 0), (0, -1, 0)) self.seen = [round(hit_point.y - 5, 3), "
                   "abs(round(hit_normal.x, 3)), round(hit_normal.y, 3)] end");
        step_game(b, 1);
        assert_evaluates(b, "find(`Floor`).seen", cases[i][1]);
        assert_evaluates(b, "[overlap_sphere((0, 5, 1), 0.51).name, overlap_sphere((0, 5, 1), 0.49)]",
                         "['Thing',null]");
    }
}

static void a_query_sees_what_a_script_has_just_done(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Box", "cube", V(0, 5, 0), "");
    set_script(b, "Floor",
               "fn seen() return raycast((4, 9, 0), (0, -1, 0)) end\\non start\\nlet box = find(`Box`)\\nlog "
               "seen()\\n"
               "box.position.x = 4\\nlog seen()\\nbox.enabled = false\\nlog seen()\\nbox.enabled = true\\n"
               "box.position.x = 0\\nbox.scale = (9, 1, 1)\\nlog seen()\\nend");
    assert_logs(b, 1, "none; Box; none; Box");
}

static void no_lack_of_memory_crashes_a_tick(void **state)
{
    bench *b = in_yard(state);
    size_t nth = 1;
    for (;; nth++) {
        call_tool(b, "sim_control", "{'action': 'stop'}");
        call_tool(b, "sim_control", "{'action': 'play'}");
        sky_error err;
        test_fail_allocation(nth);
        const bool ticked = sky_sim_tick(b->workspace->sim, &err);
        if (!test_allocation_failed())
            break;
        if (!ticked)
            continue;
        step_game(b, 10);
        assert_place(b, "Top", V(0.1, 1.5, 0), 0.03f);
        assert_between(place_of(b, "Ball").y, 11.7, 11.9);
    }
    assert_true(nth > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_rewind_to_any_tick_is_exact_and_so_is_a_replay),
        GAME_TEST(a_load_goes_on_as_the_unbroken_play),
        GAME_TEST(the_hash_covers_what_the_scene_does_not_show),
        GAME_TEST(bodies_hold_in_a_pause_and_follow_the_time_scale),
        GAME_TEST(a_push_is_not_stored_up_in_a_pause),
        GAME_TEST(a_test_block_has_physics_and_leaves_the_scene_alone),
        GAME_TEST(a_ray_finds_the_true_surface_of_each_shape),
        GAME_TEST(a_query_sees_what_a_script_has_just_done),
        GAME_TEST(no_lack_of_memory_crashes_a_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
