/* `until` and `watch` on a step. tests/unit/mcp/hub_test.c has them in slices. */
#include "bench.h"

static const char climber[] = "var height = 0\\n" /* 1 */
                              "on tick\\n"        /* 2 */
                              "  height += 2\\n"  /* 3 */
                              "  if height == 40 then destroy self end\\n"
                              "end";

#define HEIGHT "find(`Hero`).height"

static void a_step_ends_after_the_first_tick_that_reaches_its_goal(void **state)
{
    bench *b = *state;
    load_script(b, climber);
    call_tool(b, "sim_control",
              "{'action': 'step', 'until': '" HEIGHT " > 8', 'watch': ['" HEIGHT "', '[frame]']}");
    assert_result(b, "reached", "true");
    assert_result(b, "watch", "[10,[5]]");
    assert_says(b, "find(\"Hero\").height = 10");

    call_tool(b, "sim_control", "{'action': 'step', 'until': 'true'}");
    assert_result(b, "frame", "6");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 2, 'until': 'frame == 8'}");
    assert_result(b, "reached", "true");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 2, 'until': 'find(`Nobody`)'}");
    assert_result(b, "reached", "false");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 2}");
    assert_result(b, "frame", "12");
    assert_null(result_at(b, "reached"));
}

static void looking_leaves_the_play_as_it_would_have_been(void **state)
{
    bench *b = *state;
    load_script(b, "on tick self.x = random() end");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 9}");
    uint64_t unwatched = sky_sim_hash(b->workspace->sim);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(
        b, "sim_control",
        "{'action': 'step', 'ticks': 9, 'until': 'find(`Hero`).unset or time_scale() != 1 or is_paused()',"
        " 'watch': ['count(`x`)', 'unscaled_time()', 'hit_stop_left()']}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), unwatched);
}

static void a_bad_expression_fails_before_the_play_starts(void **state)
{
    static const char *const bad[] = {"1 +",          "height > 1",    "self.x",   "false and spawn(`cube`)",
                                      "random() > 2", "time_scale(0)", "frame = 3"};
    bench *b = *state;
    load_script(b, climber);
    for (size_t i = 0; i < SKY_COUNT(bad); i++) {
        refuse(b, "eval_error", "sim_control", "{'action': 'step', 'until': '%s'}", bad[i]);
        assert_says(b, "until: ");
        refuse(b, "eval_error", "sim_control", "{'action': 'step', 'watch': ['1', '%s']}", bad[i]);
        assert_says(b, "watch[1]: ");
        assert_false(sky_workspace_is_playing(b->workspace));
    }
    refuse(b, "eval_error", "sim_control", "{'action': 'step', 'until': 'height > 1'}");
    assert_says(b, "find(\"Name\").height");
}

static void an_until_that_fails_ends_the_step_and_a_watch_only_warns(void **state)
{
    bench *b = *state;
    load_script(b, climber);
    refuse(b, "eval_error", "sim_control", "{'action': 'step', 'until': '" HEIGHT " > 99'}");
    assert_says(b, "until, at frame 20: ");
    assert_int_equal(sky_sim_clock(b->workspace->sim).frame, 20);
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1, 'watch': ['" HEIGHT "', 'frame']}");
    assert_result(b, "watch", "[null,21]");
    assert_says(b, "watch[0]: ");
    call_tool(b, "sim_control", "{'action': 'status', 'watch': ['frame']}");
    assert_says(b, "watch is ignored");
}

static void a_goal_lasts_through_the_debugger_s_stops(void **state)
{
    bench *b = *state;
    load_script(b, climber);
    call_tool(b, "wander_break_set", "{'line': 3, 'condition': 'frame == 1 or frame == 4'}");
    call_tool(b, "sim_control", "{'action': 'step', 'until': '" HEIGHT " >= 10', 'watch': ['" HEIGHT "']}");
    assert_result(b, "reached", "false");
    assert_result(b, "watch", "[2]");
    call_tool(b, "sim_control", "{'action': 'step', 'until': 'true'}");
    assert_null(result_at(b, "reached"));
    call_tool(b, "wander_continue", "{}");
    assert_result(b, "watch", "[8]");
    call_tool(b, "wander_continue", "{}");
    assert_result(b, "reached", "true");
    assert_int_equal(sky_sim_clock(b->workspace->sim).frame, 5);
}

static void a_goal_does_not_outlive_its_play(void **state)
{
    bench *b = *state;
    load_script(b, climber);
    call_tool(b, "wander_break_set", "{'line': 3, 'condition': 'frame == 0'}");
    call_tool(b, "sim_control", "{'action': 'step', 'until': 'true'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 7}");
    call_tool(b, "wander_continue", "{}");
    assert_null(result_at(b, "reached"));
    assert_int_equal(sky_sim_clock(b->workspace->sim).frame, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_step_ends_after_the_first_tick_that_reaches_its_goal),
        BENCH_TEST(looking_leaves_the_play_as_it_would_have_been),
        BENCH_TEST(a_bad_expression_fails_before_the_play_starts),
        BENCH_TEST(an_until_that_fails_ends_the_step_and_a_watch_only_warns),
        BENCH_TEST(a_goal_lasts_through_the_debugger_s_stops),
        BENCH_TEST(a_goal_does_not_outlive_its_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
