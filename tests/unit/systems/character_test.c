#include "systems/physics/character/character.h"

#include "base/random.h"
#include "course.h"

static const char eastward[] = "on tick walk(self, (1, 0, 0)) end";

/* A Hero whose feet are at this point. */
static void add_hero(bench *b, sky_vec3 feet, const char *source)
{
    add_entity(b, "Hero", feet, "'character': {'offset': [0, 0.9, 0]}", "");
    if (source)
        set_script(b, "Hero", source);
}

static bench *with_hero(void **state, const char *source)
{
    bench *b = new_course(state);
    add_hero(b, V(0, 0, 0), source);
    return b;
}

static bool is_grounded(bench *b)
{
    return sky_character_is_grounded(b->workspace->sim, entity_named(b, "Hero"));
}

static sky_vec3 velocity_of(bench *b)
{
    return ((const sky_character *)sky_entity_component(entity_named(b, "Hero"), &sky_character_def))
        ->velocity;
}

static void run_on_the_ground(bench *b, int ticks)
{
    step_game(b, 1);
    for (int i = 1; i < ticks; i++) {
        run_ticks(b, 1);
        if (!is_grounded(b))
            fail_msg("it is in the air at x = %g", place_of(b, "Hero").x);
    }
}

static void assert_stands_still(bench *b)
{
    const sky_vec3 before = place_of(b, "Hero");
    for (int i = 0; i < 20; i++) {
        run_ticks(b, 1);
        assert_place(b, "Hero", before, 0);
        assert_true(is_grounded(b));
    }
}

static float highest_in(bench *b, int ticks)
{
    float highest = -INFINITY;
    for (int i = 0; i < ticks; i++) {
        run_ticks(b, 1);
        highest = SKY_MAX(highest, place_of(b, "Hero").y);
    }
    return highest;
}

static void it_walks_turns_and_stops(void **state)
{
    bench *b = with_hero(state, "on tick if frame < 30 then walk(self, (1, 5, 0)) end end");
    step_game(b, 3);
    assert_near(entity_named(b, "Hero")->transform.rotation.y, -36, 1e-3);
    assert_true(sky_vec3_equal(velocity_of(b), V(4, 0, 0)));
    step_game(b, 28);
    assert_place(b, "Hero", V(2, 0, 0), 1e-4f);
    assert_near(entity_named(b, "Hero")->transform.rotation.y, -90, 1e-4);
    assert_true(sky_vec3_equal(velocity_of(b), V(0, 0, 0)));
    assert_stands_still(b);
}

static void it_slides_along_walls_and_rests_in_a_corner(void **state)
{
    bench *b = with_hero(state, "on tick walk(self, (1, 0, 0.5)) end");
    for (int i = 0; i < 3; i++)
        add_block(b, (const char *[]){"A", "B", "C"}[i], V(1.5, 1, i), V(1, 2, 1), 0);
    add_block(b, "End", V(0, 1, 3), V(8, 2, 1), 0);
    run_on_the_ground(b, 60);
    assert_place(b, "Hero", V(0.65, 0, 2), 2e-3f);
    assert_near(sky_vec3_distance(velocity_of(b), V(0, 0, 2)), 0, 0.01);
    step_game(b, 20);
    assert_place(b, "Hero", V(0.65, 0, 2.15), 2e-3f);
    assert_stands_still(b);
}

static void it_crosses_seams_without_a_bump(void **state)
{
    bench *b = new_course(state);
    for (int i = 0; i < 4; i++) {
        add_entity(b, "Tile", V(i, 0.5, 0),
                   i % 2 ? "'mesh': {}, 'collider': {'shape': 'mesh'}" : "'mesh': {}, 'collider': {}", "");
    }
    add_hero(b, V(0, 1, 0), eastward);
    step_game(b, 1);
    for (int i = 2; i <= 45; i++) {
        run_ticks(b, 1);
        assert_place(b, "Hero", V(i / 15.0, 1, 0), 3e-4f);
    }
}

static void max_slope_decides_what_it_climbs_and_rests_on(void **state)
{
    for (int degrees = 10; degrees < 90; degrees += 8) {
        bench *b = with_hero(state, "on tick if frame < 60 then walk(self, (1, 0, 0)) end end");
        const double angle = sky_radians(degrees);
        add_block(b, "Ramp", V(1 + 0.5 / sin(angle), 0, 0), V(30, 1, 4), (float)degrees);
        run_on_the_ground(b, 62);
        if (degrees <= 45)
            assert_place(b, "Hero", V(4, 3 * tan(angle) + 0.35 / cos(angle) - 0.35, 0), 0.01f);
        else
            assert_place(b, "Hero", V(1 - 0.35 * tan(angle / 2), 0, 0), 0.01f);
        assert_stands_still(b);
    }
}

static void it_keeps_to_the_ground_downhill_and_slides_off_what_is_steep(void **state)
{
    bench *b = new_course(state);
    add_block(b, "Ramp", V(8, 0, 0), V(30, 0.01, 4), -40);
    add_hero(b, V(0, 6.9, 0), "on tick if frame > 20 then walk(self, (4, 0, 0)) end end");
    step_game(b, 20);
    run_on_the_ground(b, 50);
    assert_near(place_of(b, "Hero").y, 0, 1e-3);

    b = new_course(state);
    add_block(b, "Ramp", V(3, 0, 0), V(30, 0.01, 4), -60);
    add_hero(b, V(0, 5.6, 0), "on tick walk(self, (-1, 0, 0)) jump(self, 0) end");
    step_game(b, 20);
    assert_false(is_grounded(b));
    step_game(b, 60);
    assert_near(place_of(b, "Hero").y, 0, 1e-3);
}

static void step_height_decides_what_it_steps_on_at_any_speed(void **state)
{
    static const float heights[] = {0.05f, 0.2f, 0.35f, 0.37f, 0.6f}, speeds[] = {0.1f, 0.5f, 4, 30};
    for (size_t i = 0; i < SKY_COUNT(heights) * SKY_COUNT(speeds); i++) {
        const float height = heights[i / SKY_COUNT(speeds)], speed = speeds[i % SKY_COUNT(speeds)];
        bench *b = with_hero(state, eastward);
        add_block(b, "Step", V(5.5, height / 2, 0), V(10, height, 4), 0);
        call_tool(b, "entity_update", "{'entity': 'Hero', 'components': {'character': {'moveSpeed': %g}}}",
                  speed);
        run_on_the_ground(b, (int)(60 / speed));
        assert_place(b, "Hero", height <= 0.35f ? V(1, height, 0) : V(0.15, 0, 0), 0.02f);
    }
}

static void it_takes_narrow_stairs_up_and_down(void **state)
{
    bench *b = with_hero(
        state, "on tick if frame < 60 then walk(self, (1, 0, 0)) else walk(self, (-1, 0, 0)) end end");
    for (int i = 0; i < 8; i++)
        add_block(b, (char[]){'S', (char)('0' + i), 0}, V(3.5 + 0.25 * i, 0.125 + 0.25 * i, 0), V(5, 0.25, 4),
                  0);
    run_on_the_ground(b, 60);
    assert_place(b, "Hero", V(4, 2, 0), 0.02f);
    run_on_the_ground(b, 60);
    assert_place(b, "Hero", V(0, 0, 0), 0.02f);
}

static void it_falls_off_a_ledge_and_stands_in_a_crevice(void **state)
{
    bench *b = new_course(state);
    add_block(b, "Cliff", V(0, 1, 0), V(2, 2, 2), 0);
    add_hero(b, V(0, 2, 0), eastward);
    step_game(b, 21);
    assert_false(is_grounded(b));
    assert_true(place_of(b, "Hero").y > 1.85f);
    step_game(b, 39);
    assert_place(b, "Hero", V(4, 0, 0), 0.01f);

    b = new_course(state);
    add_block(b, "Left", V(0, 1, 0), V(9, 0.01, 4), 70);
    add_block(b, "Right", V(0, 1, 0), V(9, 0.01, 4), -70);
    add_hero(b, V(0.2, 4, 0), NULL);
    step_game(b, 60);
    assert_place(b, "Hero", V(0, 0.65 + 0.355 / cos(sky_radians(70)), 0), 0.02f);
    assert_stands_still(b);
}

static void wedged_in_a_corner_it_can_still_jump(void **state)
{
    bench *b = new_course(state);
    add_block(b, "North", V(0, 5, -1), V(9, 10, 0.1), 0);
    add_block(b, "West", V(-1, 5, 0), V(0.1, 10, 9), 0);
    add_block(b, "Slab", V(-1, 0, -1), V(20, 0.01, 20), 0);
    set_components(b, "Slab", "'transform': {'rotation': [-75, 45, 0]}");
    add_hero(b, V(-0.3, 8, -0.3), NULL);
    step_game(b, 120);
    assert_true(place_of(b, "Hero").y > 1);
    assert_stands_still(b);
}

static void it_kicks_litter_away_and_steps_on_a_pallet(void **state)
{
    bench *b = with_hero(state, eastward);
    add_entity(b, "Can", V(1, 0.125, 0.1), "'mesh': {}, 'body': {}", ", 'scale': [0.25, 0.25, 0.25]");
    step_game(b, 1);
    assert_near(highest_in(b, 30), 0, 0.01);
    assert_true(place_of(b, "Can").x > 1.3f);

    for (int i = 0; i < 12; i++) {
        b = with_hero(state, eastward);
        const sky_vec3 place = V(1.96 + 0.006 * i, 0.125, 0);
        add_entity(b, "Pallet", place, "'mesh': {}, 'body': {}", ", 'scale': [2, 0.25, 2]");
        step_game(b, 30);
        assert_place(b, "Hero", V(2, 0.25, 0), 0.03f);
        assert_place(b, "Pallet", place, 0.03f);
    }
}

static void a_jump_is_a_parabola_that_a_ceiling_cuts_short(void **state)
{
    bench *b = with_hero(
        state, "on tick if frame == 1 then log [jump(self, 8), jump(self), grounded(self)] end end");
    assert_logs(b, 2, "[true, false, false]");
    assert_near(highest_in(b, 50), 1.6, 1e-3);
    assert_stands_still(b);

    call_tool(b, "sim_control", "{'action': 'stop'}");
    add_block(b, "Roof", V(0, 2.8, 0), V(4, 1, 4), 0);
    step_game(b, 2);
    assert_near(highest_in(b, 20), 0.5, 1e-3);
    assert_true(is_grounded(b));
}

static void air_control_and_written_velocities_set_its_course(void **state)
{
    static const float controls[] = {0, 0.3f, 1};
    for (size_t i = 0; i < SKY_COUNT(controls); i++) {
        bench *b = new_course(state);
        add_hero(b, V(0, 50, 0), eastward);
        call_tool(b, "entity_update", "{'entity': 'Hero', 'components': {'character': {'airControl': %g}}}",
                  controls[i]);
        step_game(b, 6);
        assert_near(velocity_of(b).x, 4 * controls[i], 1e-3);
    }
    bench *b = with_hero(state, "on start self.character.velocity = (3, 10, 0) end");
    step_game(b, 70);
    assert_place(b, "Hero", V(3, 0, 0), 0.06f);

    b = with_hero(state,
                  "on start self.character.velocity = (6, 0, 0) end on tick walk(self, (0, 0, 0)) end");
    step_game(b, 20);
    assert_place(b, "Hero", V(0.65, 0, 0), 0.01f);
    b = with_hero(state, "on tick self.character.velocity = (2, 0, 0) end");
    step_game(b, 30);
    assert_place(b, "Hero", V(1, 0, 0), 1e-3f);
}

static void nothing_is_too_thin_at_any_speed_or_time_scale(void **state)
{
    bench *b = with_hero(
        state,
        "on tick walk(self, (25, 0, 0)) end on trigger_enter log other end on trigger_exit log `out` end");
    add_block(b, "Wall", V(30, 1, 0), V(0.01, 2, 9), 0);
    add_block(b, "Line", V(10.8, 1, 0), V(0.01, 2, 9), 0);
    set_components(b, "Line", "'collider': {'isTrigger': true}");
    call_tool(b, "sim_control", "{'action': 'play'}");
    call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 10}");
    assert_logs(b, 5, "Line; out");
    assert_place(b, "Hero", V(29.645, 0, 0), 2e-3f);

    b = new_course(state);
    add_block(b, "Sheet", V(0, 5, 0), V(4, 0.01, 4), 0);
    add_hero(b, V(0, 500, 0), "on start self.character.velocity = (0, -5000, 0) end");
    step_game(b, 10);
    assert_place(b, "Hero", V(0, 5.005, 0), 2e-3f);
}

static bench *on_a_platform(void **state, const char *source)
{
    bench *b = new_course(state);
    add_block(b, "Raft", V(0, 4.5, 0), V(8, 1, 8), 0);
    set_components(b, "Raft", "'body': {'motion': 'kinematic'}");
    set_script(b, "Raft", source);
    add_hero(b, V(2, 5, 0), "on key `j` jump(self) end on tick walk(self, (0, 0, 0)) end");
    return b;
}

static void it_rides_platforms_that_move_and_turn(void **state)
{
    bench *b = on_a_platform(
        state, "on tick if frame > 0 then move self by (3 * dt, 3 * cos(time * 9) * dt, 0) end end");
    run_on_the_ground(b, 61);
    assert_place(b, "Hero", sky_vec3_add(place_of(b, "Raft"), V(2, 0.5, 0)), 2e-3f);
    assert_near(sky_vec3_length(velocity_of(b)), 0, 0);
    call_tool(b, "sim_input", "{'press': ['j']}");
    step_game(b, 70);
    assert_place(b, "Hero", sky_vec3_add(place_of(b, "Raft"), V(2, 0.5, 0)), 0.06f);

    b = on_a_platform(state, "on tick if frame > 0 then rotate self by (0, 90 * dt, 0) end end");
    run_on_the_ground(b, 61);
    assert_place(b, "Hero", V(0, 5, -2), 2e-3f);
    assert_near(entity_named(b, "Hero")->transform.rotation.y, 90, 0.01);

    b = on_a_platform(state, "on tick move self by (40 * dt, 0, 0) end");
    call_tool(b, "entity_update",
              "{'entity': 'Hero', 'parent': 'Raft', 'components': {'transform': {'position': [2, 0.5, 0]}}}");
    run_on_the_ground(b, 30);
    assert_place(b, "Hero", V(22, 5, 0), 2e-3f);
}

static void a_kinematic_wall_pushes_it_but_not_through_another(void **state)
{
    bench *b = with_hero(state, NULL);
    add_block(b, "Ram", V(-2, 1, 0), V(1, 2, 8), 0);
    set_components(b, "Ram", "'body': {'motion': 'kinematic'}");
    set_script(b, "Ram", "on tick if frame < 85 then move self by (3 * dt, 0, 0) end end");
    add_block(b, "Wall", V(3, 1, 0), V(0.02, 2, 8), 0);
    run_on_the_ground(b, 60);
    assert_place(b, "Hero", V(1.85, 0, 0), 2e-3f);
    run_on_the_ground(b, 40);
    assert_place(b, "Hero", V(2.64, 0, 0), 5e-3f);
}

static void it_pushes_what_its_strength_can_move(void **state)
{
    static const struct {
        float mass, strength;
        bool moves;
    } cases[] = {{1, 200, true}, {20, 200, true}, {200, 200, false}, {200, 4000, true}, {1, 0, false}};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        bench *b = with_hero(state, "on tick walk(self, (0.5, 0, 0)) end on collide `Crate` log `bump` end");
        add_entity(b, "Crate", V(1.5, 0.5, 0), "'mesh': {}, 'body': {}", "");
        call_tool(b, "entity_update", "{'entity': 'Crate', 'components': {'body': {'mass': %g}}}",
                  cases[i].mass);
        call_tool(b, "entity_update", "{'entity': 'Hero', 'components': {'character': {'pushStrength': %g}}}",
                  cases[i].strength);
        assert_logs(b, 120, "bump");
        assert_place(b, "Crate", V(cases[i].moves ? 4.6 : 1.5, 0.5, 0), cases[i].moves ? 0.35f : 0.02f);
        assert_near(place_of(b, "Crate").x - place_of(b, "Hero").x, 0.85, 0.06);
    }
}

static void it_rests_on_a_crate_and_tips_a_seesaw(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Crate", V(0, 0.5, 0), "'mesh': {}, 'body': {}", "");
    add_hero(b, V(0.2, 1.5, 0), NULL);
    step_game(b, 150);
    assert_place(b, "Hero", V(0.2, 1, 0), 0.03f);
    assert_stands_still(b);

    b = new_course(state);
    add_block(b, "Plank", V(0, 0.6, 0), V(6, 0.2, 2), 0);
    set_components(b, "Plank", "'body': {'mass': 30}, 'joint': {'kind': 'hinge', 'axis': [0, 0, 1]}");
    add_hero(b, V(2.5, 0.7, 0), NULL);
    step_game(b, 120);
    assert_near(entity_named(b, "Plank")->transform.rotation.z, -9.6, 0.7);
    assert_true(is_grounded(b));
}

/* Light planks on hinges, which sag, between two banks. */
static void it_walks_over_a_hanging_bridge(void **state)
{
    static const float masses[] = {1, 8, 40};
    for (size_t m = 0; m < SKY_COUNT(masses); m++) {
        bench *b = new_course(state);
        add_block(b, "Near", V(-2, 2.5, 0), V(4, 5, 4), 0);
        add_block(b, "Far", V(8, 2.5, 0), V(4, 5, 4), 0);
        for (int i = 0; i < 6; i++) {
            const char name[] = {'P', (char)('0' + i), 0}, earlier[] = {'P', (char)('0' + i - 1), 0};
            add_block(b, name, V(0.5 + i, 4.95, 0), V(0.9, 0.1, 2), 0);
            call_tool(b, "entity_update",
                      "{'entity': '%s', 'components': {'body': {'mass': %g}, 'joint': {'kind': 'hinge', "
                      "'axis': [0, 0, 1], 'anchor': [-0.5, 0, 0], 'target': '%s'}}}",
                      name, masses[m], i > 0 ? earlier : "Near");
        }
        set_components(
            b, "Far",
            "'body': {'motion': 'static'}, 'joint': {'kind': 'hinge', 'axis': [0, 0, 1], 'anchor': "
            "[-2, 2.45, 0], 'target': 'P5'}");
        add_hero(b, V(-2, 5, 0), "on tick if frame > 30 and frame <= 180 then walk(self, (1, 0, 0)) end end");
        step_game(b, 190);
        assert_place(b, "Hero", V(8, 5, 0), 0.3f);
    }
}

static void characters_block_each_other_unless_their_layers_pass(void **state)
{
    bench *b = with_hero(state, "on tick walk(self, (1, 0, 0)) end on collide `Guard` log round(impact) end");
    add_entity(b, "Guard", V(2, 0.9, 0), "'character': {'layer': 'enemy'}", "");
    set_script(b, "Guard", "on collide `Hero` log round(contact_normal.x) end");
    assert_logs(b, 60, "4; 1");
    assert_place(b, "Hero", V(1.3, 0, 0), 2e-3f);
    call_tool(b, "physics_settings", "{'ignorePairs': 'player-enemy'}");
    step_game(b, 30);
    assert_place(b, "Hero", V(3.3, 0, 0), 2e-3f);
    assert_place(b, "Guard", V(2, 0.9, 0), 1e-3f);
}

static void it_comes_out_of_where_it_is_put(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Deck", V(0, 5, 0), "'mesh': {'mesh': 'plane'}, 'collider': {}", ", 'scale': [9, 1, 9]");
    add_entity(b, "Hero", V(0, 5, 0), "'character': {}", "");
    add_entity(b, "Twin", V(0, 5, 0), "'character': {}", "");
    step_game(b, 3);
    assert_near(place_of(b, "Hero").y, 5.9, 1e-3);
    assert_near(place_of(b, "Twin").y, 5.9, 1e-3);
    assert_near(sky_vec3_distance(place_of(b, "Hero"), place_of(b, "Twin")), 0.7, 1e-3);
    set_script(b, "Hero", "on start teleport(self, (20, 3, 0)) end");
    step_game(b, 1);
    assert_false(is_grounded(b));
    step_game(b, 40);
    assert_place(b, "Hero", V(20, 0.9, 0), 1e-3f);
}

static void other_systems_move_it_and_the_clock_governs_it(void **state)
{
    bench *b = with_hero(state, NULL);
    add_block(b, "Wall", V(0, 1, 2), V(9, 2, 1), 0);
    step_game(b, 1);
    assert_true(sky_character_shift(b->workspace->sim, entity_named(b, "Hero"), V(1, 9, 5)));
    step_game(b, 5);
    assert_place(b, "Hero", V(1, 0, 1.15), 2e-3f);
    assert_near(entity_named(b, "Hero")->transform.rotation.y, 0, 0);

    set_script(b, "Hero", eastward);
    set_components(b, "Hero", "'process': {'mode': 'always'}");
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    step_game(b, 10);
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 0.25}");
    step_game(b, 60);
    assert_place(b, "Hero", V(2, 0, 1.15), 2e-3f);
}

/* A walled yard full of tilted things, through which the Hero runs and jumps at random. */
static bench *in_a_junkyard(void **state, uint64_t seed)
{
    static const char *const meshes[] = {"cube", "sphere", "cylinder", "cone", "torus"};
    sky_random random = sky_random_seeded(seed);
    bench *b = new_course(state);
    for (int side = -1; side <= 1; side += 2) {
        add_block(b, side < 0 ? "West" : "East", V(4 * side, 10, 0), V(0.02, 20, 8), 0);
        add_block(b, side < 0 ? "North" : "South", V(0, 10, 4 * side), V(8, 20, 0.02), 0);
    }
    for (size_t i = 0; i < 15; i++) {
        float n[9];
        for (size_t j = 0; j < SKY_COUNT(n); j++)
            n[j] = sky_random_unit(&random);
        call_tool(b, "entity_create",
                  "{'name': 'Junk', 'mesh': '%s', 'position': [%g, %g, %g], 'rotation': [%g, %g, %g], "
                  "'scale': [%g, %g, %g], 'components': {'collider': {}}}",
                  meshes[i % SKY_COUNT(meshes)], 8 * n[0] - 4, n[1] - 0.3, 8 * n[2] - 4, 90 * n[3], 90 * n[4],
                  90 * n[5], 0.2 + 2 * n[6], 0.2 + n[7], 0.2 + 2 * n[8]);
    }
    add_hero(b, V(0, 4, 0),
             "var way = (1, 0, 0)\\non tick\\nevery 0.4 way = (random(-2, 2), 0, random(-2, 2)) "
             "end\\nwalk(self, way)\\nif random() < 0.02 then jump(self) end\\nend");
    set_components(b, "Hero", "'persist': {}");
    return b;
}

static void it_never_ends_up_inside_anything(void **state)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        bench *b = in_a_junkyard(state, seed);
        step_game(b, 1);
        for (int i = 0; i < 150; i++) {
            run_ticks(b, 3);
            const sky_vec3 at = place_of(b, "Hero");
            assert_true(fabsf(at.x) < 4 && fabsf(at.z) < 4 && at.y > -0.01f);
            call_tool(b, "physics_query",
                      "{'type': 'overlap', 'shape': 'capsule', 'radius': 0.34, 'height': 1.78, 'origin': "
                      "[%g, %g, %g], 'exclude': ['Hero']}",
                      at.x, at.y + 0.9, at.z);
            assert_result(b, "free", "true");
        }
    }
}

static void rewinds_replays_and_saves_repeat_it_exactly(void **state)
{
    bench *b = in_a_junkyard(state, 9);
    step_game(b, 70);
    const uint64_t middle = hash_of_play(b);
    step_game(b, 70);
    const uint64_t end = hash_of_play(b);
    const sky_vec3 last = place_of(b, "Hero");
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 70}");
    assert_int_equal(hash_of_play(b), middle);
    step_game(b, 70);
    assert_int_equal(hash_of_play(b), end);
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'run.replay'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'run.replay'}");
    assert_int_equal(hash_of_play(b), end);

    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 70}");
    call_tool(b, "save_game", "{'slot': 'half'}");
    step_game(b, 25);
    call_tool(b, "load_game", "{'slot': 'half'}");
    step_game(b, 70);
    assert_place(b, "Hero", last, 0);
}

static void wild_values_do_no_harm(void **state)
{
    static const char *const statements[] = {"walk(self, (pow(10, 37), 0, 1))",
                                             "self.character.velocity = (pow(-1, 0.5), 0, 0)",
                                             "jump(self, pow(10, 300))",
                                             "self.position = (pow(10, 38), 0, pow(10, 38))",
                                             "self.position = (0, pow(-1, 0.5), 0)",
                                             "self.character.offset = (pow(10, 99), 0, 0)",
                                             "self.character.radius = 10",
                                             "time_scale(pow(10, -42))",
                                             "self.rotation = (0, pow(10, 99), 0)",
                                             "find(`Floor`).scale = (0, 0, 0)",
                                             "self.enabled = false",
                                             "destroy self"};
    for (size_t i = 0; i < SKY_COUNT(statements); i++) {
        bench *b = with_hero(state, eastward);
        step_game(b, 2);
        const uint64_t healthy = hash_of_play(b);
        call_tool(b, "behavior_set", "{'entity': 'Hero', 'name': 'Wild', 'source': 'on tick %s end'}",
                  statements[i]);
        step_game(b, 5);
        call_tool(b, "sim_control", "{'action': 'stop'}");
        step_game(b, 2);
        assert_int_equal(hash_of_play(b), healthy);
    }
}

static void a_steady_tick_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip();
#endif
    bench *b = with_hero(state, "on tick walk(self, (1, 0, 0)) raycast(self, (0, -1, 0)) end");
    step_game(b, 30);
    const size_t before = test_allocation_count();
    run_ticks(b, 25);
    assert_int_equal(test_allocation_count(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_walks_turns_and_stops),
        GAME_TEST(it_slides_along_walls_and_rests_in_a_corner),
        GAME_TEST(it_crosses_seams_without_a_bump),
        GAME_TEST(max_slope_decides_what_it_climbs_and_rests_on),
        GAME_TEST(it_keeps_to_the_ground_downhill_and_slides_off_what_is_steep),
        GAME_TEST(step_height_decides_what_it_steps_on_at_any_speed),
        GAME_TEST(it_takes_narrow_stairs_up_and_down),
        GAME_TEST(it_falls_off_a_ledge_and_stands_in_a_crevice),
        GAME_TEST(wedged_in_a_corner_it_can_still_jump),
        GAME_TEST(it_kicks_litter_away_and_steps_on_a_pallet),
        GAME_TEST(a_jump_is_a_parabola_that_a_ceiling_cuts_short),
        GAME_TEST(air_control_and_written_velocities_set_its_course),
        GAME_TEST(nothing_is_too_thin_at_any_speed_or_time_scale),
        GAME_TEST(it_rides_platforms_that_move_and_turn),
        GAME_TEST(a_kinematic_wall_pushes_it_but_not_through_another),
        GAME_TEST(it_pushes_what_its_strength_can_move),
        GAME_TEST(it_rests_on_a_crate_and_tips_a_seesaw),
        GAME_TEST(it_walks_over_a_hanging_bridge),
        GAME_TEST(characters_block_each_other_unless_their_layers_pass),
        GAME_TEST(it_comes_out_of_where_it_is_put),
        GAME_TEST(other_systems_move_it_and_the_clock_governs_it),
        GAME_TEST(it_never_ends_up_inside_anything),
        GAME_TEST(rewinds_replays_and_saves_repeat_it_exactly),
        GAME_TEST(wild_values_do_no_harm),
        GAME_TEST(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
