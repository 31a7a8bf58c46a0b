#include "systems/particles/particles.h"

#include "game.h"
#include "systems/particles/curve.h"
#include "systems/particles/presets.h"
#include "systems/particles/swarms.h"

/* Loads an emitter, Puff, whose particles go straight up at 1 m/s and live for a second, but for these
 * fields. */
static bench *with_emitter(void **state, const char *fields)
{
    bench *b = *state;
    load_game(b, "{'name': 'Puff', 'components': {'particles': {'rate': 0, 'prewarm': false, 'lifetime': 1, "
                 "'lifetimeJitter': 0, "
                 "'speedJitter': 0, 'sizeJitter': 0, 'spread': 0, 'drag': 0, 'wind': 0, 'turbulence': 0}}}");
    call_tool(b, "entity_update", "{'entity': 'Puff', 'components': {'particles': {%s}}}", fields);
    return b;
}

static const sky_swarms *swarms_of(const bench *b)
{
    return sky_system_state(b->workspace->sim, &sky_particles_system);
}

static size_t alive(const bench *b)
{
    return swarms_of(b)->particles;
}

static const sky_particle *particle(const bench *b, size_t index)
{
    return &swarms_of(b)->all.items[0]->particles.items[index];
}

static void run(bench *b, const char *source)
{
    call_tool(b, "behavior_set", "{'entity': 'Puff', 'name': 'Script', 'source': '%s'}", source);
}

static void the_rate_and_the_lifetime_give_the_number(void **state)
{
    bench *b = with_emitter(state, "'rate': 90");
    step_game(b, 30);
    assert_near(alive(b), 45, 1);
    step_game(b, 200);
    assert_near(alive(b), 90, 1);
    call_tool(b, "entity_update", "{'entity': 'Puff', 'components': {'particles': {'emitting': false}}}");
    step_game(b, 61);
    assert_int_equal(alive(b), 0);

    step_game(with_emitter(state, "'rate': 90, 'prewarm': true"), 1);
    assert_near(alive(b), 90, 2);
    assert_near(particle(b, 0)->position.y, 1, 0.03);
    step_game(with_emitter(state, "'rate': 4e6, 'maxParticles': 70, 'burst': 500"), 5);
    assert_int_equal(alive(b), 70);
}

static void gravity_drag_and_wind_follow_their_formulas(void **state)
{
    bench *b = with_emitter(state, "'burst': 1, 'speed': 3, 'gravity': 10");
    step_game(b, 30);
    assert_near(particle(b, 0)->position.y, 3 * 0.5 - 10 * 0.25 / 2, 1e-4);

    with_emitter(state, "'burst': 1, 'speed': 3, 'drag': 2, 'wind': 0.5");
    call_tool(b, "environment_update", "{'windSpeed': 8, 'windDirection': 90}");
    step_game(b, 30);
    assert_near(particle(b, 0)->velocity.y, 3 * exp(-1), 1e-4);
    assert_near(particle(b, 0)->velocity.x, 4 * (1 - exp(-1)), 1e-4);
    assert_near(particle(b, 0)->position.y, 1.5 * (1 - exp(-1)), 1e-4);
}

static void births_stay_within_the_shape_and_the_spread(void **state)
{
    static const char *const shapes[] = {"'shape': 'sphere'", "'shape': 'box'", "'shape': 'disc'",
                                         "'shape': 'cone'"};
    for (size_t i = 0; i < SKY_COUNT(shapes); i++) {
        bench *b = with_emitter(state, shapes[i]);
        call_tool(b, "entity_update",
                  "{'entity': 'Puff', 'components': {'particles': {'burst': 500, 'spread': 60, 'shapeSize': "
                  "[4, 2, 6]}}}");
        step_game(b, 1);
        float lowest = 1, widest = 0;
        for (size_t k = 0; k < alive(b); k++) {
            const sky_particle *p = particle(b, k);
            assert_true(fabsf(p->position.x) < 2.02f && fabsf(p->position.y) < (i < 2 ? 1.02f : 0.02f));
            assert_near(sky_vec3_length(p->velocity), 1, 1e-4);
            lowest = fminf(lowest, p->velocity.y);
            widest = fmaxf(widest, p->position.z);
        }
        assert_near(lowest, 0.51, 0.011);
        assert_near(widest, 2.8, 0.22);
    }
}

static void the_floor_kills_bounces_and_splashes(void **state)
{
    static const char falling[] =
        "'burst': 1, 'speed': 6, 'direction': [0, -1, 0], 'collide': true, 'floorHeight': -0.95";
    bench *b = with_emitter(state, falling);
    step_game(b, 10);
    assert_int_equal(alive(b), 0);

    with_emitter(state, falling);
    call_tool(b, "entity_update",
              "{'entity': 'Puff', 'components': {'particles': {'bounce': 0.5, 'splash': 3}}}");
    step_game(b, 11);
    assert_int_equal(alive(b), 4);
    assert_near(particle(b, 0)->velocity.y, 3, 1e-5);
    step_game(b, 30);
    assert_int_equal(alive(b), 1);
}

static void particles_stay_behind_or_go_along(void **state)
{
    for (int goes_along = 0; goes_along < 2; goes_along++) {
        bench *b = with_emitter(state, goes_along ? "'burst': 1, 'worldSpace': false" : "'burst': 1");
        step_game(b, 30);
        call_tool(b, "transform", "{'entity': 'Puff', 'position': [2, 0, 0], 'rotation': [0, 0, -90]}");
        step_game(b, 1);
        assert_near(particle(b, 0)->position.x, goes_along ? 2 + 31 / 60.0 : 0, 1e-4);
    }
}

static void an_emitter_holds_in_a_pause_and_slows_with_the_clock(void **state)
{
    bench *b = with_emitter(state, "'burst': 1");
    call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 0.5}");
    step_game(b, 30);
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    step_game(b, 100);
    assert_near(particle(b, 0)->age, 0.25, 1e-5);
    call_tool(b, "entity_update",
              "{'entity': 'Puff', 'components': {'process': {'mode': 'always', 'clock': 'real'}}}");
    step_game(b, 30);
    assert_near(particle(b, 0)->age, 0.75, 1e-5);
    call_tool(b, "entity_update", "{'entity': 'Puff', 'enabled': false}");
    step_game(b, 1);
    assert_int_equal(alive(b), 0);
}

static void scripts_and_tools_fire_bursts(void **state)
{
    bench *b = with_emitter(state, "'burst': 7, 'emitting': false");
    run(b, "on start burst(3.9) burst(self, 2) burst(0 - 5) end on key `x` burst(find(`Camera`), 1) end");
    step_game(b, 1);
    assert_int_equal(alive(b), 5);
    call_tool(b, "fx_burst", "{'entity': 'Puff'}");
    assert_result(b, "emitters", "1");
    call_tool(b, "sim_input", "{'press': ['x']}");
    step_game(b, 1);
    assert_says(b, "has no particles component");
    assert_int_equal(alive(b), 12);
    refuse(b, "no_emitter", "fx_burst", "{'entity': 'Camera'}");
}

static void a_rewind_and_a_replay_bring_back_each_particle(void **state)
{
    bench *b = *state;
    load_game(b, "");
    call_tool(b, "fx_create", "{'effect': 'campfire'}");
    call_tool(
        b, "behavior_set",
        "{'entity': 'campfire', 'name': 'Busy', 'source': 'on tick for i in 0..3000 self.n = i end end'}");
    step_game(b, 200);
    call_tool(b, "fx_burst", "{'entity': 'campfire', 'count': 9}");
    step_game(b, 20);
    const uint64_t hash = sky_sim_hash(b->workspace->sim);
    const sky_vec3 position = particle(b, 5)->position;
    step_game(b, 150);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 220}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
    assert_true(sky_vec3_equal(particle(b, 5)->position, position));
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'fire.replay'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'fire.replay'}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
}

static void a_steady_effect_allocates_nothing(void **state)
{
    bench *b = with_emitter(state, "'rate': 600, 'turbulence': 1");
    step_game(b, 90);
    const size_t before = test_allocation_count();
    for (int i = 0; i < 50; i++)
        sky_swarms_step(b->workspace->sim, (void *)swarms_of(b));
    assert_int_equal(test_allocation_count(), before);
}

static void wild_numbers_from_a_script_do_no_harm(void **state)
{
    bench *b = with_emitter(
        state,
        "'rate': 300, 'simulation': 'gpu', 'field': 'vortex', 'light': 1, 'collide': true, 'look': 'smoke'");
    run(b, "on tick let wild = pick([1e300, 0 - 1e300, pow(0 - 1, 0.5), 0, 1]) let v = (wild, 1, wild) "
           "self.position = pick([v, (0, 0, 0)]) self.scale = v self.particles.direction = v "
           "self.particles.shapeSize = v "
           "self.particles.worldSpace = chance(0.5) self.particles.maxParticles = pick([0 - 9, 90]) "
           "burst(wild) end");
    for (int i = 0; i < 6; i++) {
        step_game(b, 15);
        assert_int_equal(result_size(b, "messages"), 0);
        assert_in_range(alive(b), 0, 90);
        sky_capture picture = take_picture(b);
        sky_capture_free(&picture);
    }
}

static void curves_blend_between_their_stops(void **state)
{
    (void)state;
    sky_curve curve = {.count = 0};
    sky_error err;
    assert_ok(sky_curve_parse(&curve, S(" 1@0.2,  3@0.6 #f000@1"), "sizeCurve", &err), &err);
    assert_near(sky_curve_at(&curve, 0).a, 1, 0);
    assert_near(sky_curve_at(&curve, 0.3f).a, 1.5, 1e-6);
    assert_near(sky_curve_at(&curve, 0.8f).r, 2, 1e-6);
    assert_near(sky_curve_at(&curve, 2).a, 0, 0);
    static const char *const faulty[] = {"1", "@1", "1@x", "1@1 2@0", "nan@0", "#12@0"};
    for (size_t i = 0; i < SKY_COUNT(faulty); i++)
        assert_false(sky_curve_parse(&curve, S(faulty[i]), "sizeCurve", &err));
    assert_int_equal(curve.count, 3);
}

static void a_picture_shows_size_color_and_streak(void **state)
{
    bench *b = with_emitter(
        state, "'burst': 1, 'speed': 4, 'look': 'snow', 'sizeStart': 1, 'sizeEnd': 3, 'intensity': 6.667, "
               "'simulation': 'gpu', 'colorGradient': '#f00@0 #00f@0.4'");
    step_game(b, 30);
    sky_capture picture = take_picture(b);
    assert_color(pixel_at(&picture, 0, 2), 0, 0, 255, 2);
    assert_near(painted_box(&picture).width, 2 * GAME_PIXELS_PER_METER, 3);
    sky_capture_free(&picture);

    call_tool(b, "entity_update", "{'entity': 'Puff', 'components': {'particles': {'stretch': 0.5}}}");
    picture = take_picture(b);
    assert_near(painted_box(&picture).y, GAME_HEIGHT / 2.0 - 3 * GAME_PIXELS_PER_METER, 3);
    assert_near(painted_box(&picture).height, 4 * GAME_PIXELS_PER_METER, 5);
    sky_capture_free(&picture);
}

static void every_effect_is_made_without_a_warning_and_shows_while_editing(void **state)
{
    bench *b = *state;
    for (const char *const *name = sky_effect_names; *name; name++) {
        load_game(b, "");
        call_tool(b, "environment_update", "{'sunIntensity': 2}");
        call_tool(b, "fx_create", "{'effect': '%s', 'name': 'It'}", *name);
        assert_int_equal(result_size(b, "warnings"), 0);
        call_tool(b, "transform", "{'entity': 'Camera', 'rotation': [-10, 0, 0]}");
        sky_capture picture = take_picture(b);
        if (painted_box(&picture).width == 0)
            fail_msg("%s does not show", *name);
        sky_capture_free(&picture);
    }
    refuse(b, "unknown_field", "fx_create", "{'effect': 'campfire', 'overrides': {'rte': 1}}");
    assert_names(b, "Camera It");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_rate_and_the_lifetime_give_the_number),
        GAME_TEST(gravity_drag_and_wind_follow_their_formulas),
        GAME_TEST(births_stay_within_the_shape_and_the_spread),
        GAME_TEST(the_floor_kills_bounces_and_splashes),
        GAME_TEST(particles_stay_behind_or_go_along),
        GAME_TEST(an_emitter_holds_in_a_pause_and_slows_with_the_clock),
        GAME_TEST(scripts_and_tools_fire_bursts),
        GAME_TEST(a_rewind_and_a_replay_bring_back_each_particle),
        GAME_TEST(a_steady_effect_allocates_nothing),
        GAME_TEST(wild_numbers_from_a_script_do_no_harm),
        cmocka_unit_test(curves_blend_between_their_stops),
        GAME_TEST(a_picture_shows_size_color_and_streak),
        GAME_TEST(every_effect_is_made_without_a_warning_and_shows_while_editing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
