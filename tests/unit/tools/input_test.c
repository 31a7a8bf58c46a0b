/* Actions as a tool's client meets them: input.json, input_map and sim_input. */
#include "bench.h"

#define WATCH_JUMP \
    "on action `jump` log `down {frame}` end on tick if released(`jump`) then log `up {frame}` end end"

static void step(bench *b, int ticks)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': %d}", ticks);
}

/* Steps, and checks the texts of the messages. */
static void hear(bench *b, int ticks, const char *expected)
{
    step(b, ticks);
    sky_buf heard = {0};
    SKY_JSON_EACH(message, result_at(b, "messages"))
        sky_buf_printf(&heard, "%s;", sky_json_get(message, "text")->string);
    assert_string_equal(sky_buf_str(&heard).data, expected);
    sky_buf_free(&heard);
}

static void send(bench *b, const char *input)
{
    call_tool(b, "sim_input", "{%s}", input);
}

/* Bindings */

typedef struct reading {
    const char *type, *bindings, *input;
    float x, y;
} reading;

static const reading readings[] = {
    {"button", "'KEY:Q'", "'hold': ['q']", 1},
    {"button", "'key:é'", "'press': ['é']", 1},
    {"button", "'key::'", "'press': [':']", 1},
    {"button", "'key:esc'", "'hold': ['escape']", 1},
    {"button", "'key:shift'", "'hold': ['RShift']", 1},
    {"button", "'key:q'", "'hold': ['q'], 'release': ['q']", 1},
    {"button", "'key:q'", "'hold': ['w']", 0},
    {"button", "'mouse:middle'", "'mouse': {'press': ['middle']}", 1},
    {"button", "'mouse:left'", "'mouse': {'hold': ['right']}", 0},
    {"button", "'mouse:delta'", "'mouse': {'dx': -30}", 1},
    {"button", "'gamepad:Cross'", "'gamepad': {'index': 3, 'buttons': ['a']}", 1},
    {"button", "'pad:rt'", "'gamepad': {'rightTrigger': 0.575}", 0.5f},
    {"button", "'pad:lt'", "'gamepad': {'buttons': ['leftTrigger']}", 1},
    {"button", "'pad:south'", "'gamepad': {'buttons': ['south'], 'connected': false}", 0},
    {"button", "", "'actions': [{'name': 'it', 'value': 0.25}]", 0.25f},
    {"axis", "'ad'", "'hold': ['a']", -1},
    {"axis", "'qe'", "'hold': ['q', 'e']", 0},
    {"axis", "'leftright'", "'hold': ['right']", 1},
    {"axis", "'ws'", "'hold': ['w']", 1},
    {"axis", "'updown'", "'hold': ['down']", -1},
    {"axis", "'dpad_x'", "'gamepad': {'buttons': ['dpadLeft']}", -1},
    {"axis", "'dpad_y'", "'gamepad': {'buttons': ['dpadUp']}", 1},
    {"axis", "'wasd'", "'hold': ['w', 'd']", 1},
    {"axis", "'ad', 'qe'", "'hold': ['a', 'e']", -1},
    {"axis", "'mouse:wheel'", "'mouse': {'scroll': -2, 'scrollX': 5}", -2},
    {"axis", "'mouse:scroll.x'", "'mouse': {'scroll': -2, 'scrollX': 5}", 5},
    {"axis", "{'source': 'pad:ls.Y', 'invertX': true, 'deadzone': 0}", "'gamepad': {'leftStick': [0, 0.1]}",
     -0.1f},
    {"axis", "{'negative': 'pad:lt', 'positive': 'key:x'}", "'gamepad': {'leftTrigger': 0.575}", -0.5f},
    {"axis", "{'positive': 'pad:ls.y'}", "'gamepad': {'leftStick': [0, -1]}", 0},
    {"axis", "'ad'", "'hold': ['a'], 'axes': [{'name': 'it', 'x': 1}]", 1},
    {"axis", "'ad'", "'hold': ['a'], 'axes': [{'name': 'it', 'x': 0.5}]", -1},
    {"axis2d", "'ijkl'", "'hold': ['j', 'k']", -0.70711f, -0.70711f},
    {"axis2d", "'arrows'", "'hold': ['up']", 0, 1},
    {"axis2d", "'dpad'", "'gamepad': {'buttons': ['right']}", 1, 0},
    {"axis2d", "'ws'", "'hold': ['s']", 0, -1},
    {"axis2d", "{'composite': 'wasd', 'scale': 2, 'invertY': true}", "'hold': ['w']", 0, -2},
    {"axis2d", "{'up': 'key:8', 'left': 'mouse:left'}", "'mouse': {'hold': ['left']}", -1, 0},
    {"axis2d", "'pad:rs'", "'gamepad': {'rightStick': [0.1, 0.1]}", 0, 0},
    {"axis2d", "'pad:rs'", "'gamepad': {'rightStick': [1, -1]}", 0.70711f, -0.70711f},
    {"axis2d", "'pad:rs', 'wasd'", "'gamepad': {'rightStick': [0.9, 0]}, 'hold': ['w']", 0, 1},
    {"axis2d", "'mouse:move'", "'mouse': {'dx': 3, 'dy': 4}", 3, -4},
    {"axis2d", "'mouse:cursor'", "'mouse': {'x': 0.25, 'y': 0.75}", 0.25f, 0.75f},
    {"axis2d", "", "'axes': [{'name': 'it', 'y': -0.5}]", 0, -0.5f},
};

static void each_kind_of_binding_gives_its_value(void **state)
{
    bench *b = *state;
    for (const reading *r = readings; r < readings + SKY_COUNT(readings); r++) {
        call_tool(b, "input_map", "{'operation': 'set_action', 'name': 'it', 'type': '%s', 'bindings': [%s]}",
                  r->type, r->bindings);
        send(b, r->input);
        step(b, 1);
        call_tool(b, "input_map", "{}");
        const sky_json *value = result_at(b, "state.it.value"), *pair = sky_json_first(value);
        double x = pair ? pair->number : value->number, y = pair ? pair->next->number : 0;
        if (fabs(x - r->x) > 1e-4 || fabs(y - r->y) > 1e-4)
            fail_msg("%s with %s gives %g, %g", r->bindings, r->input, x, y);
        call_tool(b, "sim_control", "{'action': 'stop'}");
    }
}

static void every_name_in_the_catalog_can_be_bound(void **state)
{
    bench *b = *state;
    sky_buf names = {0};
    call_tool(b, "input_map", "{'catalog': true}");
    SKY_JSON_EACH(device, result_at(b, "catalog")) {
        SKY_JSON_EACH(control, device) {
            if (control->key)
                sky_buf_printf(&names, "'%s:%s', ", device->key, control->key);
            else
                sky_buf_printf(&names, "'%s', ", control->string);
            SKY_JSON_EACH(alias, control)
                sky_buf_printf(&names, "'%s:%s', ", device->key, alias->string);
        }
    }
    call_tool(b, "input_map", "{'operation': 'set_action', 'name': 'any', 'bindings': [%s 'key:1']}",
              names.data);
    assert_true(result_size(b, "map.actions.any.bindings") > 100);
    sky_buf_free(&names);
}

static void a_button_is_held_from_its_threshold_on(void **state)
{
    bench *b = *state;
    load_script(b, WATCH_JUMP);
    call_tool(b, "input_map",
              "{'operation': 'set_action', 'name': 'jump', 'bindings': ['pad:rt'], 'deadzone': 0, "
              "'threshold': 0.75}");
    send(b, "'gamepad': {'rightTrigger': 0.74}");
    send(b, "'gamepad': {'rightTrigger': 0.75}, 'after': 2");
    send(b, "'gamepad': {'leftStick': [1, 0]}, 'after': 4");
    send(b, "'gamepad': {'connected': false}, 'after': 6");
    hear(b, 9, "down 2;up 6;");
}

/* sim_input */

static void timed_input_acts_in_its_frame_and_in_the_order_sent(void **state)
{
    bench *b = *state;
    load_script(b, "on event `e` log `{data} at {frame}` end");
    step(b, 2);
    send(b, "'event': 'e', 'data': 'c', 'after': 3");
    assert_says(b, "queued for frame 5");
    send(b, "'event': 'e', 'data': 'b', 'after': 1");
    send(b, "'event': 'e', 'data': 'd', 'after': 3");
    send(b, "'event': 'e', 'data': 'a'");
    hear(b, 3, "a at 2;b at 3;");
    send(b, "'event': 'e', 'data': 'e'");
    send(b, "'event': 'e', 'data': 'never', 'after': 5");
    hear(b, 1, "c at 5;d at 5;e at 5;");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    hear(b, 20, "");
}

static void an_action_lasts_its_ticks_unless_it_is_ended(void **state)
{
    bench *b = *state;
    load_script(b, WATCH_JUMP);
    send(b, "'actions': ['jump']");
    send(b, "'actions': [{'name': 'jump', 'ticks': 4}], 'after': 10");
    send(b, "'actions': ['{`name`: `jump`, `ticks`: 100}'], 'after': 20");
    send(b, "'release_actions': ['jump'], 'after': 25");
    hear(b, 40, "down 0;up 1;down 10;up 14;down 20;up 25;");
}

static void motion_and_text_last_one_tick_and_add_up(void **state)
{
    bench *b = *state;
    load_script(b, "on tick log [axis(`look`).x, axis(`cursor`).x, typed_text()] end");
    send(b, "'mouse': {'x': 0.5, 'dx': 15}, 'text': 'Hé'");
    send(b, "'mouse': {'dx': 5}, 'text': '!'");
    hear(b, 2, "[2, 0.5, \"Hé!\"];[0, 0.5, \"\"];");
}

static void bad_input_is_refused_whole(void **state)
{
    static const char *const cases[][3] = {
        {"'actions': ['jmup']", "not_found", "did you mean 'jump'?"},
        {"'release_actions': ['crouch']", "not_found", "input_map"},
        {"'actions': [{'name': 'jump', 'ticks': 0}]", "invalid_arguments", "from 1 to 360000, not 0"},
        {"'axes': [{'name': 'move', 'ticks': 360001}]", "invalid_arguments", "from 1 to 360000"},
        {"'actions': ['jump', {'name': 'jump', 'tick': 2}]", "invalid_arguments", "actions[1].tick is not"},
        {"'actions': [7]", "invalid_arguments", "actions[0] must be"},
        {"'axes': [{'name': 'jump', 'x': 1}]", "invalid_arguments", "is a button"},
        {"'gamepad': {'index': 4}", "invalid_arguments", "from 0 to 3"},
        {"'gamepad': {'leftStick': [1]}", "invalid_arguments", "gamepad.leftStick must be two numbers"},
        {"'gamepad': {'buttons': ['suoth']}", "invalid_arguments", "did you mean \"south\"?"},
        {"'gamepad': {'buttons': ['leftStick']}", "invalid_arguments", "not a button"},
        {"'mouse': {'press': ['back']}", "invalid_arguments", "left, right, middle"},
    };
    bench *b = *state;
    load_script(b, WATCH_JUMP);
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, cases[i][1], "sim_input", "{'press': ['space'], 'after': %zu, %s}", i % 2, cases[i][0]);
        assert_says(b, cases[i][2]);
    }
    hear(b, 5, "");
}

/* Scripts */

static void keys_come_before_actions_and_actions_by_name(void **state)
{
    bench *b = *state;
    load_script(b, "on click log `click` end on action `jump` log `jump` end on action `fire` log `fire` end "
                   "on key `space` log `space` end on action `Jump` log `never` end");
    send(b, "'click': 1, 'press': ['space'], 'mouse': {'hold': ['left']}");
    hear(b, 3, "space;fire;jump;click;");
}

static void an_unknown_action_is_an_error_with_a_hint(void **state)
{
    bench *b = *state;
    load_script(b, "on start log pressed(`Sprint`) end");
    hear(b, 1, "there is no input action \"Sprint\";");
    assert_says(b, "did you mean 'sprint'?");
}

static void the_keys_of_a_test_drive_the_project_s_actions(void **state)
{
    bench *b = *state;
    call_tool(b, "input_map", "{'operation': 'set_action', 'name': 'dash', 'bindings': ['key:q']}");
    call_tool(b, "wander_test",
              "{'source': 'var n = 0 on action `dash` n += 1 end test `t`\\n press `q`\\n wait frames 2\\n "
              "hold `q`\\n"
              " wait frames 1\\n expect pressed(`dash`)\\n wait frames 3\\n expect n == 2 and "
              "action(`dash`)\\nend'}");
    assert_result(b, "passed", "1");

    test_write_file(b->folder, "input.json", "{}");
    attempt(b, "wander_test", "{'source': 'test `t` expect true end'}");
    assert_result(b, "failed", "1");
    assert_says(b, "input.json:1");
}

/* The file */

static void a_faulty_file_is_refused_with_its_line_and_a_hint(void **state)
{
    static const char *const cases[][3] = {
        {"[]", "input.json:1: the map must be an object"},
        {"{}", "the map has no actions"},
        {"{\\n`action`: {}}", "input.json:2: action is not a known key", "\"actions\"?"},
        {"{`version`: 2, `actions`: {}}", "version must be 1, not 2"},
        {"{`actions`: []}", "actions must be an object"},
        {"{`actions`: {\\n`a b`: {}}}", ":2: actions.a b is no name for an action", "letters"},
        {"{`actions`: {`a`: [`key:q`]}}", "actions.a must be an object"},
        {"{`actions`: {`a`: {}}}", "actions.a has no bindings"},
        {"{`actions`: {`a`: {`bindings`: `key:q`}}}", "actions.a.bindings must be an array"},
        {"{`actions`: {`a`: {`type`: `axes`, `bindings`: []}}}", "actions.a.type cannot be", "\"axis\"?"},
        {"{`actions`: {`a`: {`bindings`: [],\\n`deadzone`: 1}}}",
         ":2: actions.a.deadzone must be at least 0"},
        {"{`actions`: {`a`: {`bindings`: [], `threshold`: 0}}}", "threshold must be above 0"},
        {"{`actions`: {`a`: {`bindings`: [`wasd`,\\n\\n`pad:eest`]}}}",
         ":3: actions.a.bindings[1]: \"pad:eest\" is", "\"pad:east\"?"},
        {"{`actions`: {`a`: {`bindings`: [`space`]}}}", "is not a control or a composite", "\"key:space\"?"},
        {"{`actions`: {`a`: {`bindings`: [`wsad`]}}}", "is not a control or a composite", "\"wasd\"?"},
        {"{`actions`: {`a`: {`bindings`: [`joy:1`]}}}", "is not a control", "starts with key:"},
        {"{`actions`: {`a`: {`bindings`: [`key:`]}}}", "is not a control", "one character"},
        {"{`actions`: {`a`: {`bindings`: [`mouse:left.x`]}}}", "is not a control", "\"mouse:left\"?"},
        {"{`actions`: {`a`: {`bindings`: [1]}}}", "bindings[0] must be a string or an object"},
        {"{`actions`: {`a`: {`bindings`: [{`scale`: 2}]}}}", "bindings[0] binds nothing"},
        {"{`actions`: {`a`: {`bindings`: [{`source`: `key:a`, `up`: `key:b`}]}}}", "more than one way"},
        {"{`actions`: {`a`: {`bindings`: [{\\n`up`: `w`}]}}}",
         ":2: actions.a.bindings[0].up: ", "\"key:w\"?"},
        {"{`actions`: {`a`: {`bindings`: [{`up`: `pad:ls`}]}}}", "up has two axes", ".x or .y"},
        {"{`actions`: {`a`: {`bindings`: [{`source`: `ad`, `invertx`: true}]}}}", "not a known key",
         "\"invertX\"?"},
        {"{`actions`: {`a`: {`bindings`: [{`source`: `ad`, `invertY`: 1}]}}}", "invertY must be"},
    };
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, "invalid_asset", "file_write", "{'path': 'input.json', 'text': '%s'}", cases[i][0]);
        assert_says(b, cases[i][1]);
        if (cases[i][2])
            assert_says(b, cases[i][2]);
    }
    assert_null(project_file(b, "input.json"));
}

static void a_play_follows_the_file_and_survives_a_bad_save(void **state)
{
    bench *b = *state;
    load_script(b, WATCH_JUMP);
    send(b, "'hold': ['space']");
    hear(b, 2, "down 0;");
    call_tool(b, "input_map", "{'operation': 'set_action', 'name': 'duck', 'bindings': []}");
    send(b, "'actions': ['duck']");
    hear(b, 2, "");
    assert_result(b, "changedFiles", "['input.json']");

    test_write_file(b->folder, "input.json", "{\n\"actions\": 1}");
    hear(b, 2, "actions must be an object, not a number;");
    assert_says(b, "input.json:2: compile_error [invalid_asset]");
    assert_says(b, "from before this change");
    send(b, "'actions': ['duck']");
    hear(b, 2, "");

    test_write_file(b->folder, "input.json",
                    "// mended\n{\"actions\": {\"jump\": {\"bindings\": [\"key:j\",]}}}");
    hear(b, 2, "up 8;");
    refuse(b, "not_found", "sim_input", "{'actions': ['duck']}");
}

static void a_play_that_starts_with_a_faulty_file_says_so(void **state)
{
    bench *b = *state;
    load_script(b, WATCH_JUMP);
    test_write_file(b->folder, "input.json", "{\n\n\"actions\" {}}");
    refuse(b, "invalid_json", "sim_input", "{'actions': ['jump']}");
    send(b, "'press': ['space']");
    step(b, 1);
    assert_result(b, "messages.0.code", "'invalid_json'");
    assert_result(b, "messages.0.line", "3");
    assert_says(b, "the default actions");
    assert_result(b, "messages.1.text", "'down 0'");
}

static void a_rewind_brings_back_the_map_and_the_actions_of_its_frame(void **state)
{
    bench *b = *state;
    load_script(b, WATCH_JUMP);
    send(b, "'actions': [{'name': 'jump', 'ticks': 400}], 'after': 5");
    hear(b, 300, "down 5;");
    call_tool(b, "input_map", "{'operation': 'set_action', 'name': 'jump', 'bindings': ['key:j']}");
    send(b, "'press': ['j'], 'after': 150");
    hear(b, 400, "up 405;down 450;up 451;");

    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 404}");
    hear(b, 100, "up 405;");
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 200}");
    call_tool(b, "input_map", "{}");
    assert_result(b, "state.jump.held", "true");
    send(b, "'press': ['j'], 'after': 210");
    hear(b, 300, "up 405;down 410;up 411;");
}

static const char *hash_with(bench *b, const char *file, char hash[32])
{
    test_write_file(b->folder, "input.json", file);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    step(b, 1);
    return strncpy(hash, result_at(b, "hash")->string, 31);
}

static void the_hash_goes_by_what_the_file_means(void **state)
{
    bench *b = *state;
    char first[32] = "", other[32] = "";
    hash_with(b, "{\"actions\": {\"a\": {\"bindings\": [\"key:escape\"]}}}", first);
    assert_string_equal(
        first,
        hash_with(b, "{\"actions\":{\"a\":{\"description\":\"x\",\"bindings\":[\"KEY:esc\"]}}}", other));
    assert_string_not_equal(first,
                            hash_with(b, "{\"actions\": {\"a\": {\"bindings\": [\"key:enter\"]}}}", other));
}

/* input_map */

static void the_map_is_edited_one_action_at_a_time(void **state)
{
    bench *b = *state;
    call_tool(b, "input_map", "{'operation': 'reset'}");
    assert_result(b, "changed", "false");
    assert_null(project_file(b, "input.json"));

    call_tool(b, "input_map",
              "{'operation': 'set_action', 'name': 'steer', 'type': 'axis', 'bindings': ['qe']}");
    assert_result(b, "changed", "true");
    assert_int_equal(result_size(b, "map.actions"), 10);
    call_tool(b, "input_map", "{'operation': 'set_action', 'name': 'steer', 'deadzone': 0.3}");
    call_tool(b, "input_map", "{'operation': 'add_preset', 'preset': 'drive'}");
    assert_result(b, "map.actions.steer", "{'type':'axis','bindings':['qe'],'deadzone':0.3}");
    assert_result(b, "map.actions.throttle.type", "'axis'");
    call_tool(b, "input_map", "{'operation': 'remove_action', 'name': 'steer'}");
    call_tool(b, "input_map", "{}");
    assert_null(result_at(b, "map.actions.steer"));
    assert_int_equal(result_size(b, "map.actions"), 12);

    refuse(b, "not_found", "input_map", "{'operation': 'remove_action', 'name': 'trottle'}");
    assert_says(b, "did you mean 'throttle'?");
    refuse(b, "invalid_arguments", "input_map", "{'operation': 'set_action', 'name': 'new'}");
    refuse(b, "invalid_arguments", "input_map",
           "{'operation': 'set_action', 'name': 'new', 'bindings': ['q']}");
    assert_says(b, "input.json is unchanged, because actions.new.bindings[0]");
    refuse(b, "invalid_arguments", "input_map", "{'operation': 'set'}");
    refuse(b, "invalid_arguments", "input_map", "{'name': 'new', 'bindings': ['key:q']}");
    assert_says(b, "set_action");

    call_tool(b, "input_map",
              "{'operation': 'set', 'map': {'actions': {'aim': {'type': 'Vec2', 'bindings': []}}}}");
    assert_result(b, "map.actions", "{'aim':{'type':'axis2d','bindings':[]}}");
    assert_result(b, "state.aim", "{'held':false,'pressed':false,'released':false,'value':[0,0]}");
}

static void the_tool_can_mend_a_faulty_file(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "input.json",
                    "// mine\n{\"actions\": {\"bad\": {}, \"good\": {\"bindings\": []}}}");
    refuse(b, "invalid_asset", "input_map", "{}");
    call_tool(b, "input_map", "{'operation': 'remove_action', 'name': 'bad'}");
    assert_says(b, "comments");
    assert_int_equal(result_size(b, "map.actions"), 1);

    /* A merge would put an object in the place of the list, and the list would be lost. */
    test_write_file(b->folder, "input.json", "{\"actions\": [\"mine\"]}");
    refuse(b, "invalid_asset", "input_map", "{'operation': 'set_action', 'name': 'a', 'bindings': []}");
    test_write_file(b->folder, "input.json", "<<<");
    refuse(b, "invalid_json", "input_map", "{'operation': 'add_preset', 'preset': 'drive'}");
    call_tool(b, "input_map", "{'operation': 'reset'}");
    assert_result(b, "changed", "true");
}

static void an_event_s_data_alone_is_warned_of(void **state)
{
    call_tool(*state, "sim_input", "{'data': 1}");
    assert_says(*state, "ignored without an event");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(each_kind_of_binding_gives_its_value),
        BENCH_TEST(every_name_in_the_catalog_can_be_bound),
        BENCH_TEST(a_button_is_held_from_its_threshold_on),
        BENCH_TEST(timed_input_acts_in_its_frame_and_in_the_order_sent),
        BENCH_TEST(an_action_lasts_its_ticks_unless_it_is_ended),
        BENCH_TEST(motion_and_text_last_one_tick_and_add_up),
        BENCH_TEST(bad_input_is_refused_whole),
        BENCH_TEST(an_event_s_data_alone_is_warned_of),
        BENCH_TEST(keys_come_before_actions_and_actions_by_name),
        BENCH_TEST(an_unknown_action_is_an_error_with_a_hint),
        BENCH_TEST(the_keys_of_a_test_drive_the_project_s_actions),
        BENCH_TEST(a_faulty_file_is_refused_with_its_line_and_a_hint),
        BENCH_TEST(a_play_follows_the_file_and_survives_a_bad_save),
        BENCH_TEST(a_play_that_starts_with_a_faulty_file_says_so),
        BENCH_TEST(a_rewind_brings_back_the_map_and_the_actions_of_its_frame),
        BENCH_TEST(the_hash_goes_by_what_the_file_means),
        BENCH_TEST(the_map_is_edited_one_action_at_a_time),
        BENCH_TEST(the_tool_can_mend_a_faulty_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
