/* wander_profile. */
#include "bench.h"

#define BUSY "on start log `hi` end\\non tick\\n  repeat 50 times end\\nend"

static void lines_and_handlers_are_ranked(void **state)
{
    bench *b = *state;
    load_script(b, BUSY);
    call_tool(b, "wander_profile", "{'ticks': 4, 'by': 'steps', 'top': 1}");
    assert_result(b, "steps", "214");
    assert_result(b, "handlers.total", "2");
    assert_int_equal(result_size(b, "handlers.top"), 1);
    assert_result(b, "handlers.top.0.handler", "'on tick'");
    assert_result(b, "handlers.top.0.runs", "4");
    assert_result(b, "lines.top.0.code", "'repeat 50 times end'");
    assert_result(b, "lines.top.0.steps", "200");
    assert_result(b, "messages.0.text", "'hi'");
    assert_says(b, "and 1 more");
    assert_false(sky_workspace_is_playing(b->workspace));
}

static void a_module_has_one_row_for_all_that_use_it(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "work.wander", "fn toil()\r\n  repeat 70 times end\r\nend");
    load_script(b, "use `work`\\non tick work.toil() end");
    call_tool(b, "behavior_set",
              "{'entity': 1, 'name': 'More', 'source': 'use `work`\\non start work.toil() end'}");
    call_tool(b, "wander_profile", "{'ticks': 2, 'by': 'steps'}");
    assert_result(b, "lines.top.0.script", "'work.wander'");
    assert_result(b, "lines.top.0.code", "'repeat 70 times end'");
    assert_result(b, "lines.top.0.steps", "210");
    assert_null(result_at(b, "lines.top.0.entity"));
}

static void a_play_goes_on_past_its_breakpoints(void **state)
{
    bench *b = *state;
    load_script(b, BUSY);
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 5}");
    call_tool(b, "wander_break_set", "{'line': 3}");
    call_tool(b, "wander_profile", "{'ticks': 3, 'scripts': false}");
    assert_result(b, "firstFrame", "5");
    assert_result(b, "steps", "153");
    assert_result(b, "systems.0.name", "'setup'");
    assert_null(result_at(b, "lines"));
    call_tool(b, "wander_profile", "{'ticks': 2}");
    assert_int_equal(sky_sim_clock(b->workspace->sim).frame, 10);

    call_tool(b, "sim_control", "{'action': 'step'}");
    refuse(b, "paused_in_debugger", "wander_profile", "{}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(lines_and_handlers_are_ranked),
        BENCH_TEST(a_module_has_one_row_for_all_that_use_it),
        BENCH_TEST(a_play_goes_on_past_its_breakpoints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
