/* Talks in a play: time, events, scripts, changes, and the built-in box. */

#include "game.h"
#include "systems/dialogue/talkers.h"

#define STORY(first, options) \
    "title: Start\n---\n<<declare $coins = 5>>\n" first \
    "Cook: <b>Ten</b> signs. #portrait:cook\n<<wait 0.5>>\nCook: Well?\n" options \
    "-> Pay\n    <<set $coins -= dice(1) + 1>>\n    <<till 2>>\n    Paid.\n-> Leave\n    " \
    "Left.\n===\ntitle: Bye\n---\nBye {visited_count(\"Start\")}.\n===\n"

/* The Ear notes all that it hears, and is a wall that fills the camera's view. */
static bench *with_cook(void **state, const char *fields)
{
    bench *b = *state;
    test_write_file(b->folder, "cook.dialogue", STORY("", ""));
    load_game(b, "{'id': 1, 'name': 'Cook'}, {'id': 2, 'name': 'Ear', 'components': {'transform': {'scale': "
                 "[30, 30, 1]}, 'mesh': {'mesh': 'quad', 'color': '#000', 'unlit': true}}}");
    call_tool(b, "entity_update",
              "{'entity': 'Cook', 'components': {'dialogue': {'script': 'cook.dialogue', %s}}}", fields);
    call_tool(
        b, "behavior_set",
        "{'entity': 'Ear', 'name': 'Ear', 'source': 'var heard = ``\\n"
        "on dialogue `start` heard += `start ` end\\non dialogue `end` heard += `end:{data.node} ` end\\n"
        "on dialogue `line` heard += `line ` end\\non dialogue `choice` heard += "
        "`choice{data.choices.length} ` end\\n"
        "on dialogue `till` heard += `till{data.arg + other.dialogue_arg} ` end\\n"
        "on action `fire` heard += `fire ` end\\non action `jump` heard += `jump ` end\\non action `move` "
        "heard += `move ` end\\n"
        "on key `2` heard += `two ` end\\non click heard += `click ` end\\non ui `Bag` heard += `bag ` "
        "end'}");
    step_game(b, 1);
    return b;
}

static void control(bench *b, const char *action)
{
    call_tool(b, "dialogue_control", "{'action': '%s', 'choice': 0}", action);
}

static void assert_state(bench *b, const char *key, const char *expected)
{
    control(b, "state");
    assert_result(b, key, expected);
}

/* Since the last time that this was asked. */
static void assert_heard(bench *b, const char *expected)
{
    step_game(b, 1);
    call_tool(b, "entity_get", "{'entity': 'Ear'}");
    assert_string_equal(sky_json_str(result_at(b, "vars.heard")).data, expected);
    call_tool(b, "entity_update", "{'entity': 'Ear', 'vars': {'heard': ''}}");
}

static void run_script(bench *b, const char *entity, const char *source)
{
    call_tool(b, "behavior_set", "{'entity': '%s', 'name': 'Once', 'source': 'on start\\n%s\\nend'}", entity,
              source);
    step_game(b, 1);
}

static bench *at_the_choice(void **state)
{
    bench *b = with_cook(state, "'typewriter': 0, 'autoStart': true");
    control(b, "advance");
    step_game(b, 30);
    assert_heard(b, "start line line choice2 ");
    return b;
}

static void typing_and_waiting_take_game_time(void **state)
{
    bench *b = with_cook(state, "'typewriter': 20");
    control(b, "start");
    step_game(b, 15);
    sky_sim_pause_game(b->workspace->sim, true);
    step_game(b, 100);
    sky_sim_pause_game(b->workspace->sim, false);
    step_game(b, 14);
    assert_state(b, "typing", "true");
    step_game(b, 1);
    assert_state(b, "typing", "false");

    control(b, "advance");
    sky_sim_set_time_scale(b->workspace->sim, 0.5);
    step_game(b, 59);
    control(b, "advance");
    assert_result(b, "waiting", "true");
    step_game(b, 1);
    assert_state(b, "line", "'Well?'");
    assert_result(b, "choices", "[]");
    control(b, "choose");
    assert_result(b, "line", "'Paid.'");
    refuse(b, "invalid_state", "dialogue_control", "{'action': 'choose', 'choice': 0}");
    control(b, "advance");
    assert_result(b, "running", "false");
    assert_heard(b, "start line line choice2 till4 line end:Start ");
}

static void scripts_work_a_talk_and_share_its_vars(void **state)
{
    bench *b = at_the_choice(state);
    run_script(b, "Ear",
               "dialogue_var(`coins`, 9)\\ndialogue_advance()\\nlog [dialogue_choose(2), "
               "dialogue_choose(-1), dialogue_choose(0), dialogue_var(`coins`), find(`Cook`).coins]");
    assert_says(b, "[false, false, true, 7, 7]");
    run_script(b, "Ear",
               "start_dialogue(find(`Cook`))\\nstart_dialogue(`Bye`)\\nlog find(`Cook`).dialogue.line");
    assert_says(b, "Bye 2.");
    run_script(b, "Ear", "start_dialogue(`Bey`)");
    assert_says(b, "did you mean \"Bye\"");
    run_script(b, "Ear", "start_dialogue(self)");
    assert_says(b, "missing_component");
    run_script(b, "Ear", "while true\\nstart_dialogue(`Bye`)\\nend");
    assert_says(b, "budget_exceeded");
    refuse(b, "compile_error", "behavior_set",
           "{'entity': 'Ear', 'name': 'F', 'source': 'on frame dialogue_var(`a`, 1) end'}");
    control(b, "stop");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    refuse(b, "invalid_state", "dialogue_control", "{'action': 'start'}");
    assert_state(b, "running", "false");
    call_tool(b, "entity_update", "{'entity': 'Cook', 'vars': {'coins': 12}}");
    call_tool(b, "wander_eval", "{'expression': 'dialogue_var(`coins`)'}");
    assert_result(b, "value", "12");
}

static void a_talk_ends_with_its_entity_or_its_flag(void **state)
{
    static const char *const endings[] = {"self.dialogue.running = false", "destroy self"};
    for (size_t i = 0; i < SKY_COUNT(endings); i++) {
        bench *b = at_the_choice(state);
        run_script(b, "Cook", endings[i]);
        step_game(b, 5);
        assert_heard(b, "end:Start ");
    }
}

static void a_fault_is_logged_once_with_its_place(void **state)
{
    bench *b = with_cook(state, "'ui': 'none'");
    call_tool(b, "entity_update",
              "{'entity': 'Cook', 'components': {'dialogue': {'script': '', 'source': 'title: "
              "Start\\n---\\n{1 / $x}\\n==='}}}");
    control(b, "start");
    assert_says(b, "dialogue.source:3: division by zero");
    assert_heard(b, "start end:Start ");
    call_tool(b, "entity_update",
              "{'entity': 'Ear', 'components': {'dialogue': {'script': 'no.dialogue', 'autoStart': true}}}");
    step_game(b, 5);
    assert_int_equal(result_size(b, "messages"), 1);
    assert_result(b, "messages.0.count", "1");
}

static void a_talk_follows_its_file(void **state)
{
    bench *b = at_the_choice(state);
    test_write_file(b->folder, "cook.dialogue", STORY("New.\n", "-> Steal\n"));
    control(b, "choose");
    assert_result(b, "choices", "['Steal','Pay','Leave']");
    test_write_file(b->folder, "cook.dialogue", "<<broken");
    call_tool(b, "dialogue_control", "{'action': 'choose', 'choice': 2}");
    assert_says(b, "cook.dialogue:1");
    assert_result(b, "line", "'Left.'");
    test_write_file(b->folder, "cook.dialogue", "title: Start\n---\nBefore.\nLeft.\nAfter.\n===");
    control(b, "advance");
    assert_result(b, "line", "'After.'");
    test_write_file(b->folder, "cook.dialogue", "title: Other\n---\n===");
    control(b, "advance");
    assert_result(b, "running", "false");
}

static void send(bench *b, const char *input)
{
    call_tool(b, "sim_input", "{%s}", input);
    step_game(b, 2);
}

static void a_rewind_and_a_replay_repeat_a_talk(void **state)
{
    bench *b = with_cook(state, "'typewriter': 30");
    control(b, "start");
    step_game(b, 3);
    send(b, "'press': ['space']");
    control(b, "advance");
    step_game(b, 50);
    send(b, "'press': ['up']");
    const uint64_t hash = sky_sim_hash(b->workspace->sim);
    step_game(b, 1);
    control(b, "choose");
    step_game(b, 10);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 58}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'talk.replay'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'talk.replay'}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
    send(b, "'press': ['enter']");
    assert_state(b, "line", "'Left.'");
}

static uint64_t hash_of_talks(const bench *b)
{
    sky_hasher hasher = {0};
    sky_talkers_hash(sky_talkers_of(b->workspace->sim), &hasher);
    return sky_hash_finish(&hasher);
}

static void a_save_holds_a_talk_wherever_it_stands(void **state)
{
    bench *b = with_cook(state, "'typewriter': 30");
    call_tool(b, "entity_update", "{'entity': 'Cook', 'components': {'persist': {}}}");
    control(b, "start");
    for (int stage = 0; stage < 8; stage++) {
        step_game(b, 17);
        const uint64_t hash = hash_of_talks(b);
        call_tool(b, "save_game", "{'slot': 'a'}");
        call_tool(b, "dialogue_control", "{'action': 'start', 'node': 'Bye'}");
        call_tool(b, "load_game", "{'slot': 'a'}");
        assert_int_equal(hash_of_talks(b), hash);
        control(b, stage == 4 ? "choose" : "advance");
    }
    call_tool(b, "dialogue_control", "{'action': 'start', 'node': 'Bye'}");
    assert_result(b, "line", "'Bye 1.'");
}

static void a_loaded_game_goes_on_as_an_unbroken_one(void **state)
{
    bench *b = with_cook(state, "'typewriter': 30");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "entity_update",
              "{'entity': 'Cook', 'components': {'persist': {}, 'dialogue': {'autoStart': true}}}");
    call_tool(b, "entity_update", "{'entity': 'Ear', 'components': {'persist': {}}}");
    call_tool(b, "behavior_set",
              "{'entity': 'Cook', 'name': 'Hurry', 'source': 'on dialogue `line`\\nwait "
              "0.6\\ndialogue_advance()\\nend\\n'}");
    step_game(b, 50);
    call_tool(b, "save_game", "{'slot': 'a'}");
    step_game(b, 60);
    const uint64_t hash = sky_sim_hash(b->workspace->sim);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    step_game(b, 3);
    call_tool(b, "load_game", "{'slot': 'a'}");
    step_game(b, 60);
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
    assert_state(b, "choices", "['Pay','Leave']");
}

static void a_steady_talk_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip();
#endif
    bench *b = with_cook(state, "'typewriter': 1, 'autoStart': true");
    step_game(b, 3);
    const size_t before = test_allocation_count();
    sky_error err;
    for (int i = 0; i < 20; i++)
        assert_ok(sky_sim_tick(b->workspace->sim, &err), &err);
    assert_int_equal(test_allocation_count(), before);
}

static void a_talk_outlasts_any_lack_of_memory(void **state)
{
    bench *b = with_cook(state, "'typewriter': 0");
    sky_error err;
    bool has_failed = true;
    for (size_t nth = 1; has_failed; nth++) {
        call_tool(b, "sim_input", "{'press': ['1'], 'mouse': {'x': 0.5, 'y': 0.5, 'press': ['left']}}");
        test_fail_allocation(nth);
        attempt(b, "dialogue_control", "{'action': 'start'}");
        sky_sim_tick(b->workspace->sim, &err);
        has_failed = test_allocation_failed();
        step_game(b, 1);
    }
    assert_state(b, "waiting", "true");
}

static void a_test_can_play_a_talk(void **state)
{
    bench *b = with_cook(state, "'typewriter': 0");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "behavior_set",
              "{'entity': 'Cook', 'name': 'T', 'source': 'test `pays`\\nstart_dialogue(self)\\npress "
              "`space`\\nwait 1\\npress `1`\\nwait 0.1\\nexpect self.coins == 3\\nend'}");
    call_tool(b, "wander_test", "{'entity': 'Cook', 'name': 'T'}");
    assert_result(b, "passed", "1");
}

/* The box */

static void the_box_keeps_its_keys_from_the_game(void **state)
{
    bench *b = at_the_choice(state);
    send(b, "'press': ['space', '9']");
    assert_state(b, "line", "'Well?'");
    send(b, "'press': ['down']");
    send(b, "'press': ['down']");
    send(b, "'press': ['down']");
    send(b, "'press': ['enter']");
    assert_state(b, "line", "'Paid.'");
    send(b, "'hold': ['space']");
    send(b, "'hold': ['space']");
    assert_heard(b, "till4 line end:Start ");
    send(b, "'release': ['space']");
    send(b, "'press': ['space', '2']");
    assert_heard(b, "two jump ");
}

static void a_pad_chooses_and_a_pause_or_a_bare_talk_takes_nothing(void **state)
{
    bench *b = at_the_choice(state);
    sky_sim_pause_game(b->workspace->sim, true);
    send(b, "'press': ['1']");
    sky_sim_pause_game(b->workspace->sim, false);
    send(b, "'gamepad': {'buttons': ['dpadUp']}");
    send(b, "'gamepad': {'buttons': ['south']}");
    send(b, "'gamepad': {'buttons': []}");
    assert_state(b, "line", "'Left.'");
    call_tool(b, "entity_update", "{'entity': 'Cook', 'components': {'dialogue': {'ui': 'none'}}}");
    send(b, "'press': ['space']");
    assert_heard(b, "line jump ");
}

static void a_click_picks_or_advances_unless_it_is_on_a_widget(void **state)
{
    bench *b = at_the_choice(state);
    call_tool(b, "ui_create", "{'root': {'type': 'button', 'name': 'Bag', 'size': 200}}");
    send(b, "'mouse': {'x': 0.05, 'y': 0.05, 'press': ['left']}");
    send(b, "'mouse': {'x': 0.5, 'y': 0.3, 'press': ['left']}");
    assert_heard(b, "bag ");
    send(b, "'mouse': {'x': 0.8, 'y': 0.735, 'press': ['left']}");
    assert_state(b, "line", "'Left.'");
    send(b, "'mouse': {'x': 0.5, 'y': 0.3, 'press': ['left']}");
    send(b, "'mouse': {'x': 0.5, 'y': 0.3, 'press': ['left']}");
    assert_heard(b, "line end:Start fire click ");
}

static sky_rect painted(bench *b)
{
    sky_capture picture = take_picture(b);
    const sky_rect box = painted_box(&picture);
    sky_capture_free(&picture);
    return box;
}

static void the_box_types_takes_a_style_and_always_fits(void **state)
{
    bench *b = with_cook(state, "'typewriter': 10");
    test_write_file(b->folder, "bare.uistyle.json",
                    "{\"rules\": {\".dialogue_box\": {\"background\": \"#0000\", \"borderWidth\": 0}}}");
    call_tool(b, "entity_create",
              "{'name': 'Dialogue', 'components': {'ui_canvas': {'styleSheet': 'bare.uistyle.json'}}}");
    sky_buf story = {0};
    sky_buf_puts(&story, "title: Start\n---\n");
    for (int i = 0; i < 200; i++)
        sky_buf_puts(&story, "<u>MMMM</u> ");
    sky_buf_puts(&story, "\n-> a\n-> b\n===");
    test_write_file(b->folder, "cook.dialogue", story.data);
    sky_buf_free(&story);

    control(b, "start");
    assert_int_equal(painted(b).width, 0);
    step_game(b, 12);
    const sky_rect two = painted(b);
    step_game(b, 12);
    assert_near(painted(b).width, 2 * two.width, 2);
    control(b, "advance");
    const sky_rect all = painted(b);
    assert_true(all.y > 0 && all.y + all.height < GAME_HEIGHT && all.height > GAME_HEIGHT / 2);
    assert_int_equal(sky_sim_scene(b->workspace->sim)->count, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(typing_and_waiting_take_game_time),
        GAME_TEST(scripts_work_a_talk_and_share_its_vars),
        GAME_TEST(a_talk_ends_with_its_entity_or_its_flag),
        GAME_TEST(a_fault_is_logged_once_with_its_place),
        GAME_TEST(a_talk_follows_its_file),
        GAME_TEST(a_rewind_and_a_replay_repeat_a_talk),
        GAME_TEST(a_save_holds_a_talk_wherever_it_stands),
        GAME_TEST(a_loaded_game_goes_on_as_an_unbroken_one),
        GAME_TEST(a_steady_talk_allocates_nothing),
        GAME_TEST(a_talk_outlasts_any_lack_of_memory),
        GAME_TEST(a_test_can_play_a_talk),
        GAME_TEST(the_box_keeps_its_keys_from_the_game),
        GAME_TEST(a_pad_chooses_and_a_pause_or_a_bare_talk_takes_nothing),
        GAME_TEST(a_click_picks_or_advances_unless_it_is_on_a_widget),
        GAME_TEST(the_box_types_takes_a_style_and_always_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
