/* Play control, the order of a tick, and input. */
#include "world.h"

static sky_process *process_of(world *w, sky_entity *entity)
{
    sky_process *process = sky_entity_edit_component(world_scene(w), entity, &sky_process_def, &w->err);
    assert_ok(process, &w->err);
    return process;
}

static void send_key(world *w, const char *key, sky_key_action action)
{
    assert_ok(sky_sim_key(w->sim, sky_str_of(key), action, &w->err), &w->err);
}

static void a_play_leaves_the_edited_scene_alone(void **state)
{
    world *w = *state;
    sky_entity *edited = world_add(w, "Cart", "on tick move self by (1, 0) log spawn('cube').id end");
    sky_sim_pause(w->sim);
    assert_int_equal(sky_sim_state(w->sim), SKY_EDITING);
    world_step(w, 2);
    sky_sim_pause(w->sim);
    assert_int_equal(sky_sim_state(w->sim), SKY_PAUSED);
    assert_true(sky_sim_clock(w->sim).time == 2.0 * SKY_TICK_SECONDS);
    assert_true(world_find(w, "Cart")->transform.position.x == 2 && edited->transform.position.x == 0);

    sky_sim_stop(w->sim);
    assert_int_equal(sky_sim_clock(w->sim).frame, 0);
    world_step(w, 1);
    assert_logged(w, "2\n3\n2\n");
}

static void one_script_takes_its_turn_in_order(void **state)
{
    world *w = *state;
    sky_entity *entity = world_add(w, "Panel",
                                   "on tick log 'tick' end on click log 'click' end\n"
                                   "on key 'b' log 'b' end on key 'A' log 'a' end\n"
                                   "on event 'e' log 'event' end state S on enter log 'enter' end end\n"
                                   "on start log 'start' wait 0 log 'wait' end");
    for (int tick = 0; tick < 2; tick++) {
        assert_ok(sky_sim_click(w->sim, entity->id, &w->err), &w->err);
        send_key(w, "B", SKY_KEY_PRESS);
        send_key(w, "a", SKY_KEY_PRESS);
        assert_ok(sky_sim_event(w->sim, sky_str_of("e"), NULL, 0, &w->err), &w->err);
        world_step(w, 1);
    }
    assert_logged(w, "start\nenter\nevent\na\nb\nclick\ntick\nwait\nevent\na\nb\nclick\ntick\n");
}

static void a_script_that_was_left_alone_still_hears_everything(void **state)
{
    world *w = *state;
    sky_id id = world_add(w, "Panel",
                          "on click log 'click' end on key 'a' log 'a' end on event 'e' log 'event' end\n"
                          "on tick if frame == 15 then log state_time > 0.24 end end")
                    ->id;
    world_step(w, 3);
    assert_ok(sky_sim_click(w->sim, id, &w->err), &w->err);
    world_step(w, 3);
    send_key(w, "a", SKY_KEY_PRESS);
    world_step(w, 3);
    assert_ok(sky_sim_event(w->sim, sky_str_of("e"), NULL, id, &w->err), &w->err);
    world_step(w, 3);
    assert_ok(sky_sim_event(w->sim, sky_str_of("e"), NULL, 0, &w->err), &w->err);
    world_step(w, 4);
    assert_logged(w, "click\na\nevent\nevent\ntrue\n");
}

static void a_switch_acts_within_a_quiet_tick(void **state)
{
    world *w = *state;
    world_add(w, "Switch", "on tick find('Lamp').enabled = frame != 3 end");
    world_add(w, "Lamp", "on tick log frame end");
    world_step(w, 6);
    assert_logged(w, "0\n1\n2\n4\n5\n");
}

static void priority_comes_before_scene_order(void **state)
{
    world *w = *state;
    const char *source = "on tick log self if self.name == 'D' self.process.priority = 9 end end";
    process_of(w, world_add(w, "A", source))->priority = 1;
    world_add(w, "B", source);
    world_add(w, "C", source);
    process_of(w, world_add(w, "D", source))->priority = -1;
    world_step(w, 2);
    assert_logged(w, "D\nB\nC\nA\nB\nC\nA\nD\n");
}

static void the_nearest_process_mode_decides(void **state)
{
    world *w = *state;
    const char *source = "on start log self end";
    sky_entity *off = world_add(w, "Off", source), *heir = world_add(w, "Heir", source),
               *rebel = world_add(w, "Rebel", source);
    process_of(w, off)->mode = SKY_PROCESS_DISABLED;
    process_of(w, rebel)->mode = SKY_PROCESS_ALWAYS;
    process_of(w, world_add(w, "Menu", source))->mode = SKY_PROCESS_WHEN_PAUSED;
    assert_true(sky_entity_set_parent(w->scene, heir, off, &w->err) &&
                sky_entity_set_parent(w->scene, rebel, off, &w->err));
    world_step(w, 1);
    assert_logged(w, "Rebel\n");
    process_of(w, world_find(w, "Off"))->mode = SKY_PROCESS_PAUSABLE;
    world_step(w, 1);
    assert_logged(w, "Off\nHeir\n");
}

static void an_entity_is_active_or_not_when_its_turn_comes(void **state)
{
    world *w = *state;
    world_add(w, "Switch", "on tick find('Lamp').enabled = frame != 1 emit 'e' with frame end");
    world_add(w, "Lamp", "on event 'e' log 'sent in ' + data end on tick log frame end");
    world_step(w, 3);
    assert_logged(w, "0\nsent in 1\n2\n");
}

static void keys_are_held_and_pressed_apart(void **state)
{
    world *w = *state;
    world_add(w, "Pad", "on tick log \"{key('Q')} {key_pressed('q')}\" end");
    const sky_key_action actions[] = {SKY_KEY_PRESS, SKY_KEY_HOLD, SKY_KEY_RELEASE, SKY_KEY_DOWN,
                                      SKY_KEY_DOWN};
    for (size_t i = 0; i < SKY_COUNT(actions); i++) {
        send_key(w, "q", actions[i]);
        world_step(w, 1);
    }
    sky_sim_stop(w->sim);
    world_step(w, 1);
    assert_logged(w, "false true\ntrue false\nfalse false\ntrue true\ntrue false\nfalse false\n");
}

static void queued_input_can_be_taken_back(void **state)
{
    world *w = *state;
    world_add(w, "Pad", "on key 'a' log 'a' end on key 'b' log 'b' end");
    send_key(w, "a", SKY_KEY_PRESS);
    size_t mark = sky_sim_input_mark(w->sim);
    send_key(w, "b", SKY_KEY_PRESS);
    sky_sim_input_rewind(w->sim, mark);
    assert_false(sky_sim_key(w->sim, sky_str_of(""), SKY_KEY_PRESS, &w->err));
    world_step(w, 2);
    assert_logged(w, "a\n");
}

/* Past 32 names, delivery stops merging chains and searches instead. */
static void events_arrive_in_the_order_of_sending(void **state)
{
    world *w = *state;
    for (int names = 3; names <= 40; names += 37) {
        sky_buf sender = {0}, listener = {0}, expected = {0};
        sky_buf_puts(&sender, "on start\n");
        for (int i = 0; i < names; i++)
            sky_buf_printf(&listener, "on event 'e%d' log data end\n", i);
        for (int i = 0; i < 2 * names; i++) {
            sky_buf_printf(&sender, "emit 'e%d' with %d emit 'e0' with 'not yours' to self\n", i * 7 % names,
                           i);
            sky_buf_printf(&sender, "emit 'e1' with 'yours' to find('Ear%d') emit 'unheard'\n", names);
            sky_buf_printf(&expected, "%d\nyours\n", i);
        }
        sky_buf_puts(&sender, "wait 0 destroy find('Ear3') end");
        world_add(w, names == 3 ? "Ear3" : "Ear40", listener.data);
        world_add(w, "Mouth", sender.data);
        world_step(w, 2);
        assert_logged(w, expected.data);
        sky_buf_free(&sender);
        sky_buf_free(&listener);
        sky_buf_free(&expected);
    }
}

static void a_source_that_does_not_compile_is_reported_once(void **state)
{
    world *w = *state;
    world_add(w, "Broken", "on tick\nlog nope log neither end");
    world_add(w, "Sound", "on tick log frame end");
    world_step(w, 2);
    assert_string_equal(w->errors.data, "2 unknown_name\n");
    assert_string_equal(w->log.data, "0\n1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_play_leaves_the_edited_scene_alone),
        WORLD_TEST(one_script_takes_its_turn_in_order),
        WORLD_TEST(a_script_that_was_left_alone_still_hears_everything),
        WORLD_TEST(a_switch_acts_within_a_quiet_tick),
        WORLD_TEST(priority_comes_before_scene_order),
        WORLD_TEST(the_nearest_process_mode_decides),
        WORLD_TEST(an_entity_is_active_or_not_when_its_turn_comes),
        WORLD_TEST(keys_are_held_and_pressed_apart),
        WORLD_TEST(queued_input_can_be_taken_back),
        WORLD_TEST(events_arrive_in_the_order_of_sending),
        WORLD_TEST(a_source_that_does_not_compile_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
