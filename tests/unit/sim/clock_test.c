/* The game's pause and speed, and the process rules. */
#include "world.h"

#include "sim/backlog.h"
#include "sim/process.h"
#include "value/convert.h"

static sky_entity *with_process(world *w, sky_entity *entity, sky_process settings)
{
    sky_process *process = sky_entity_edit_component(world_scene(w), entity, &sky_process_def, &w->err);
    assert_ok(process, &w->err);
    *process = settings;
    return entity;
}

static sky_entity *as_canvas(world *w, sky_entity *entity)
{
    assert_ok(sky_entity_edit_component(world_scene(w), entity, &sky_ui_canvas_def, &w->err), &w->err);
    return entity;
}

static void step_paused(world *w, bool paused, int ticks)
{
    world_step(w, 0);
    sky_sim_pause_game(w->sim, paused);
    world_step(w, ticks);
}

static void send(world *w, const char *name)
{
    assert_ok(sky_sim_event(w->sim, sky_str_of(name), NULL, 0, &w->err), &w->err);
}

static void each_mode_runs_in_its_own_ticks(void **state)
{
    static const char *const names[] = {"inherit", "pausable", "when_paused", "always", "disabled"};
    world *w = *state;
    for (int32_t mode = 0; mode < (int32_t)SKY_COUNT(names); mode++)
        with_process(w, world_add(w, names[mode], "on tick log self end"), (sky_process){mode});
    world_step(w, 1);
    assert_logged(w, "inherit\npausable\nalways\n");
    step_paused(w, true, 1);
    assert_logged(w, "when_paused\nalways\n");
    assert_true(sky_sim_clock(w->sim).time == SKY_TICK_SECONDS);
    assert_true(sky_sim_clock(w->sim).unscaled_time == 2.0 * SKY_TICK_SECONDS);
}

static void each_setting_comes_from_the_nearest_entity_that_makes_it(void **state)
{
    world *w = *state;
    sky_entity *line[] = {
        with_process(w, world_add(w, "Root", NULL),
                     (sky_process){SKY_PROCESS_DISABLED, 7, SKY_CLOCK_GAME, SKY_INTERPOLATION_OFF}),
        as_canvas(w, world_add(w, "Canvas", NULL)),
        world_add(w, "Panel", NULL),
        with_process(w, as_canvas(w, world_add(w, "Hud", NULL)),
                     (sky_process){SKY_PROCESS_PAUSABLE, .clock = SKY_CLOCK_GAME}),
    };
    for (size_t i = 1; i < SKY_COUNT(line); i++)
        assert_ok(sky_entity_set_parent(w->scene, line[i], line[i - 1], &w->err), &w->err);
    sky_process_rules panel = sky_process_rules_of(line[2]), hud = sky_process_rules_of(line[3]);
    assert_true(panel.mode == SKY_PROCESS_ALWAYS && panel.decided_by == line[1] && panel.is_canvas_default);
    assert_true(panel.on_real_clock && !panel.is_interpolated && panel.priority == 0);
    assert_true(hud.mode == SKY_PROCESS_PAUSABLE && hud.decided_by == line[3] && !hud.is_canvas_default);
    assert_true(sky_process_scale(&panel, (sky_pace){true, 3}) == 1 &&
                sky_process_scale(&hud, (sky_pace){false, 3}) == 3);
    assert_true(sky_process_scale(&hud, (sky_pace){true, 3}) == 0);
}

static void a_canvas_that_comes_or_goes_counts_from_the_next_tick(void **state)
{
    world *w = *state;
    world_add(w, "Sign", "on tick log frame end");
    step_paused(w, true, 1);
    as_canvas(w, world_find(w, "Sign"));
    world_step(w, 1);
    assert_ok(sky_entity_remove_component(world_scene(w), world_find(w, "Sign"), &sky_ui_canvas_def, &w->err),
              &w->err);
    world_step(w, 1);
    assert_logged(w, "1\n");
}

static void a_script_that_starts_in_slow_motion_has_its_dt_at_once(void **state)
{
    world *w = *state;
    world_step(w, 0);
    sky_sim_set_time_scale(w->sim, 0.5);
    world_step(w, 2);
    world_add(w, "Late", "on start log dt / unscaled_dt() end");
    as_canvas(w, world_add(w, "Hud", "on start log dt / unscaled_dt() end"));
    world_step(w, 1);
    assert_logged(w, "0.5\n1\n");
}

static void a_pause_in_which_nothing_runs_leaves_no_mark_on_the_game(void **state)
{
    (void)state;
    const char *source = "on start while true wait random(0.01, 0.1) emit 'e' with time end end\n"
                         "on event 'e' log [data, time, random()] end on tick every 0.07 log dt end end";
    world *plain = world_create(), *paused = world_create();
    world_add(plain, "A", source);
    world_add(paused, "A", source);
    world_step(plain, 100);
    for (int i = 0; i < 100; i++) {
        step_paused(paused, false, 1);
        step_paused(paused, true, i % 3);
    }
    assert_true(plain->log.size > 200);
    assert_logged(paused, plain->log.data);
    world_destroy(plain);
    world_destroy(paused);
}

static const char reader[] = "on event 'a' log 'a' end on event 'b' log 'b' end on resume log 'resume' end";

static void only_the_game_s_pause_holds_events(void **state)
{
    world *w = *state;
    world_add(w, "Reader", reader);
    world_step(w, 1);
    with_process(w, world_find(w, "Reader"), (sky_process){SKY_PROCESS_DISABLED});
    send(w, "a");
    world_step(w, 1);
    send(w, "b");
    step_paused(w, true, 1);
    step_paused(w, false, 2);
    assert_logged(w, "resume\n");
    with_process(w, world_find(w, "Reader"), (sky_process){SKY_PROCESS_INHERIT});
    world_step(w, 2);
    assert_logged(w, "b\n");
}

static void an_entity_that_is_switched_off_loses_what_it_held(void **state)
{
    world *w = *state;
    world_add(w, "Reader", reader);
    world_step(w, 1);
    for (int enabled = 0; enabled < 2; enabled++) {
        send(w, enabled ? "b" : "a");
        step_paused(w, true, 1);
        assert_ok(sky_entity_set_enabled(world_scene(w), world_find(w, "Reader"), false, &w->err), &w->err);
        world_step(w, !enabled);
        assert_ok(sky_entity_set_enabled(world_scene(w), world_find(w, "Reader"), true, &w->err), &w->err);
    }
    step_paused(w, false, 1);
    assert_logged(w, "b\nresume\n");
}

static void a_full_backlog_warns_once_in_each_pause(void **state)
{
    world *w = *state;
    world_add(w, "Reader",
              "var got = [] on event 'mail' got.push(data) end\n"
              "on resume log [got.length, got.first(), got.last()] got.clear() end");
    with_process(
        w,
        world_add(w, "Writer", "var n = 0 on tick repeat 100 times n += 1 emit 'mail' with 'n' + n end end"),
        (sky_process){SKY_PROCESS_WHEN_PAUSED});
    world_step(w, 1);
    for (int round = 0; round < 2; round++) {
        step_paused(w, true, 3);
        assert_logged(w, "");
        world_step(w, 3);
        assert_contains(w->log.data, "at most 256 events");
        assert_ptr_equal(strchr(w->log.data, '\n'), w->log.data + w->log.size - 1);
        sky_buf_clear(&w->log);
        step_paused(w, false, 1);
        assert_logged(w, round == 0 ? "[356, \"n245\", \"n600\"]\n" : "[356, \"n845\", \"n1200\"]\n");
    }
    step_paused(w, true, 5); /* and is released with the play */
}

static uint64_t hash_of(const sky_backlog *backlog)
{
    sky_hasher hasher = {0};
    sky_backlog_hash(backlog, &hasher);
    return sky_hash_finish(&hasher);
}

static void a_copy_of_a_backlog_goes_on_as_the_original(void **state)
{
    world *w = *state;
    sky_string *name = sky_string_intern(&w->heap, sky_str_of("mail"));
    sky_backlog *original = NULL, *copy = NULL;
    for (int i = 0; i < 700; i++) {
        if (i % 150 == 0) {
            sky_backlog_free(copy, &w->heap);
            assert_true(sky_backlog_copy(&copy, original));
        }
        uint64_t before = hash_of(original);
        const sky_occurrence event = {SKY_ON_EVENT, name, sky_none(), sky_number(i)};
        assert_true(sky_backlog_add(&original, &w->heap, &event) && sky_backlog_add(&copy, &w->heap, &event));
        assert_int_not_equal(hash_of(original), before);
        assert_int_equal(hash_of(copy), hash_of(original));
    }
    assert_true(sky_backlog_at(copy, 0)->payload.number == 700 - SKY_MAX_BACKLOG);
    sky_backlog_free(original, &w->heap);
    sky_backlog_free(copy, &w->heap);
    sky_string_release(&w->heap, name);
}

static void every_request_is_state_until_the_play_stops(void **state)
{
    static const char *const requests[] = {
        "", "pause_game()", "time_scale(2)", "hit_stop(1)", "hit_stop(2)", "hit_stop(1, 0.5)"};
    world *w = *state;
    sky_buf source = {0};
    sky_buf_puts(&source, "on start let choice = self.choice self.choice = 0\n");
    for (size_t i = 0; i < SKY_COUNT(requests); i++)
        sky_buf_printf(&source, "if choice == %zu then %s end\n", i, requests[i]);
    sky_buf_puts(&source, "end");
    sky_entity *asker = world_add(w, "Asker", source.data);
    sky_buf_free(&source);

    uint64_t hashes[SKY_COUNT(requests)];
    for (size_t i = 0; i < SKY_COUNT(requests); i++) {
        world_set_var(w, asker, "choice", (char[]){(char)('0' + i), '\0'});
        world_step(w, 1);
        hashes[i] = sky_sim_hash(w->sim);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
        sky_sim_stop(w->sim);
        sky_clock clock = sky_sim_clock(w->sim);
        assert_true(!clock.requested.paused && clock.requested.scale == 1 && clock.hit_stop_left == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_mode_runs_in_its_own_ticks),
        WORLD_TEST(each_setting_comes_from_the_nearest_entity_that_makes_it),
        WORLD_TEST(a_canvas_that_comes_or_goes_counts_from_the_next_tick),
        WORLD_TEST(a_script_that_starts_in_slow_motion_has_its_dt_at_once),
        cmocka_unit_test(a_pause_in_which_nothing_runs_leaves_no_mark_on_the_game),
        WORLD_TEST(only_the_game_s_pause_holds_events),
        WORLD_TEST(an_entity_that_is_switched_off_loses_what_it_held),
        WORLD_TEST(a_full_backlog_warns_once_in_each_pause),
        WORLD_TEST(a_copy_of_a_backlog_goes_on_as_the_original),
        WORLD_TEST(every_request_is_state_until_the_play_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
