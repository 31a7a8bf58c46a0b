/* wander_test. tests/python/testing_test.py has the command line. */
#include "bench.h"

static void run_source(bench *b, const char *source)
{
    call_tool(b, "wander_test", "{'source': '%s', 'coverage': true, 'max_seconds': 2}", source);
}

static void a_failure_shows_what_tells_the_sides_apart(void **state)
{
    static const char *const cases[][2] = {
        {"`3` == 3", "'left side was `3`, right side was 3'"},
        {"`a` != `a`", "'left side was a, right side was a'"},
        {"`` == `b`", "'left side was ``, right side was b'"},
        {"0.1 + 0.2 == 0.3", "'left side was 0.30000000000000004, right side was 0.3'"},
        {"2 not in [1, 2]", "'left side was 2, right side was [1, 2]'"},
        {"self == none", "'left side was Subject, right side was none'"},
    };
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        call_tool(b, "wander_test", "{'source': 'test `t` expect %s end'}", cases[i][0]);
        assert_result(b, "tests.0.failures.0.detail", cases[i][1]);
    }
    run_source(b, "test `t` expect not(1<2) or false end");
    assert_result(b, "tests.0.failures",
                  "[{'line':1,'column':10,'message':'expected not (1 < 2) or false'}]");
}

static void a_block_sees_the_state_and_calls_fns(void **state)
{
    bench *b = *state;
    run_source(
        b,
        "behavior Gate var n = 0 fn bump() n += 1 end fn force() go to Up end\\n"
        "state Down on event `lift` go to Up end end state Up end\\n"
        "test `lifts` expect state == `Down` emit `lift` wait until state == `Up` bump() expect n == 1 end\\n"
        "test `forces` force() end end test `of the file` expect state == `Down` end");
    assert_result(b, "tests.0.ticks", "2");
    assert_result(b, "tests.0.behavior", "'Gate'");
    assert_result(b, "tests.1.failures.0.code", "'invalid_state'");
    assert_null(result_at(b, "tests.2.behavior"));
    assert_result(b, "passed", "2");
}

static void a_block_outlives_its_subject(void **state)
{
    static const char *const uses[] = {"log hp",
                                       "hp += 1",
                                       "bag.push(1)",
                                       "log self.position",
                                       "self.position.x = 1",
                                       "move self by (1, 0, 0)",
                                       "click self",
                                       "log self.mesh.color"};
    bench *b = *state;
    run_source(b, "on tick destroy self end test `t` wait 0.1 expect not exists(self) spawn(`cube`) emit `e` "
                  "wait 0.1 end");
    assert_result(b, "passed", "1");
    for (size_t i = 0; i < SKY_COUNT(uses); i++) {
        call_tool(b, "wander_test",
                  "{'source': 'var hp = 1 var bag = [] on tick destroy self end test `t` %s end'}", uses[i]);
        assert_result(b, "tests.0.failures.0.code", "'destroyed_entity'");
    }
}

static void a_flood_of_failures_and_logs_is_counted(void **state)
{
    bench *b = *state;
    run_source(
        b, "on tick log frame log frame end\\ntest `t`\\n while true do expect false wait frames 1 end end");
    assert_result(b, "tests.0.ticks", "121");
    assert_result(b, "tests.0.omittedFailures", "72");
    assert_result(b, "tests.0.omittedLogs", "42");
    run_source(b, "test `t` while true do end end");
    assert_result(b, "tests.0.failures.0.code", "'budget_exceeded'");
}

static void coverage_joins_all_tests_and_leaves_them_out(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "kit.wander", "fn used() return 1 end\nfn unused() return 2 end");
    run_source(
        b, "use `kit` var n = 0\\non key `a`\\n if n > 0 then\\n log 1\\n elif n < 0 then\\n log 2\\n "
           "else\\n log 3\\n end\\nend\\n"
           "test `up` n = kit.used() press `a` wait frames 1 end\\ntest `flat` press `a` wait frames 1 end");
    assert_result(b, "coverage.sources",
                  "[{'name':'Script','lines':5,'covered':4,'missed':[6]},{'name':'kit.wander','lines':2,'"
                  "covered':1,'missed':[2]}]");
}

static void a_draft_replaces_the_behavior_in_the_copy_alone(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Hero', 'behaviors': [{'name': 'Run', 'source': 'on start log `old` end'}, "
                  "{'name': 'Hum', 'source': 'on start log `hum` end'}]}, "
                  "{'name': 'Foe', 'behaviors': [{'name': 'Bite', 'source': 'on tick if frame == 3 log [][0] "
                  "end end'}]}");
    char *before = saved_text(b);
    call_tool(b, "wander_test",
              "{'entity': 1, 'name': 'Run', 'mode': 'scene', 'source': 'on start log `new` end test `t` wait "
              "1 end'}");
    assert_result(b, "tests.0.logs", "['new','hum']");
    assert_result(b, "tests.0.failures.0.script", "'Foe/Bite'");
    assert_saves_as(b, before);
    free(before);
    refuse(b, "invalid_argument", "wander_test", "{'source': '', 'mode': 'entity'}");
    refuse(b, "invalid_argument", "wander_test", "{'source': '', 'path': '.'}");
    refuse(b, "invalid_path", "wander_test", "{'path': '..'}");
}

static void a_link_out_of_the_sandbox_finds_nobody(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Hero', 'vars': {'foe': {'$entity': 2}}}, {'id': 2, 'name': 'Foe'}");
    call_tool(b, "wander_test",
              "{'entity': 1, 'source': 'var foe = none test `t` spawn(`cube`) expect not exists(foe) end'}");
    assert_result(b, "passed", "1");
}

static void a_run_survives_any_lack_of_memory(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "a.wander",
                    "on key 'k' log 1 end test 't' press 'k' wait 0.05 expect [1] == [2] end");
    write_scene(b, "{'name': 'Hero', 'behaviors': [{'name': 'A', 'path': 'a.wander'}]}");
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        test_fail_allocation(nth);
        sky_result result = sky_dispatch_text(b->workspace, sky_str_of("wander_test"),
                                              sky_str_of("{\"path\": \".\", \"coverage\": true}"), "test");
        struck = test_allocation_failed();
        if (result.is_error && result.code != SKY_ERR_OUT_OF_MEMORY)
            fail_msg("allocation %zu: %s", nth, result.text);
        sky_result_free(&result);
    }
}

static void a_script_that_does_not_compile_fails_no_test_of_another(void **state)
{
    bench *b = *state;
    load_script(b, "test `t` wait frames 1 expect find(`Hero`) end");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Draft', 'source': 'on tick', 'allow_errors': true}");
    call_tool(b, "wander_test", "{'entity': 1, 'name': 'Script', 'mode': 'scene'}");
    assert_result(b, "passed", "1");
    assert_contains(sky_json_str(result_at(b, "tests.0.logs.0")).data, "\"Draft\" does not compile");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_failure_shows_what_tells_the_sides_apart),
        BENCH_TEST(a_block_sees_the_state_and_calls_fns),
        BENCH_TEST(a_block_outlives_its_subject),
        BENCH_TEST(a_flood_of_failures_and_logs_is_counted),
        BENCH_TEST(coverage_joins_all_tests_and_leaves_them_out),
        BENCH_TEST(a_draft_replaces_the_behavior_in_the_copy_alone),
        BENCH_TEST(a_script_that_does_not_compile_fails_no_test_of_another),
        BENCH_TEST(a_link_out_of_the_sandbox_finds_nobody),
        BENCH_TEST(a_run_survives_any_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
