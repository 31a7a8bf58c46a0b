/* Behaviors, the play, input and the log. */
#include "bench.h"

static void step(bench *b, int ticks)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': %d}", ticks);
}

static void wander_check_reports_without_failing(void **state)
{
    bench *b = *state;
    call_tool(b, "wander_check",
              "{'source': 'behavior Spin\\nvar speed = 1\\non tick\\n log speed\\nend\\nend'}");
    assert_result(b, "ok", "true");
    assert_says(b, "behavior Spin; vars: speed; handlers: tick");
    call_tool(b, "wander_check", "{'source': 'var speed = 1\\non tick\\n log sped\\nend'}");
    assert_result(b, "ok", "false");
    assert_says(b, "3:6: error: ");
    assert_says(b, "\n  hint: ");
}

static void behavior_set_keeps_what_it_is_not_given(void **state)
{
    bench *b = *state;
    load_script(b, "var n = 1");
    call_tool(b, "behavior_set",
              "{'entity': 1, 'name': 'Script', 'intent': 'Count.', 'spec': {'summary': 'One.'}}");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Script', 'enabled': false}");
    call_tool(b, "entity_get", "{'entity': 1}");
    assert_result(b, "behaviors",
                  "[{'name':'Script','intent':'Count.','source':'var n = "
                  "1','enabled':false,'spec':{'summary':'One.'}}]");
    refuse(b, "invalid_value", "behavior_set", "{'entity': 1, 'name': ''}");
}

static void a_source_with_errors_needs_allow_errors(void **state)
{
    bench *b = *state;
    load_script(b, "var n = 1");
    char *before = scene_text(b);
    refuse(b, "compile_error", "behavior_set",
           "{'entity': 1, 'name': 'Script', 'source': 'on tick log m end'}");
    assert_result(b, "ok", "false");
    assert_result(b, "diagnostics.0.line", "1");
    assert_says(b, "1:13: error: ");
    refuse(b, "batch_failed", "batch",
           "{'operations': [{'tool': 'behavior_set', 'args': {'entity': 1, 'name': 'B', 'source': 'on tick "
           "log m end'}}]}");
    assert_result(b, "cause.errors", "1");
    assert_says(b, "1:13: error: ");
    assert_scene_is(b, before);
    free(before);

    call_tool(b, "behavior_set",
              "{'entity': 1, 'name': 'Script', 'source': 'on tick log m end', 'allow_errors': true}");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Script', 'intent': 'Later.'}");
    step(b, 1);
    assert_result(b, "messages.0.kind", "'compile_error'");
}

static void the_example_in_the_description_compiles(void **state)
{
    bench *b = *state;
    sky_error err;
    const sky_tool *tool = sky_registry_find(&b->workspace->registry, sky_str_of("behavior_set"), &err);
    sky_str text = sky_str_of(tool->description), fence = sky_str_of("```");
    size_t start = sky_str_find(text, fence, 0) + fence.size;
    sky_program *program =
        sky_sim_compile(b->workspace->sim, sky_str_slice(text, start, sky_str_find(text, fence, start)));
    assert_int_equal(sky_program_diagnostics(program).count, 0);
    sky_program_free(program);
}

static void the_play_goes_through_its_states(void **state)
{
    bench *b = *state;
    static const char *const course[][2] = {
        {"pause", "'editing'"}, {"step", "'paused'"},  {"play", "'playing'"},   {"step", "'playing'"},
        {"pause", "'paused'"},  {"stop", "'editing'"}, {"status", "'editing'"},
    };
    for (size_t i = 0; i < SKY_COUNT(course); i++) {
        call_tool(b, "sim_control", "{'action': '%s'}", course[i][0]);
        assert_result(b, "state", course[i][1]);
        assert_int_equal(result_size(b, "hash"), sky_workspace_is_playing(b->workspace) ? 16 : 0);
    }
    step(b, 30);
    assert_says(b, "paused at frame 30 (0.5 s), hash ");
}

static void edits_during_a_play_are_temporary(void **state)
{
    bench *b = *state;
    load_script(b, "var ticks = 0\\non tick ticks += 1 end");
    char *before = scene_text(b);
    step(b, 5);
    call_tool(b, "entity_create", "{'name': 'Ghost'}");
    assert_says(b, "temporary");
    assert_result(b, "temporary", "true");
    refuse(b, "invalid_state", "history", "{'action': 'undo'}");
    refuse(b, "batch_failed", "batch",
           "{'operations': [{'tool': 'entity_delete', 'args': {'entity': 1}}, {'tool': 'x'}]}");
    step(b, 2);
    call_tool(b, "entity_get", "{'entity': 'Hero'}");
    assert_result(b, "vars", "{'ticks':7}");
    call_tool(b, "history", "{'action': 'list'}");
    assert_result(b, "total", "1");

    call_tool(b, "sim_control", "{'action': 'stop'}");
    assert_scene_is(b, before);
    free(before);
}

static void input_reaches_the_next_tick(void **state)
{
    bench *b = *state;
    load_script(b, "on key `x` log `x` end\\non click log `click` end\\non event `go` log data.n end\\n"
                   "on tick log key(`w`) end");
    call_tool(
        b, "sim_input",
        "{'press': ['x'], 'hold': ['w'], 'click': 1, 'event': 'go', 'data': {'n': 4}, 'target': 'Hero'}");
    assert_says(b, "press x, hold w, click #1 Hero, event \"go\" to #1 Hero");
    step(b, 3);
    assert_says(b, "\n#1 Script:3: 4\n#1 Script:1: x\n#1 Script:2: click\n#1 Script:4: true (3 times)");

    refuse(b, "invalid_arguments", "sim_input", "{'release': ['w'], 'target': 1}");
    step(b, 1);
    assert_result(b, "messages",
                  "[{'kind':'log','entity':1,'script':'Script','line':4,'text':'true','count':1}]");
    call_tool(b, "sim_input", "{'release': ['w']}");
    step(b, 1);
    assert_result(b, "messages.0.text", "'false'");
}

static void an_error_carries_its_code_and_column(void **state)
{
    bench *b = *state;
    load_script(b, "var zero = 0\\non start\\n  log 1 / zero\\nend");
    step(b, 1);
    assert_result(b, "messages.0.code", "'division_by_zero'");
    assert_says(b, "#1 Script:3:9: runtime_error [division_by_zero]: ");
}

static void the_log_keeps_the_latest_500_across_stop(void **state)
{
    bench *b = *state;
    load_script(b, "on tick log frame end");
    step(b, 700);
    assert_int_equal(result_size(b, "messages"), 700);
    assert_says(b, "of 700 messages shown");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    assert_result(b, "messages", "[]");
    call_tool(b, "logs", "{'limit': 1000}");
    assert_int_equal(result_size(b, "messages"), 500);
    assert_result(b, "messages.0.text", "'200'");
    assert_says(b, "the latest 500 of 700");
    call_tool(b, "logs", "{'limit': 1, 'offset': 1}");
    assert_result(b, "messages.0.text", "'698'");
}

static void a_flood_is_bounded_and_hides_no_error(void **state)
{
    bench *b = *state;
    load_script(b, "var long = `x`\\non start repeat 17 times long = long + long end end\\n"
                   "on tick\\n log str(frame) + long\\n log 1 / (frame - 999)\\nend");
    step(b, 1000);
    assert_in_range(result_size(b, "messages"), 100, 600);
    assert_int_equal(result_size(b, "messages.0.text"), SKY_LOG_TEXT_LIMIT);
    assert_result(b, "messages.0.omittedBytes", "114689");
    assert_non_null(result_at(b, "omittedMessages"));
    assert_says(b, "[division_by_zero]");
    assert_says(b, "of 2000 messages shown, with 1 error in all");
}

static void count_message(void *count, const sky_message *message)
{
    (void)message;
    ++*(int *)count;
}

static void a_host_hears_every_message(void **state)
{
    bench *b = *state;
    int heard = 0;
    load_script(b, "on tick log `again` end");
    b->workspace->hooks = (sky_workspace_hooks){.on_message = count_message, .context = &heard};
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 100}");
    assert_int_equal(heard, 100);
    assert_result(b, "messages.0.count", "100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(wander_check_reports_without_failing),
        BENCH_TEST(behavior_set_keeps_what_it_is_not_given),
        BENCH_TEST(a_source_with_errors_needs_allow_errors),
        BENCH_TEST(the_example_in_the_description_compiles),
        BENCH_TEST(the_play_goes_through_its_states),
        BENCH_TEST(edits_during_a_play_are_temporary),
        BENCH_TEST(input_reaches_the_next_tick),
        BENCH_TEST(an_error_carries_its_code_and_column),
        BENCH_TEST(the_log_keeps_the_latest_500_across_stop),
        BENCH_TEST(a_flood_is_bounded_and_hides_no_error),
        BENCH_TEST(a_host_hears_every_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
