/* The debugger's tools. tests/unit/sim/debugger_test.c shows that it never changes a play. */
#include "bench.h"

static const char miner[] = "var ore = 0 var bag = []\\n"    /* 1 */
                            "fn dig(depth)\\n"               /* 2 */
                            "  let found = depth * 10\\n"    /* 3 */
                            "  return found\\n"              /* 4 */
                            "end\\n"                         /* 5 */
                            "fn pocket() bag.push(1) end\\n" /* 6 */
                            "on tick\\n"                     /* 7 */
                            "  const shift = frame + 1\\n"   /* 8 */
                            "\\n"                            /* 9 */
                            "  let haul = dig(shift)\\n"     /* 10 */
                            "  ore += haul\\n"               /* 11 */
                            "  log ore\\n"                   /* 12 */
                            "end";

static void step(bench *b, int ticks)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': %d}", ticks);
}

static void assert_value(bench *b, const char *expression, const char *expected)
{
    call_tool(b, "wander_eval", "{'expression': '%s'}", expression);
    assert_result(b, "value", expected);
}

static void stop_at(bench *b, int line)
{
    load_script(b, miner);
    call_tool(b, "wander_break_set", "{'line': %d}", line);
    step(b, 3);
}

static void a_step_says_where_it_stopped_and_continue_runs_the_rest(void **state)
{
    bench *b = *state;
    stop_at(b, 9);
    assert_result(b, "debugger.where.line", "10");
    assert_says(b, "on tick, Script:10: let haul = dig(shift)");
    step(b, 50);
    assert_says(b, "no tick ran");
    call_tool(b, "wander_break_clear", "{}");
    call_tool(b, "wander_continue", "{}");
    assert_result(b, "paused", "false");
    assert_result(b, "messages.2.text", "'60'");
    assert_value(b, "frame", "3");
}

static void each_rule_picks_its_hits(void **state)
{
    static const char *const rules[][2] = {
        {"3", "2"}, {"== 3", "2"}, {">3", "3 4 5"}, {">=5", "4 5"}, {"%2", "1 3 5"}};
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(rules); i++) {
        load_script(b, "on tick\\n let n = frame\\nend");
        call_tool(b, "wander_break_clear", "{}");
        call_tool(b, "wander_break_set", "{'line': 2, 'hit_count': '%s', 'log': '{frame}'}", rules[i][0]);
        step(b, 6);
        sky_buf logged = {0};
        SKY_JSON_EACH(message, result_at(b, "messages"))
            sky_buf_printf(&logged, "%s%s", logged.size ? " " : "", sky_json_get(message, "text")->string);
        assert_string_equal(logged.data, rules[i][1]);
        sky_buf_free(&logged);
    }
    refuse(b, "invalid_argument", "wander_break_set", "{'line': 2, 'hit_count': '%%0'}");
    refuse(b, "invalid_argument", "wander_break_set", "{'line': 2, 'hit_count': 'often'}");
}

static void a_log_point_shows_values_braces_and_errors(void **state)
{
    bench *b = *state;
    load_script(b, miner);
    call_tool(b, "wander_break_set", "{'line': 11, 'log': '{ {k: haul} } \\\\{x} {1 / ore} {'}");
    step(b, 1);
    assert_result(b, "messages.0.text", "'{k: 10} {x} <division by zero> {'");
}

static void a_condition_that_fails_stops_and_says_why(void **state)
{
    bench *b = *state;
    load_script(b, miner);
    call_tool(b, "wander_break_set", "{'line': 11, 'condition': 'haul = 3'}");
    assert_says(b, "to compare, write ==");
    call_tool(b, "wander_break_clear", "{'id': 1}");
    call_tool(b, "wander_break_set", "{'line': 11, 'condition': 'hual > 3'}");
    step(b, 1);
    assert_says(b, "the condition failed: column 1: unknown name 'hual'");
}

static void breakpoints_reach_modules_and_files(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "lib/sums.wander", "const K = 4\nfn add(a, b)\n  return a + b\nend");
    test_write_file(b->folder, "adder.wander",
                    "use 'lib/sums'\nvar n = 1\non tick\n  n = sums.add(n, 2)\nend");
    load_scene(b, "{'name': 'Hero', 'behaviors': [{'name': 'Adder', 'path': 'adder.wander'}]}");
    refuse(b, "unknown_script", "wander_break_set", "{'script': 'lib/sum.wander', 'line': 1}");
    call_tool(b, "wander_break_set", "{'script': './lib/sums', 'line': 1}");
    assert_result(b, "line", "3");
    call_tool(b, "wander_break_set", "{'script': 'adder.wander', 'line': 4}");
    call_tool(b, "wander_break_set", "{'script': 'adder.wander', 'line': 4}");
    assert_result(b, "id", "2");
    call_tool(b, "wander_break_set", "{'script': 'Adder', 'line': 5}");
    assert_result(b, "verified", "false");
    step(b, 1);
    assert_result(b, "debugger.where.file", "'adder.wander'");
    call_tool(b, "wander_continue", "{}");
    assert_result(b, "where.file", "'lib/sums.wander'");
    assert_value(b, "[add(a, K), n]", "[5,1]");
    call_tool(b, "wander_break_clear", "{'script': 'lib/sums.wander'}");
    assert_result(b, "removed", "1");
}

static void an_expression_can_change_nothing(void **state)
{
    static const char *const refused[] = {
        "pocket()",    "bag.push(1)", "self.bag.clear()", "random()", "false and spawn(`cube`)",
        "nudge(self)", "spin()",      "quit()",           "jump()"};
    bench *b = *state;
    load_script(b,
                "var bag = [1]\\nfn pocket() bag.push(1) end\\nfn nudge(e) e.position.x = 1 end\\n"
                "fn spin() while true do end end\\nfn quit() stop end\\nfn jump() go to S end\\n"
                "fn more(l) l.push(2) log l return l end\\nstate S on tick let own = [5]\\n log own end end");
    call_tool(b, "wander_break_set", "{'line': 9}");
    step(b, 1);
    for (size_t i = 0; i < SKY_COUNT(refused); i++)
        refuse(b, "eval_error", "wander_eval", "{'expression': '%s'}", refused[i]);
    assert_value(b, "[more(bag), own.pop(), bag, state]", "[[1,2],5,[1],'S']");
    call_tool(b, "wander_continue", "{}");
    assert_int_equal(result_size(b, "messages"), 1);
    assert_result(b, "messages.0.text", "'[5]'");
}

static void an_expression_works_without_a_stop(void **state)
{
    bench *b = *state;
    load_script(b, miner);
    call_tool(b, "entity_update", "{'entity': 1, 'vars': {'ore': 5}, 'tags': ['miner']}");
    assert_value(b, "count(`miner`) + find(`Hero`).ore", "6");
    refuse(b, "eval_error", "wander_eval", "{'expression': 'self.position'}");
    refuse(b, "not_paused", "wander_eval", "{'expression': '1', 'frame': 1}");
    call_tool(b, "wander_eval", "{'expression': '[ore, self.name]', 'entity': 'Hero'}");
    assert_result(b, "value", "[5,'Hero']");
    step(b, 1);
    call_tool(b, "wander_eval", "{'expression': 'dig(ore)', 'entity': 'Hero'}");
    assert_result(b, "value", "150");

    /* The script has yet to hear that its vars have moved. */
    call_tool(b, "entity_update", "{'entity': 1, 'vars': {'ore': null}}");
    call_tool(b, "wander_eval", "{'expression': 'bag', 'entity': 'Hero'}");
    assert_result(b, "value", "[]");
}

static void variables_are_set_in_any_frame(void **state)
{
    bench *b = *state;
    stop_at(b, 4);
    refuse(b, "invalid_argument", "wander_set_var", "{'name': 'shift', 'value': 1, 'frame': 1}");
    refuse(b, "invalid_argument", "wander_set_var", "{'name': 'ore', 'value': 1, 'frame': 2}");
    refuse(b, "unknown_variable", "wander_set_var", "{'name': 'fuond', 'value': 1}");
    assert_says(b, "did you mean \"found\"?");
    call_tool(b, "wander_set_var", "{'name': 'depth', 'value': ['any', 'kind']}");
    call_tool(b, "wander_set_var", "{'name': 'found', 'value': 7}");
    call_tool(b, "wander_set_var", "{'name': 'self.ore', 'value': 100, 'frame': 1}");
    call_tool(b, "wander_stack", "{}");
    assert_says(b, "depth = [\"any\", \"kind\"]");
    call_tool(b, "wander_continue", "{}");
    assert_result(b, "messages.0.text", "'107'");
    call_tool(b, "wander_set_var", "{'name': 'bag', 'value': null}");
    assert_value(b, "bag == none", "true");
    refuse(b, "invalid_arguments", "wander_set_var", "{'name': 'bag'}");
}

static void a_local_keeps_the_kinds_that_its_code_can_release(void **state)
{
    bench *b = *state;
    load_script(b, "on tick\\n let n = 1\\n log n\\nend");
    call_tool(b, "wander_break_set", "{'line': 3}");
    step(b, 1);
    refuse(b, "invalid_argument", "wander_set_var", "{'name': 'n', 'value': 'text'}");
    call_tool(b, "wander_set_var", "{'name': 'n', 'value': [1, 2, 3]}");
    call_tool(b, "wander_continue", "{}");
    assert_result(b, "messages.0.text", "'(1, 2, 3)'");
}

static void a_held_tick_can_be_read_and_tested_but_not_changed(void **state)
{
    bench *b = *state;
    stop_at(b, 11);
    refuse(b, "paused_in_debugger", "sim_input", "{'press': ['a']}");
    refuse(b, "paused_in_debugger", "scene_new", "{}");
    refuse(b, "paused_in_debugger", "tool_call", "{'tool': 'entity_delete', 'args': {'entity': 1}}");
    call_tool(b, "tool_call", "{'tool': 'wander_stack'}");
    call_tool(b, "wander_inspect", "{'entity': 1}");
    call_tool(b, "wander_test", "{'source': 'test `t` wait 1 expect frame == 61 end', 'mode': 'isolated'}");
    assert_result(b, "passed", "1");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "wander_debug_state", "{}");
    assert_result(b, "breakpoints.0.hits", "0");
    refuse(b, "batch_failed", "batch", "{'operations': [{'tool': 'wander_pause'}]}");
}

static void a_step_past_the_last_tick_waits_for_the_next(void **state)
{
    bench *b = *state;
    load_script(b, miner);
    call_tool(b, "wander_break_set", "{'line': 12, 'hit_count': '1'}");
    step(b, 1);
    call_tool(b, "wander_step", "{'mode': 'out'}");
    assert_says(b, "the game stops at the next statement");
    step(b, 1);
    assert_result(b, "debugger.reason", "'step'");
    assert_result(b, "debugger.where.line", "8");
}

static void a_while_stops_at_each_test(void **state)
{
    bench *b = *state;
    load_script(
        b, "on start\\n let n = 0\\n while n < 2 do n += 1 end\\n while false do\\n  n = 9\\n end\\nend");
    call_tool(b, "wander_break_set", "{'line': 3, 'log': '{n}'}");
    step(b, 1);
    assert_int_equal(result_size(b, "messages"), 3);
    assert_result(b, "messages.2.text", "'2'");
}

static void a_go_to_that_fails_stops_with_its_frames(void **state)
{
    static const char *const cases[][2] = {
        {"fn leave()\\n go to A\\nend state A on enter leave() end end", "changed state 32 times"},
        {"fn leave()\\n go to A\\nend state A on tick go to A end on exit leave() end end",
         "ignored in 'on exit'"},
    };
    bench *b = *state;
    call_tool(b, "wander_break_set", "{'on_error': true}");
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        load_script(b, cases[i][0]);
        step(b, 1);
        assert_result(b, "debugger.reason", "'error'");
        assert_result(b, "debugger.where.line", "2");
        assert_says(b, cases[i][1]);
        call_tool(b, "wander_stack", "{}");
        assert_int_equal(result_size(b, "frames"), 2);
        call_tool(b, "wander_continue", "{}");
        assert_result(b, "paused", "false");
        assert_says(b, cases[i][1]);
    }
}

static void a_bad_line_or_frame_is_refused(void **state)
{
    bench *b = *state;
    stop_at(b, 4);
    refuse(b, "invalid_argument", "wander_break_set", "{'line': 0}");
    refuse(b, "invalid_argument", "wander_break_set", "{'line': 4294967300}");
    refuse(b, "invalid_argument", "wander_eval", "{'expression': '1', 'frame': -1}");
    refuse(b, "invalid_argument", "wander_set_var", "{'name': 'ore', 'value': 1, 'frame': -1}");
    assert_value(b, "found -- as the line has it", "10");
}

static void a_session_survives_any_lack_of_memory(void **state)
{
    static const char *const calls[][2] = {
        {"wander_break_set", "{\"line\": 3, \"condition\": \"depth > 0\", \"log\": \"{depth}\"}"},
        {"wander_stack", ""},
        {"wander_eval", "{\"expression\": \"[dig(found), {a: bag}]\"}"},
        {"wander_set_var", "{\"name\": \"bag\", \"value\": [\"x\"]}"},
        {"wander_continue", ""},
    };
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(calls); i++) {
        bool struck = true;
        for (size_t nth = 1; struck; nth++) {
            bench_restart(b, NULL);
            stop_at(b, 4);
            test_fail_allocation(nth);
            sky_result result =
                sky_dispatch_text(b->workspace, sky_str_of(calls[i][0]), sky_str_of(calls[i][1]), "test");
            struck = test_allocation_failed();
            assert_true(!result.is_error || result.code == SKY_ERR_OUT_OF_MEMORY);
            sky_result_free(&result);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_step_says_where_it_stopped_and_continue_runs_the_rest),
        BENCH_TEST(each_rule_picks_its_hits),
        BENCH_TEST(a_log_point_shows_values_braces_and_errors),
        BENCH_TEST(a_condition_that_fails_stops_and_says_why),
        BENCH_TEST(breakpoints_reach_modules_and_files),
        BENCH_TEST(an_expression_can_change_nothing),
        BENCH_TEST(an_expression_works_without_a_stop),
        BENCH_TEST(variables_are_set_in_any_frame),
        BENCH_TEST(a_local_keeps_the_kinds_that_its_code_can_release),
        BENCH_TEST(a_held_tick_can_be_read_and_tested_but_not_changed),
        BENCH_TEST(a_step_past_the_last_tick_waits_for_the_next),
        BENCH_TEST(a_while_stops_at_each_test),
        BENCH_TEST(a_go_to_that_fails_stops_with_its_frames),
        BENCH_TEST(a_bad_line_or_frame_is_refused),
        BENCH_TEST(a_session_survives_any_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
