/* The mouse, keys and pads on canvases, and what is left of them for the game. */
#include <stdio.h>

#include "base/random.h"
#include "sim/input/input.h"
#include "systems/ui/ui.h"
#include "ui_bench.h"

/* Rows of 200 by 50 from the top left. */
static const char form[] =
    "{'name': 'Form', 'layout': 'column', 'align': 'stretch', 'size': [200, 400], 'children': ["
    "{'type': 'button', 'name': 'Go', 'event': 'extra', 'size': 50, 'children': [{'background': '#fff'}]},"
    "{'type': 'toggle', 'name': 'Flag', 'size': 50},"
    "{'type': 'slider', 'name': 'Level', 'size': 50, 'maxValue': 10, 'knobSize': 0},"
    "{'type': 'input', 'name': 'Name', 'size': 50},"
    "{'type': 'button', 'name': 'Off', 'size': 50, 'interactable': false},"
    "{'type': 'scroll', 'name': 'List', 'size': 100, 'children': [{'type': 'button', 'name': 'One', 'size': "
    "100},"
    " {'type': 'button', 'name': 'Two', 'size': 100}, {'type': 'button', 'name': 'Three', 'size': 100}]}]}";

/* The canvas notes all that it hears, and a wall fills the camera's view behind it. */
static bench *with_form(void **state)
{
    bench *b = with_ui(state, form);
    call_tool(b, "entity_create", "{'name': 'Wall', 'mesh': 'quad', 'scale': [30, 30, 1]}");
    call_tool(b, "behavior_set",
              "{'entity': 'Wall', 'name': 'Hit', 'source': 'on click find(`UI`).heard += `wall ` end'}");
    call_tool(b, "behavior_set",
              "{'entity': 'Go', 'name': 'Hit', 'source': 'on click find(`UI`).heard += `click ` end'}");
    call_tool(b, "behavior_set",
              "{'entity': 'UI', 'name': 'Ear', 'source': 'var heard = ``\\n"
              "on ui `Go` heard += `go ` end\\non event `extra` heard += other.name + ` ` end\\n"
              "on ui `Off` heard += `off ` end\\non ui `Flag` heard += `flag{data.value} ` end\\n"
              "on ui `Level` heard += `level{round(data.value * 10)} ` end\\non ui `Name` heard += data.text "
              "+ ` ` end\\n"
              "on action `fire` heard += `fire ` end\\non action `jump` heard += `jump ` end\\n"
              "on action `move` heard += `move ` end\\non action `pause` heard += `pause ` end\\n"
              "on tick heard += typed_text() end'}");
    step_game(b, 1);
    assert_int_equal(result_size(b, "messages"), 0);
    return b;
}

/* Since the last time that this was asked. */
static void assert_heard(bench *b, const char *expected)
{
    char quoted[128];
    snprintf(quoted, sizeof quoted, "'%s'", expected);
    call_tool(b, "entity_get", "{'entity': 'UI'}");
    assert_result(b, "vars.heard", quoted);
    call_tool(b, "entity_update", "{'entity': 'UI', 'vars': {'heard': ''}}");
}

/* And lets a tick pass after its own, so that the next tap is another. */
static void send(bench *b, const char *input)
{
    call_tool(b, "sim_input", "{%s}", input);
    step_game(b, 2);
}

static void mouse(bench *b, int x, int y, const char *more)
{
    call_tool(b, "sim_input", "{'mouse': {'x': %de-3, 'y': %de-3, %s}}", x, y, more);
    step_game(b, 2);
}

#define CLICK "'press': ['left']"
#define HOLD "'hold': ['left']"
#define RELEASE "'release': ['left']"
#define MOVE "'dx': 0"

/* In a viewport where a thousandth is a pixel. */
static bench *with_mouse(void **state)
{
    bench *b = with_form(state);
    send(b, "'viewport': [1000, 1000]");
    return b;
}

static void assert_focus(bench *b, const char *expected)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1, 'watch': ['ui_focused() == find(`%s`)']}",
              expected);
    assert_true(sky_json_first(result_at(b, "watch"))->boolean);
}

static void a_click_goes_to_the_widget_or_to_the_world(void **state)
{
    bench *b = with_mouse(state);
    mouse(b, 100, 25, CLICK);
    assert_heard(b, "go Go click ");
    mouse(b, 100, 75, HOLD);
    assert_heard(b, "");
    mouse(b, 101, 75, RELEASE);
    assert_heard(b, "flag1 ");
    mouse(b, 100, 25, HOLD);
    mouse(b, 100, 75, RELEASE);
    mouse(b, 100, 225, CLICK);
    assert_heard(b, "");
    mouse(b, 100, 375, CLICK); /* the bare panel, with Two scrolled out of sight there */
    assert_heard(b, "fire wall ");
    send(b, "'press': ['space']");
    assert_heard(b, "jump ");
}

static void a_click_is_where_the_mouse_was_at_the_time(void **state)
{
    bench *b = with_mouse(state);
    sky_sim *sim = b->workspace->sim;
    sky_error err;
    assert_ok(sky_input_report(sim, (sky_input_item){SKY_INPUT_MOUSE, .levels = {{0.1f, 0.075f}, 3}}, &err),
              &err);
    call_tool(b, "sim_input", "{'mouse': {" CLICK "}}");
    assert_ok(sky_input_report(sim, (sky_input_item){SKY_INPUT_MOUSE, .levels = {{0.9f, 0.9f}, 3}}, &err),
              &err);
    step_game(b, 1);
    assert_heard(b, "flag1 ");
}

static void sliders_and_bars_are_dragged_and_the_wheel_scrolls(void **state)
{
    bench *b = with_mouse(state);
    mouse(b, 50, 125, HOLD);
    mouse(b, 150, 700, MOVE);
    mouse(b, 900, 700, RELEASE);
    mouse(b, 10, 125, MOVE);
    assert_heard(b, "level25 level75 level100 ");

    mouse(b, 50, 300, "'scroll': -1");
    assert_near(element(b, "List")->scroll, 60, 0);
    mouse(b, 50, 300, "'scroll': 5");
    assert_near(element(b, "List")->scroll, 0, 0);
    mouse(b, 192, 260, HOLD);
    mouse(b, 500, 290, RELEASE);
    assert_near(element(b, "List")->scroll, 100, 0.1);
    assert_heard(b, "");
}

static void typing_edits_the_input_and_is_kept_from_the_game(void **state)
{
    bench *b = with_mouse(state);
    mouse(b, 100, 175, CLICK);
    assert_true(sky_ui_is_typing(b->workspace->sim));
    send(b, "'text': 'Zoe\\u0308 w\\n', 'press': ['w', 'space']");
    send(b, "'press': ['backspace', 'left', 'backspace', 'home', 'delete', 'right'], 'text': 'k'");
    send(b, "'press': ['end'], 'text': '!'");
    send(b, "'press': ['Return']");
    assert_heard(b, "ok ! ");
    mouse(b, 5, 175, CLICK);
    send(b, "'text': '>'");
    assert_string_equal(sky_string_text(element(b, "Name")->text), ">ok !");

    send(b, "'press': ['escape']");
    assert_false(sky_ui_is_typing(b->workspace->sim));
    send(b, "'press': ['escape'], 'text': 'x'");
    assert_heard(b, "pause x");
}

static void keys_are_the_games_until_a_widget_has_the_focus(void **state)
{
    bench *b = with_form(state);
    send(b, "'press': ['down', 'space']");
    assert_heard(b, "jump move ");
    send(b, "'press': ['tab', 'enter', 'down', 'space', 'down', 'right', 'right', 'left']");
    assert_heard(b, "go Go flag1 level5 level10 level5 click ");
    send(b, "'press': ['tab', 'tab', 'down', 'down']");
    assert_focus(b, "Three");
    assert_near(element(b, "List")->scroll, 200, 0);
    send(b, "'press': ['down']");
    assert_focus(b, "Go");
    send(b, "'hold': ['shift']");
    send(b, "'press': ['tab', 'tab']");
    assert_focus(b, "Two");

    set_fields(b, "List", "ui", "'visible': false");
    send(b, "'press': ['space']");
    assert_heard(b, "jump ");
}

static void a_key_that_repeats_activates_once_and_stays_taken(void **state)
{
    bench *b = with_form(state);
    send(b, "'press': ['tab', 'tab'], 'hold': ['space']");
    set_fields(b, "Form", "ui", "'visible': false");
    send(b, "'hold': ['space']");
    assert_heard(b, "flag1 ");
    send(b, "'release': ['space']");
    send(b, "'hold': ['space']");
    assert_heard(b, "jump ");
}

static void a_pad_enters_a_menu_that_covers_the_screen(void **state)
{
    bench *b = with_form(state);
    send(b, "'gamepad': {'buttons': ['dpadDown', 'south']}");
    send(b, "'gamepad': {'buttons': []}");
    assert_heard(b, "jump ");
    call_tool(b, "ui_create", "{'template': 'pause_menu'}");
    send(b, "'gamepad': {'buttons': ['dpadUp']}");
    assert_focus(b, "Quit");
    send(b, "'gamepad': {'buttons': ['dpadDown']}");
    assert_focus(b, "Resume");

    call_tool(b, "entity_delete", "{'entity': 'PausePanel'}");
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    send(b, "'gamepad': {'buttons': ['dpadRight']}");
    send(b, "'gamepad': {'buttons': [], 'leftStick': [0, -1]}");
    send(b, "'gamepad': {'buttons': ['south'], 'leftStick': [0, 0]}");
    send(b, "'gamepad': {'buttons': ['south', 'start']}");
    assert_heard(b, "move flag1 pause ");
    assert_focus(b, "Nobody");
}

static void a_canvas_that_does_not_run_takes_no_input(void **state)
{
    bench *b = with_mouse(state);
    set_fields(b, "UI", "process", "'mode': 'pausable'");
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    mouse(b, 100, 75, CLICK);
    send(b, "'press': ['tab', 'tab', 'enter'], 'click': 'Flag'");
    refuse(b, "not_interactable", "ui_interact", "{'element': 'Flag'}");
    assert_false(sky_ui_is_on(element(b, "Flag")));
}

static void the_camera_finds_world_canvases_and_sprites(void **state)
{
    bench *b = with_mouse(state);
    set_fields(b, "UI", "ui_canvas", "'mode': 'world', 'referenceResolution': [200, 400]");
    assert_rect(b, "Flag", "[400,350,200,50]");
    mouse(b, 500, 375, CLICK);
    assert_heard(b, "flag1 ");
    call_tool(b, "transform", "{'entity': 'Wall', 'position': [0, 0, 1]}");
    mouse(b, 500, 375, CLICK);
    assert_heard(b, "fire wall ");

    call_tool(b, "entity_create", "{'name': 'Owner', 'position': [3, 3, 2]}");
    call_tool(b, "entity_create",
              "{'name': 'Coin', 'parent': 'Owner', 'components': {'sprite': {'size': 1}}}");
    call_tool(b, "behavior_set",
              "{'entity': 'Owner', 'name': 'Hit', 'source': 'on click find(`UI`).heard += `coin ` end'}");
    call_tool(b, "entity_create",
              "{'name': 'Under', 'parent': 'Go', 'position': [3, 3, 3], 'components': {'sprite': {'size': 1, "
              "'order': -1}}}");
    mouse(b, 840, 160, CLICK);
    mouse(b, 860, 160, CLICK);
    assert_heard(b, "fire coin fire wall ");
}

static void the_tool_works_each_widget(void **state)
{
    bench *b = with_form(state);
    call_tool(b, "ui_interact", "{'at': [10, 10]}");
    assert_result(b, "events", "['ui:Go','extra']");
    call_tool(b, "ui_interact", "{'at': [100, 125]}");
    assert_result(b, "value", "5");
    call_tool(b, "ui_interact", "{'element': 'Level', 'action': 'set_value', 'value': 1e30}");
    assert_says(b, "clamped");
    call_tool(b, "ui_interact", "{'element': 'Name', 'action': 'type', 'text': 'a'}");
    call_tool(b, "ui_interact", "{'element': 'Name', 'action': 'type', 'text': 'b', 'append': true}");
    call_tool(b, "ui_interact", "{'element': 'Two', 'action': 'scroll', 'value': 999}");
    assert_result(b, "value", "200");
    call_tool(b, "ui_interact", "{'element': 'One', 'action': 'focus'}");
    refuse(b, "not_interactable", "ui_interact", "{'at': [100, 225]}");
    refuse(b, "invalid_arguments", "ui_interact", "{'element': 'Go', 'action': 'type', 'text': 'a'}");
    refuse(b, "invalid_arguments", "ui_interact", "{'element': 'Level', 'action': 'set_value'}");
    refuse(b, "invalid_arguments", "ui_interact", "{'at': [1]}");
    assert_heard(b, "");
    assert_focus(b, "One");
    assert_heard(b, "go Go level100 level100 ab ab click ");

    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "ui_interact", "{'element': 'Go'}");
    assert_result(b, "playing", "false");
    step_game(b, 2);
    assert_heard(b, "");
}

static void a_test_block_clicks_and_presses(void **state)
{
    bench *b = with_ui(state, form);
    call_tool(
        b, "behavior_set",
        "{'entity': 'UI', 'name': 'Count', 'source': 'var n = 0\\non ui `Flag` n += 1 end\\n"
        "on ui `Off` n += 100 end\\ntest `works`\\nclick find(`Flag`)\\nclick find(`Off`)\\nwait 1 frames\\n"
        "expect find(`Flag`).ui.value == 1\\nui_focus(find(`Flag`))\\npress `enter`\\nwait 1 frames\\n"
        "expect n == 2\\nend'}");
    call_tool(b, "wander_test", "{'entity': 'UI', 'name': 'Count', 'mode': 'scene'}");
    assert_result(b, "passed", "1");

    call_tool(b, "behavior_set",
              "{'entity': 'Go', 'name': 'Alone', 'source': 'var n = 0\\non click n += 1 end\\n"
              "test `has no canvas`\\nclick self\\nwait 1 frames\\nexpect n == 1\\nend'}");
    call_tool(b, "wander_test", "{'entity': 'Go', 'name': 'Alone', 'mode': 'entity'}");
    assert_result(b, "passed", "1");
}

static void play_at_random(bench *b, sky_random *dice)
{
    static const char *const buttons[] = {CLICK, HOLD, RELEASE, MOVE, "'scroll': -1"};
    static const char *const others[] = {"'press': ['tab']",
                                         "'press': ['down']",
                                         "'hold': ['enter']",
                                         "'release': ['enter']",
                                         "'text': 'ab'",
                                         "'press': ['backspace']",
                                         "'gamepad': {'buttons': ['south']}",
                                         "'gamepad': {'buttons': []}"};
    const uint32_t roll = sky_random_next(dice);
    if (roll % 8 == 0)
        call_tool(b, "ui_interact", "{'element': '%s'}", roll & 8 ? "Flag" : "Name");
    if (roll & 16)
        send(b, others[(roll >> 8) % SKY_COUNT(others)]);
    else
        mouse(b, (int)(roll >> 8) % 220, (int)(roll >> 16) % 400, buttons[(roll >> 24) % SKY_COUNT(buttons)]);
}

static void all_of_it_rewinds_and_replays(void **state)
{
    enum { ROUNDS = 150, FIRST_FRAME = 3 };
    bench *b = with_mouse(state);
    test_write_file(b->folder, "wide.uistyle.json", "{\"rules\": {\"slider\": {\"padding\": 10}}}");
    set_fields(b, "UI", "ui_canvas", "'styleSheet': 'wide.uistyle.json'");
    sky_random dice = {7};
    uint64_t hashes[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        if (round == ROUNDS / 2)
            test_write_file(b->folder, "wide.uistyle.json", "{\"rules\": {\"slider\": {\"padding\": 40}}}");
        play_at_random(b, &dice);
        hashes[round] = sky_sim_hash(b->workspace->sim);
    }
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'form.replay'}");
    for (int round = ROUNDS - 2; round >= 0; round -= 13) {
        call_tool(b, "sim_control", "{'action': 'rewind', 'frame': %d}", FIRST_FRAME + 2 * (round + 1));
        assert_int_equal(sky_sim_hash(b->workspace->sim), hashes[round]);
    }
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'form.replay'}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), hashes[ROUNDS - 1]);
}

static void a_tick_without_input_lays_nothing_out(void **state)
{
#ifdef SKY_SANITIZE
    skip(); /* the heap keeps no spare blocks */
#endif
    bench *b = with_mouse(state);
    mouse(b, 100, 175, CLICK);
    const size_t before = test_allocation_count();
    sky_error err;
    assert_ok(sky_sim_tick(b->workspace->sim, &err), &err);
    assert_int_equal(test_allocation_count(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_click_goes_to_the_widget_or_to_the_world),
        GAME_TEST(a_click_is_where_the_mouse_was_at_the_time),
        GAME_TEST(sliders_and_bars_are_dragged_and_the_wheel_scrolls),
        GAME_TEST(typing_edits_the_input_and_is_kept_from_the_game),
        GAME_TEST(keys_are_the_games_until_a_widget_has_the_focus),
        GAME_TEST(a_key_that_repeats_activates_once_and_stays_taken),
        GAME_TEST(a_pad_enters_a_menu_that_covers_the_screen),
        GAME_TEST(a_canvas_that_does_not_run_takes_no_input),
        GAME_TEST(the_camera_finds_world_canvases_and_sprites),
        GAME_TEST(the_tool_works_each_widget),
        GAME_TEST(a_test_block_clicks_and_presses),
        GAME_TEST(all_of_it_rewinds_and_replays),
        GAME_TEST(a_tick_without_input_lays_nothing_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
