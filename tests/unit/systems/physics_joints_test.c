/* Joints, with their limits, motors and breaking. */
#include "bodies.h"

#define G 9.81

static const char *const kinds[] = {"fixed", "hinge", "ball", "slider", "distance", "spring"};

static void set_joint(bench *b, const char *name, const char *fields)
{
    call_tool(b, "entity_update", "{'entity': '%s', 'components': {'joint': {%s}}}", name, fields);
}

/* An Arm of 1 kg at (2, 10, 0). */
static bench *with_arm(void **state, const char *body, const char *joint)
{
    bench *b = new_course(state);
    add_body(b, "Arm", "cube", V(2, 10, 0), body);
    set_joint(b, "Arm", joint);
    return b;
}

static double reach_of_arm(bench *b)
{
    return sky_vec3_distance(place_of(b, "Arm"), V(0, 10, 0));
}

static void a_fixed_joint_makes_two_bodies_one(void **state)
{
    bench *b = with_arm(state, "", "'kind': 'fixed', 'anchor': [-2, 0, 0]");
    step_game(b, 60);
    assert_place(b, "Arm", V(2, 10, 0), 0.002f);

    b = new_course(state);
    add_body(b, "Hub", "cube", V(0, 10, 0), ", 'gravityScale': 0, 'velocity': [0, 0, 2]");
    add_body(b, "Arm", "cube", V(2, 10, 0), ", 'gravityScale': 0");
    set_joint(b, "Arm", "'target': 'Hub'");
    step_game(b, 60);
    assert_about(sky_vec3_distance(place_of(b, "Arm"), place_of(b, "Hub")), 2, 0.01);
    assert_about(rotation_of(b, "Arm").y, rotation_of(b, "Hub").y, 0.1);
    assert_between(rotation_of(b, "Arm").y, 30, 60);
    assert_about(place_of(b, "Arm").z + place_of(b, "Hub").z, 2, 0.001);
}

static void a_hinge_swings_in_its_plane_and_a_ball_in_any(void **state)
{
    for (int is_ball = 0; is_ball < 2; is_ball++) {
        bench *b = with_arm(state, ", 'velocity': [0, 0, 2]",
                            "'kind': 'hinge', 'anchor': [-2, 0, 0], 'axis': [0, 0, 5]");
        if (is_ball)
            set_joint(b, "Arm", "'kind': 'ball'");
        float lowest = 10, widest = 0, farthest = 2;
        for (int tick = 0; tick < 120; tick++) {
            step_game(b, 1);
            assert_about(reach_of_arm(b), 2, 0.03);
            lowest = fminf(lowest, place_of(b, "Arm").y);
            farthest = fminf(farthest, place_of(b, "Arm").x);
            widest = fmaxf(widest, fabsf(place_of(b, "Arm").z));
        }
        assert_between(lowest, 7.95, 8.3);
        assert_between(farthest, -2.01, -1.6);
        assert_between(widest, is_ball ? 0.5 : 0, is_ball ? 2 : 0.001);
    }
}

static void a_hinge_stops_at_its_limits(void **state)
{
    bench *b =
        with_arm(state, "",
                 "'kind': 'hinge', 'anchor': [-2, 0, 0], 'axis': [0, 0, 1], 'limitMin': -30, 'limitMax': 70");
    step_game(b, 120);
    assert_about(rotation_of(b, "Arm").z, -30, 0.5);
    assert_true(sleeps(b, "Arm"));
    set_components(b, "Arm", "'body': {'gravityScale': -1}");
    step_game(b, 120);
    assert_about(rotation_of(b, "Arm").z, 70, 0.5);
    set_joint(b, "Arm", "'limitMax': 10");
    step_game(b, 120);
    assert_about(rotation_of(b, "Arm").z, 10, 0.5);
}

static void a_motor_reaches_its_speed_with_the_force_it_has(void **state)
{
    bench *b = with_arm(state, "", "'kind': 'hinge', 'motorSpeed': 90, 'motorForce': 100");
    step_game(b, 30);
    assert_about(rotation_of(b, "Arm").y, 45, 0.1);
    step_game(b, 240);
    assert_about(body_of(b, "Arm")->angular_velocity.y, 90, 0.1);
    set_joint(b, "Arm", "'motorSpeed': 0");
    step_game(b, 60);
    assert_true(sleeps(b, "Arm"));
    set_joint(b, "Arm", "'motorSpeed': -900, 'motorForce': 0.1");
    step_game(b, 60);
    assert_about(body_of(b, "Arm")->angular_velocity.y, -sky_degrees(0.1 * 6), 0.2);

    b = with_arm(state, "",
                 "'kind': 'hinge', 'motorSpeed': 200, 'motorForce': 1000, 'limitMin': -10, 'limitMax': 250");
    step_game(b, 120);
    assert_about(sky_entity_world(entity_named(b, "Arm"))->x.z, -sky_sin(sky_radians(250)), 0.005);
    assert_about(body_of(b, "Arm")->angular_velocity.y, 0, 0.1);
}

static void a_slider_runs_between_its_stops(void **state)
{
    bench *b = with_arm(state, ", 'velocity': [0, 0, 3], 'angularVelocity': [50, 50, 50]",
                        "'kind': 'slider', 'axis': [3, 4, 0], 'limitMin': -1, 'limitMax': 2");
    step_game(b, 90);
    assert_place(b, "Arm", V(1.4, 9.2, 0), 0.01f);
    assert_about(sky_vec3_length(rotation_of(b, "Arm")), 0, 0.1);
    set_joint(b, "Arm", "'motorSpeed': 1, 'motorForce': 7");
    step_game(b, 60);
    assert_place(b, "Arm", V(1.4, 9.2, 0), 0.01f);
    set_joint(b, "Arm", "'motorForce': 200");
    step_game(b, 60);
    assert_place(b, "Arm", V(2, 10, 0), 0.03f);
    step_game(b, 180);
    assert_place(b, "Arm", V(3.2, 11.6, 0), 0.01f);
}

static void a_distance_joint_is_a_rod_or_with_limits_a_rope(void **state)
{
    bench *b =
        with_arm(state, ", 'velocity': [-3, 0, 0]", "'kind': 'distance', 'connectedAnchor': [0, 10, 0]");
    for (int i = 0; i < 20; i++) {
        step_game(b, 5);
        assert_about(reach_of_arm(b), 2, 0.03);
    }
    b = with_arm(state, ", 'gravityScale': 0, 'velocity': [-3, 0, 0]",
                 "'kind': 'distance', 'connectedAnchor': [0, 10, 0], 'limitMin': 1, 'limitMax': 5");
    step_game(b, 60);
    assert_about(reach_of_arm(b), 1, 0.01);
    set_components(b, "Arm", "'body': {'velocity': [20, 0, 0]}");
    step_game(b, 60);
    assert_about(reach_of_arm(b), 5, 0.01);
}

static void a_spring_has_its_frequency_and_damping_whatever_the_mass(void **state)
{
    static const char *const masses[] = {", 'mass': 0.1", ", 'mass': 400"};
    const double sag = G / (4 * SKY_PI * SKY_PI);
    for (size_t i = 0; i < SKY_COUNT(masses); i++) {
        bench *b = with_arm(state, masses[i],
                            "'kind': 'spring', 'connectedAnchor': [2, 13, 0], 'stiffness': 1, 'damping': 0");
        step_game(b, 30);
        assert_about(place_of(b, "Arm").y, 10 - 2 * sag, 0.05);
        step_game(b, 30);
        assert_about(place_of(b, "Arm").y, 10, 0.08);
        set_joint(b, "Arm", "'damping': 1");
        step_game(b, 90);
        assert_about(place_of(b, "Arm").y, 10 - sag, 0.005);
    }
}

static void each_kind_breaks_above_its_force_and_tells_its_holder(void **state)
{
    for (size_t i = 0; i < SKY_COUNT(kinds); i++) {
        bench *b =
            with_arm(state, ", 'mass': 10",
                     "'axis': [1, 0, 0], 'connectedAnchor': [2, 13, 0], 'damping': 2, 'breakForce': 120");
        call_tool(b, "entity_update", "{'entity': 'Arm', 'components': {'joint': {'kind': '%s'}}}", kinds[i]);
        set_script(b, "Arm", "on event `joint_broken` log self.joint.enabled end");
        set_script(b, "Floor", "on event `joint_broken` log `wrong` end");
        assert_logs(b, 60, "");
        set_joint(b, "Arm", "'breakForce': 90");
        assert_logs(b, 150, "false");
        assert_about(place_of(b, "Arm").y, 0.5, 0.01);

        set_joint(b, "Arm", "'breakForce': 0, 'enabled': true");
        call_tool(b, "entity_delete", "{'entity': 'Floor'}");
        step_game(b, 60);
        assert_about(place_of(b, "Arm").y, 0.5, 0.1);
    }
}

static void joined_bodies_collide_only_if_asked(void **state)
{
    bench *b = new_course(state);
    add_body(b, "Base", "cube", V(0, 0.5, 0), "");
    add_body(b, "Piston", "cube", V(0, 2, 0), "");
    set_joint(b, "Piston", "'kind': 'slider', 'target': 'Base', 'collideConnected': true");
    step_game(b, 90);
    assert_about(place_of(b, "Piston").y, 1.5, 0.01);
    set_joint(b, "Piston", "'collideConnected': false");
    step_game(b, 90);
    assert_about(place_of(b, "Piston").y, 0.5, 0.01);
}

static void a_joint_follows_its_target_and_lets_go_when_that_is_gone(void **state)
{
    static const char *const cranes[] = {"", "'body': {'motion': 'kinematic'}"};
    for (size_t i = 0; i < SKY_COUNT(cranes) * SKY_COUNT(kinds); i++) {
        bench *b = new_course(state);
        add_entity(b, "Crane", V(0, 10, 0), cranes[i % 2], "");
        add_body(b, "Load", "cube", V(0, 7, 0), "");
        call_tool(b, "entity_update",
                  "{'entity': 'Load', 'components': {'joint': {'kind': '%s', 'target': 'Crane', 'axis': [1, "
                  "0, 0]}}}",
                  kinds[i / 2]);
        step_game(b, 90);
        assert_true(sleeps(b, "Load"));
        set_script(b, "Crane", "on tick if self.position.y < 12 then move self by (0, 2, 0) * dt end end");
        step_game(b, 120);
        assert_place(b, "Load", V(0, 9, 0), 0.1f);
        call_tool(b, "entity_delete", "{'entity': 'Crane'}");
        step_game(b, 120);
        assert_about(place_of(b, "Load").y, 0.5, 0.01);
    }
}

static void joints_on_children_hold_the_body_above(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Sign", V(0, 10, 0), "'body': {}, 'collider': {'size': [4, 1, 0.2]}", "");
    add_entity(b, "Left", V(-2, 0, 0), "'joint': {'kind': 'ball'}", ", 'parent': 'Sign'");
    add_entity(b, "Right", V(2, 0, 0), "'joint': {'kind': 'ball'}", ", 'parent': 'Sign'");
    step_game(b, 60);
    assert_place(b, "Sign", V(0, 10, 0), 0.002f);
    set_joint(b, "Right", "'enabled': false");
    step_game(b, 40);
    assert_place(b, "Left", V(-2, 10, 0), 0.03f);
    assert_between(place_of(b, "Sign").y, 7.9, 9);
}

static void a_long_chain_holds_a_weight_and_gains_no_energy(void **state)
{
    enum { LINKS = 20 };
    bench *b = new_course(state);
    for (int i = 0; i < LINKS; i++) {
        const char name[] = {(char)('A' + i), 0};
        add_body(b, name, "sphere", V(i + 0.5, 30, 0), i == LINKS - 1 ? ", 'mass': 10" : "");
        set_joint(b, name, "'kind': 'ball', 'anchor': [-0.5, 0, 0]");
        if (i > 0)
            call_tool(b, "entity_update", "{'entity': '%s', 'components': {'joint': {'target': '%c'}}}", name,
                      'A' + i - 1);
    }
    for (int i = 0; i < 30; i++) {
        step_game(b, 10);
        assert_between(sky_vec3_distance(place_of(b, "T"), V(0, 30, 0)), 0, LINKS * 1.02);
        double energy = 0;
        for (char name[] = "A"; name[0] < 'A' + LINKS; name[0]++) {
            const sky_rigid_body *link = body_of(b, name);
            energy += link->mass *
                      (sky_vec3_dot(link->velocity, link->velocity) / 2 + G * (place_of(b, name).y - 30));
        }
        assert_between(energy, -400, 0); /* of some 3,000 J that change hands */
    }
}

static void motors_drive_a_cart(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Cart", V(0, 0.6, 0), "'body': {'mass': 100}, 'collider': {'size': [3, 0.4, 1.5]}", "");
    for (int i = 0; i < 4; i++)
        add_entity(b, "Wheel", V(i % 2 ? 1.2 : -1.2, 0.5, i < 2 ? 1 : -1),
                   "'body': {'mass': 5, 'friction': 2}, 'collider': {'shape': 'cylinder', 'height': 0.3, "
                   "'rotation': [90, 0, 0]}, "
                   "'joint': {'kind': 'hinge', 'target': 'Cart', 'axis': [0, 0, -1], 'motorSpeed': 360, "
                   "'motorForce': 100}",
                   "");
    step_game(b, 180);
    assert_about(body_of(b, "Cart")->velocity.x, SKY_PI, 0.05);
    assert_about(place_of(b, "Cart").y, 0.6, 0.01);
    assert_about(place_of(b, "Cart").z, 0, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_fixed_joint_makes_two_bodies_one),
        GAME_TEST(a_hinge_swings_in_its_plane_and_a_ball_in_any),
        GAME_TEST(a_hinge_stops_at_its_limits),
        GAME_TEST(a_motor_reaches_its_speed_with_the_force_it_has),
        GAME_TEST(a_slider_runs_between_its_stops),
        GAME_TEST(a_distance_joint_is_a_rod_or_with_limits_a_rope),
        GAME_TEST(a_spring_has_its_frequency_and_damping_whatever_the_mass),
        GAME_TEST(each_kind_breaks_above_its_force_and_tells_its_holder),
        GAME_TEST(joined_bodies_collide_only_if_asked),
        GAME_TEST(a_joint_follows_its_target_and_lets_go_when_that_is_gone),
        GAME_TEST(joints_on_children_hold_the_body_above),
        GAME_TEST(a_long_chain_holds_a_weight_and_gains_no_energy),
        GAME_TEST(motors_drive_a_cart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
