/* A play ends the same however often the debugger holds it, looks into it, or is left in the middle. */
#include "world.h"

#include "sim/debug/debugger.h"
#include "sim/debug/look.h"
#include "support/random_program.h"

enum { SEEDS = 60, TICKS = 20 };

/* Every stage of a turn has several handlers here, so that a tick has to go on between any two of them. */
static const char busy_script[] =
    "behavior First var trail = [random()] var twice = trail + trail\n"
    "fn note(what)\n trail.push(what)\n log what\nend\n"
    "on start\n note('s1')\n wait frames 2\n note('s1 again')\n wait until frame > 4\n note('s1 at "
    "last')\nend\n"
    "on start\n note('s2')\n wait frames 2\n note('s2 again')\n go to Two\nend\n"
    "on event 'a' note('a1 {data}') end\n"
    "on event 'b' note('b {other}') end\n"
    "on event 'a' note('a2') end\n"
    "on key 'x' note('x1') end on key 'y' note('y') end on key 'x' note('x2') end\n"
    "on action 'jump' note('j1') end on action 'interact' note('i') end on action 'jump' note('j2') end\n"
    "on click note('c1') end on click note('c2') end\n"
    "on tick\n emit 'a' with frame\n emit 'b' to self\n emit 'unheard'\nend\n"
    "on tick if frame % 7 == 3 then note(1 / (frame % 7 - 3)) end end\n"
    "state One\n on enter note('in 1') end\n on exit\n note('out 1')\n wait 1\n end\n on tick go to Two "
    "end\nend\n"
    "state Two\n on enter\n note('in 2')\n if frame % 2 == 0 then go to One end\n end\n"
    " on exit\n note('out 2')\n if frame == 6 then go to Two end\n end\n on event 'b' go to One end\nend\n"
    "end behavior Second state Only on enter log 'second' end end end";

static world *world_with(const char *source)
{
    world *w = world_create();
    world_attach(w, world_add(w, "A", source), "Again", source, true);
    world_add(w, "B", source);
    sky_program *program = sky_sim_compile(w->sim, sky_str_of(source));
    sky_diagnostic_list diagnostics = sky_program_diagnostics(program);
    if (diagnostics.errors > 0)
        fail_msg("line %u: %s", diagnostics.items[0].line, diagnostics.items[0].message);
    sky_program_free(program);
    assert_true(sky_sim_play(w->sim, w->scene, &w->err));
    return w;
}

static void send_input(world *w)
{
    assert_true(sky_sim_key(w->sim, sky_str_of("x"), SKY_KEY_PRESS, &w->err) &&
                sky_sim_key(w->sim, sky_str_of("y"), SKY_KEY_PRESS, &w->err) &&
                sky_sim_key(w->sim, sky_str_of("e"), SKY_KEY_PRESS, &w->err) &&
                sky_sim_key(w->sim, sky_str_of("space"), SKY_KEY_PRESS, &w->err) &&
                sky_sim_click(w->sim, 1, &w->err) && sky_sim_click(w->sim, 1, &w->err));
}

/* Shows every frame, and evaluates each of its locals and a few things that must be refused. */
static void look_around(world *w)
{
    static const char *const attempts[] = {"random()", "note(1)", "trail.push(1)", "[self, state, other]"};
    sky_arena arena = {0};
    sky_value value;
    for (size_t i = 0; i < sky_sim_frame_count(w->sim); i++) {
        sky_json *frame = sky_sim_frame_json(w->sim, i, &arena);
        sky_sim_add_variables(w->sim, i, &arena, frame);
        assert_true(sky_sim_frame_line(w->sim, i).size > 0);
        SKY_JSON_EACH(local, sky_json_get(frame, "locals")) {
            assert_true(
                sky_sim_eval_in_frame(w->sim, i, sky_json_str(sky_json_get(local, "name")), &value, &w->err));
            assert_string_equal(sky_kind_name(value.kind), sky_json_get(local, "type")->string);
            sky_release(&w->heap, value);
        }
    }
    size_t attempt = sky_sim_debugger(w->sim)->stops % SKY_COUNT(attempts);
    if (sky_sim_eval_in_frame(w->sim, 0, sky_str_of(attempts[attempt]), &value, &w->err))
        sky_release(&w->heap, value);
    sky_arena_free(&arena);
}

/* Returns the number of stops. */
static uint64_t compare_plays(const char *source, bool looks)
{
    world *plain = world_with(source), *held = world_with(source);
    sky_debugger *debugger = sky_sim_debugger(held->sim);
    debugger->breaks_on_error = debugger->pause_requested = true;
    for (int tick = 0; tick < TICKS; tick++) {
        send_input(plain);
        send_input(held);
        world_step(plain, 1);
        for (world_step(held, 1); sky_sim_is_held(held->sim);
             assert_true(sky_sim_tick(held->sim, &held->err))) {
            if (looks || debugger->stops % 50 == 0)
                look_around(held);
            sky_debugger_step(held->sim, SKY_STEP_INTO);
        }
        assert_int_equal(sky_sim_hash(held->sim), sky_sim_hash(plain->sim));
    }
    assert_string_equal(sky_buf_str(&held->log).data, sky_buf_str(&plain->log).data);
    assert_string_equal(sky_buf_str(&held->errors).data, sky_buf_str(&plain->errors).data);
    uint64_t stops = debugger->stops;
    world_destroy(plain);
    world_destroy(held);
    return stops;
}

static void a_tick_goes_on_from_every_stage(void **state)
{
    (void)state;
    assert_true(compare_plays(busy_script, true) > 1000);
}

/* The pause holds two of the three scripts' events, and they have several handlers for each of those. */
static void a_tick_goes_on_in_and_after_a_pause(void **state)
{
    (void)state;
    const char *source =
        "on start if self.name == 'B' then self.process.mode = 'always' end end\n"
        "on tick\n emit 'a' with frame\n if self.name == 'B' then pause_game(frame % 6 > 1) end\nend\n"
        "on event 'a' log data end on event 'a' log self end\n"
        "on pause log 'p1' end on pause\n emit 'a'\n wait 1 frame\n log 'p2'\nend on resume log 'r' end";
    assert_true(compare_plays(source, true) > 250);
}

/* With this many names, events are searched for instead of merged. */
static void a_tick_goes_on_among_many_events(void **state)
{
    (void)state;
    sky_buf source = {0};
    for (int i = 0; i < 40; i++)
        sky_buf_printf(&source,
                       "on event 'e%d' log 'e%d' end\non start emit 'e%d' end\non event 'e%d' log 2 end\n", i,
                       i, i, i);
    assert_true(compare_plays(source.data, false) > 500);
    sky_buf_free(&source);
}

static void random_programs_end_the_same(void **state)
{
    (void)state;
    uint64_t stops = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sky_buf source = {0};
        random_program(&source, seed, 0);
        stops += compare_plays(source.data, false);
        sky_buf_free(&source);
    }
    assert_true(stops > (uint64_t)SEEDS * TICKS);
}

/* Destroying a world checks that every value has been released. */
static void a_play_can_be_left_at_any_stop(void **state)
{
    (void)state;
    for (uint64_t stops = 1; stops < 400; stops += 3) {
        world *w = world_with(busy_script);
        sky_debugger *debugger = sky_sim_debugger(w->sim);
        debugger->breaks_on_error = debugger->pause_requested = true;
        while (debugger->stops < stops) {
            if (sky_sim_is_held(w->sim))
                sky_debugger_step(w->sim, SKY_STEP_INTO);
            assert_true(sky_sim_tick(w->sim, &w->err));
        }
        assert_true(sky_sim_is_held(w->sim));
        sky_sim_stop(w->sim);
        assert_false(sky_sim_is_held(w->sim));
        world_destroy(w);
    }
}

static void an_idle_debugger_watches_nothing(void **state)
{
    world *w = *state;
    sky_debugger *debugger = sky_sim_debugger(w->sim);
    assert_null(sky_debugger_watcher(debugger));
    assert_non_null(sky_breakpoint_add(debugger, &(sky_breakpoint){"", "", "", "", 1}, &w->err));
    assert_non_null(sky_debugger_watcher(debugger));
    sky_breakpoint_remove(debugger, 0);
    assert_null(sky_debugger_watcher(debugger));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_goes_on_from_every_stage),
        cmocka_unit_test(a_tick_goes_on_in_and_after_a_pause),
        cmocka_unit_test(a_tick_goes_on_among_many_events),
        cmocka_unit_test(random_programs_end_the_same),
        cmocka_unit_test(a_play_can_be_left_at_any_stop),
        WORLD_TEST(an_idle_debugger_watches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
