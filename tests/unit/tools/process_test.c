/* The game's clock through the tools: sim_control, process_info, the debugger and test blocks. */
#include "bench.h"

#define TICKING "'behaviors': [{'name': 'B', 'source': 'on tick\\n let n = 1\\nend'}]"

static void control(bench *b, const char *rest)
{
    call_tool(b, "sim_control", "{'action': %s}", rest);
}

static void a_request_starts_a_play_and_waits_for_its_tick(void **state)
{
    bench *b = *state;
    refuse(b, "invalid_argument", "sim_control", "{'action': 'time_scale'}");
    assert_false(sky_workspace_is_playing(b->workspace));
    control(b, "'pause_game'");
    assert_result(b, "state", "'playing'");
    assert_says(b, "the game pauses with the next tick");
    control(b, "'pause'");
    control(b, "'time_scale', 'scale': 11");
    assert_result(b, "state", "'paused'");
    assert_result(b, "game", "{'paused':true,'timeScale':10,'pausedThisTick':false,'timeScaleThisTick':1}");
    assert_int_equal(result_size(b, "warnings"), 1);
    control(b, "'step', 'ticks': 1");
    assert_result(b, "game", "{'paused':true,'timeScale':10,'pausedThisTick':true,'timeScaleThisTick':10}");
    assert_result(b, "time", "0");
    control(b, "'stop'");
    assert_result(b, "game", "{'paused':false,'timeScale':1,'pausedThisTick':false,'timeScaleThisTick':1}");
}

static void assert_info(bench *b, const char *entity, const char *key, const char *expected)
{
    call_tool(b, "process_info", "{'entity': '%s'}", entity);
    assert_result(b, key, expected);
}

static void process_info_says_who_runs_and_why(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Hud', 'components': {'ui_canvas': {}}},"
                  "{'id': 2, 'name': 'Bar', 'parent': 1, 'enabled': false, " TICKING "},"
                  "{'id': 3, 'name': 'Herd', 'components': {'process': {'mode': 'pausable'}}},"
                  "{'id': 4, 'name': 'Cow', 'parent': 3, " TICKING "}");
    assert_info(b, "Bar", "entity.modeFrom", "'#1 Hud (UI canvas default)'");
    assert_says(b, "#2 Bar is not active");
    assert_info(b, "Herd", "entity.modeFrom", "'#3 Herd'");
    assert_info(b, "Cow", "entity.modeFrom", "'#3 Herd (inherited)'");
    assert_result(b, "behaviors", "{'running':1,'stopped':1}");
    assert_result(b, "warnings", "[]");

    control(b, "'pause_game'");
    assert_info(b, "Cow", "entity.runs", "true");
    assert_says(b, "none can call resume_game()");
    control(b, "'step', 'ticks': 1");
    call_tool(b, "entity_update", "{'entity': 'Bar', 'enabled': true}");
    assert_info(b, "Cow", "entity.dtScale", "0");
    assert_result(b, "warnings", "[]");
}

static void process_info_lists_a_hundred_and_counts_all(void **state)
{
    bench *b = *state;
    for (int i = 0; i < 130; i++)
        call_tool(b, "entity_create", "{'name': 'Canvas %d', 'components': {'ui_canvas': {}}}", i);
    call_tool(b, "process_info", "{}");
    assert_int_equal(result_size(b, "processEntities"), 100);
    assert_says(b, "130 entities have");
}

#define SET_RESOLUTION "{'entity': 1, 'components': {'ui_canvas': {'referenceResolution': %s}}}"

static void a_canvas_s_resolution_is_a_2_vector(void **state)
{
    static const char *const forms[][2] = {
        {"[640, 360]", "[640,360]"}, {"[8, 9, 10]", "[8,9]"}, {"{'y': 3}", "[8,3]"}, {"5", "[5,5]"}};
    bench *b = *state;
    load_script(b, "on start self.ui_canvas.referenceResolution += (1, 2, 3) log "
                   "self.ui_canvas.referenceResolution end");
    for (size_t i = 0; i < SKY_COUNT(forms); i++) {
        call_tool(b, "entity_update", SET_RESOLUTION, forms[i][0]);
        call_tool(b, "entity_get", "{'entity': 1}");
        assert_result(b, "components.ui_canvas.referenceResolution", forms[i][1]);
    }
    refuse(b, "invalid_value", "entity_update", SET_RESOLUTION, "[1]");
    assert_says(b, "must have 2 numbers");
    control(b, "'step', 'ticks': 1");
    assert_result(b, "messages.0.text", "'(6, 7, 0)'");
}

static void assert_value(bench *b, const char *args, const char *expected)
{
    call_tool(b, "wander_eval", "{'expression': %s}", args);
    assert_result(b, "value", expected);
}

static void the_debugger_shows_each_entity_s_own_clock(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Cow', " TICKING
                  "}, {'id': 2, 'name': 'Hud', 'components': {'ui_canvas': {}}}");
    control(b, "'time_scale', 'scale': 0.5");
    control(b, "'step', 'ticks': 2");
    assert_value(b, "'[dt, time, unscaled_time()] == [unscaled_dt() / 2, unscaled_dt(), unscaled_dt() * 2]'",
                 "true");
    assert_value(b, "'dt / unscaled_dt()', 'entity': 'Cow'", "0.5");
    assert_value(b, "'dt / unscaled_dt()', 'entity': 'Hud'", "1");

    call_tool(b, "wander_break_set", "{'line': 2}");
    control(b, "'step'");
    call_tool(b, "wander_stack", "{}");
    assert_true(result_at(b, "globals.unscaled_time")->number == 2.0 * SKY_TICK_SECONDS);
    assert_true((float)result_at(b, "globals.dt")->number == SKY_TICK_SECONDS / 2);
    refuse(b, "paused_in_debugger", "sim_control", "{'action': 'pause_game'}");
}

static void a_test_block_waits_in_real_time(void **state)
{
    bench *b = *state;
    load_script(b, "var n = 0 on tick n += 1 end\\n"
                   "test `paused` pause_game() wait 0.5 expect n == 1 and frame == 31\\n"
                   "  resume_game() wait 2 frames expect n == 3 end\\n"
                   "test `frozen` time_scale(0) wait 0.5 expect n == 31 and time < 0.02 end");
    call_tool(b, "wander_test", "{'entity': 1, 'name': 'Script'}");
    assert_result(b, "passed", "2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_request_starts_a_play_and_waits_for_its_tick),
        BENCH_TEST(process_info_says_who_runs_and_why),
        BENCH_TEST(process_info_lists_a_hundred_and_counts_all),
        BENCH_TEST(a_canvas_s_resolution_is_a_2_vector),
        BENCH_TEST(the_debugger_shows_each_entity_s_own_clock),
        BENCH_TEST(a_test_block_waits_in_real_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
