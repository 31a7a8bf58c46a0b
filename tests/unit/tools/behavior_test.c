/* Attaching and removing behaviors, inline and by path, and what their specs cover. */
#include "bench.h"

#include "tools/behaviors.h"

static void assert_behavior(bench *b, const char *entity, const char *expected)
{
    call_tool(b, "entity_get", "{'entity': '%s'}", entity);
    assert_result(b, "behaviors.0", expected);
}

static void a_path_is_saved_in_one_spelling_and_without_the_code(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "scripts/hum.wander", "var pitch = 3 on tick end");
    call_tool(b, "entity_create", "{'name': 'Hive'}");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Hum', 'path': 'asset:./scripts/hum.wander'}");
    assert_result(b, "behaviors.0.vars", "['pitch']");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Hum', 'intent': 'Hum.'}");
    call_tool(b, "entity_duplicate", "{'entity': 1, 'name': 'Copy'}");
    call_tool(b, "scene_save", "{'path': 'main.sky.json'}");
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    assert_result(b, "warnings", "[]");
    assert_behavior(b, "2", "{'name':'Hum','intent':'Hum.','path':'scripts/hum.wander','enabled':true}");
}

static void a_source_and_a_path_replace_each_other(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "hum.wander", "on tick end");
    load_script(b, "var a = 1");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Script', 'path': 'hum.wander', 'source': ''}");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Script', 'source': 'var b = 2', 'path': ''}");
    assert_says(b, "hum.wander is as it was");
    assert_behavior(b, "Hero", "{'name':'Script','intent':'','source':'var b = 2','enabled':true}");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_behavior(b, "Hero", "{'name':'Script','intent':'','path':'hum.wander','enabled':true}");
    refuse(b, "invalid_arguments", "behavior_set",
           "{'entity': 1, 'name': 'Script', 'source': 'var c = 3', 'path': 'hum.wander'}");
}

static void a_path_must_lead_to_wander_in_the_project(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "hum.wander", "on tick log nope end");
    test_write_file(b->folder, "notes.txt", "");
    call_tool(b, "entity_create", "{'name': 'Hive'}");
    refuse(b, "not_found", "behavior_set", "{'entity': 1, 'name': 'B', 'path': 'hum'}");
    refuse(b, "not_found", "behavior_set", "{'entity': 1, 'name': 'B', 'path': 'hun.wander'}");
    assert_says(b, "did you mean \"hum.wander\"?");
    refuse(b, "compile_error", "behavior_set", "{'entity': 1, 'name': 'B', 'path': 'hum.wander'}");
    assert_says(b, "hum.wander has 1 error");
    refuse(b, "invalid_path", "behavior_set", "{'entity': 1, 'name': 'B', 'path': 'notes.txt'}");
    refuse(b, "invalid_path", "behavior_set",
           "{'entity': 1, 'name': 'B', 'path': '../a.wander', 'allow_errors': true}");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'B', 'path': 'later.wander', 'allow_errors': true}");
    assert_result(b, "diagnostics.0.code", "'not_found'");
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'B', 'enabled': false}");
    assert_behavior(b, "Hive", "{'name':'B','intent':'','path':'later.wander','enabled':false}");
}

static void a_scene_with_faulty_paths_loads_and_loses_nothing(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "torn.wander", "on tick\n  log nope\nend");
    test_write_file(b->folder, "latin.wander", "\n\n-- caf\xe9");
    test_write_file(b->folder, "fine.wander", "on start log 'file' end");
    load_scene(b, "{'name': 'Hive', 'behaviors': [{'path': 'gone.wander'}, {'path': 'torn.wander'},"
                  " {'path': '../out.wander'}, {'path': 'latin.wander'}, {'path': 'main.sky.json'},"
                  " {'path': 'fine.wander', 'source': 'on start log `inline` end'}]}");
    assert_int_equal(result_size(b, "warnings"), 6);
    assert_says(b, "has both a source and a path");
    assert_says(b, "the project has no file \"gone.wander\"");
    assert_says(b, "torn.wander, line 2: ");
    assert_says(b, "leads outside the project");
    assert_says(b, "is not the path of a Wander file");

    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 2}");
    assert_int_equal(result_size(b, "messages"), 6);
    assert_result(b, "messages.0.file", "'gone.wander'");
    assert_result(b, "messages.2.code", "'invalid_path'");
    assert_result(b, "messages.3.line", "3");
    assert_result(b, "messages.5.text", "'inline'");
    call_tool(b, "entity_get", "{'entity': 1}");
    assert_result(b, "behaviors.2.path", "'../out.wander'");
    assert_result(b, "behaviors.5.path", "'fine.wander'");
}

static void a_moved_file_takes_its_behaviors_along(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "hum.wander", "on tick end");
    load_scene(b,
               "{'name': 'Hive', 'behaviors': [{'source': ''}, {'path': './hum.wander', 'spec': {'a': 1}}]},"
               "{'name': 'Rock'}");
    call_tool(b, "asset_info", "{'asset': 'hum.wander'}");
    assert_says(b, "Hive");
    call_tool(b, "asset_move", "{'asset': 'hum.wander', 'to': 'bees/'}");
    assert_result(b, "references", "1");
    call_tool(b, "entity_get", "{'entity': 1}");
    assert_null(result_at(b, "behaviors.0.path"));
    assert_result(b, "behaviors.1",
                  "{'name':'Behavior','intent':'','path':'bees/hum.wander','enabled':true,'spec':{'a':1}}");
}

static bool append_comment(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_str source, name = sky_str_of("B");
    const sky_behavior *behavior = sky_call_behavior(call, entity, name, err);
    if (!behavior || !sky_call_source_of(call, behavior, &source, err))
        return false;
    source = sky_str_of(sky_arena_printf(call->arena, "%s -- more", source.data));
    return sky_call_store_source(call, entity, name, source, NULL, err);
}

static void a_tool_reads_and_stores_code_wherever_it_is(void **state)
{
    static const sky_param params[] = {SKY_ENTITY_PARAM, {0}};
    static const sky_tool tool = {"append",       "Append", "Appends.",           "wander",
                                  SKY_TOOL_EDITS, params,   .run = append_comment};
    static const sky_tool_family family = {&tool, 1};
    bench *b = *state;
    bench_restart(b, &family);
    test_write_file(b->folder, "hum.wander", "var b = 2");
    load_scene(b, "{'name': 'Own', 'behaviors': [{'name': 'B', 'intent': 'Kept.', 'source': 'var a = 1'}]},"
                  "{'name': 'Shared', 'behaviors': [{'name': 'B', 'path': 'hum.wander'}]},"
                  "{'name': 'Lost', 'behaviors': [{'name': 'B', 'path': 'hun.wander'}]}");
    call_tool(b, "append", "{'entity': 'Own'}");
    assert_behavior(b, "Own", "{'name':'B','intent':'Kept.','source':'var a = 1 -- more','enabled':true}");
    call_tool(b, "append", "{'entity': 'Shared'}");
    assert_behavior(b, "Shared", "{'name':'B','intent':'','path':'hum.wander','enabled':true}");
    char *text = project_file(b, "hum.wander");
    assert_string_equal(text, "var b = 2 -- more");
    free(text);
    refuse(b, "not_found", "append", "{'entity': 'Lost'}");
    assert_says(b, "did you mean \"hum.wander\"?");
}

static void a_removal_names_a_near_miss_and_can_be_undone(void **state)
{
    bench *b = *state;
    load_script(b, "on tick end");
    char *before = scene_text(b);
    refuse(b, "not_found", "behavior_remove", "{'entity': 1, 'name': 'Scrip'}");
    assert_says(b, "did you mean \"Script\"?");
    call_tool(b, "behavior_remove", "{'entity': 1, 'name': 'Script'}");
    assert_result(b, "removed", "'Script'");
    call_tool(b, "entity_get", "{'entity': 1}");
    assert_null(result_at(b, "behaviors"));
    call_tool(b, "history", "{'action': 'undo'}");
    assert_scene_is(b, before);
    free(before);
}

/* Specs */

static void coverage_spans_the_behaviors_of_a_script(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "mill.wander",
                    "fn half(x) return x / 2 end test 'halves' end test 'same' end\n"
                    "behavior Wheel intent 'Grind.' param pace = 2 in 0..5 'turns' param tint = #f00\n"
                    "  var flour = 0 state Idle on tick end end test 'turns' end test 'same' end end\n"
                    "behavior Bell on event 'full' end test 'rings' end end");
    call_tool(b, "entity_create", "{'name': 'Mill', 'vars': {'pace': 9}}");
    call_tool(b, "behavior_set",
              "{'entity': 1, 'name': 'B', 'path': 'mill.wander', 'spec': {'rules': ['Plain.',"
              " {'text': 'Turns.', 'tests': ['halves', 'stops']}, {'text': 'Rings.', 'tests': ['rings']}]}}");
    assert_null(result_at(b, "warnings"));
    call_tool(b, "behavior_spec", "{'entity': 1, 'name': 'B'}");
    assert_result(b, "intent", "'Grind.'");
    assert_result(
        b, "coverage",
        "{'rules':3,'covered':2,'uncovered_rules':['Plain.'],"
        "'missing_tests':[{'rule':'Turns.','test':'stops'}],'tests_without_rule':['same','turns']}");
    assert_result(b, "derived.triggers", "['Idle: tick','event `full`']");
    assert_result(b, "derived.states", "['Idle']");
    assert_result(b, "derived.functions", "['half']");
    assert_result(b, "derived.vars", "[{'name':'flour','type':'number'}]");
    assert_result(b, "derived.params.0",
                  "{'name':'pace','type':'number','default':2,'min':0,'max':5,'doc':'turns','value':9}");
    assert_result(b, "derived.params.1.value", "[1,0,0,1]");
    assert_says(b, "2 of 3 rules");
}

static void assert_next_step(bench *b, const char *args, const char *part)
{
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Script', 'allow_errors': true, %s}", args);
    call_tool(b, "behavior_spec", "{'entity': 1, 'name': 'Script'}");
    assert_contains(sky_json_str(result_at(b, "next_step")).data, part);
}

static void the_next_step_follows_the_first_gap(void **state)
{
    bench *b = *state;
    load_script(b, "");
    assert_next_step(b, "'intent': 'Idle.'", "turn the intent into rules");
    assert_next_step(b, "'spec': {'rules': ['Idles.']}", "for each rule that has none");
    assert_next_step(b, "'spec': {'rules': [{'text': 'Idles.', 'tests': ['t']}]}", "that the rules name");
    assert_next_step(b, "'source': 'test `t` expect nope end'", "mend the errors");
    assert_result(b, "coverage.covered", "1");
    assert_result(b, "diagnostics.0.code", "'unknown_name'");
    assert_null(result_at(b, "derived"));
    assert_next_step(b, "'source': 'test `t` ('", "mend the errors");
    assert_next_step(b, "'path': 'gone.wander'", "mend the errors");
    assert_next_step(b, "'source': 'test `t` end'", "run wander_test");
    assert_next_step(b, "'spec': {}", "turn the intent into rules");
    assert_result(b, "spec", "{}");
}

static void a_misshapen_spec_is_kept_with_warnings(void **state)
{
    bench *b = *state;
    load_script(b, "test `t` end");
    const char *spec =
        "{'sumary':1,'owner':2,'rules':[7,{'text':'A.','test':['t']},{'text':'B.','tests':'t'}]}";
    call_tool(b, "behavior_set", "{'entity': 1, 'name': 'Script', 'spec': %s}", spec);
    assert_int_equal(result_size(b, "warnings"), 4);
    assert_says(b, "spec.rules[1]: \"test\" is kept but not read; did you mean \"tests\"?");
    call_tool(b, "behavior_spec", "{'entity': 1, 'name': 'Script'}");
    assert_result(b, "spec", spec);
    assert_result(b, "coverage.covered", "0");

    load_scene(b, "{'behaviors': [{'name': 'B', 'spec': ['prose']}]}");
    call_tool(b, "behavior_spec", "{'entity': 1, 'name': 'B'}");
    assert_result(b, "coverage.rules", "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_path_is_saved_in_one_spelling_and_without_the_code),
        BENCH_TEST(a_source_and_a_path_replace_each_other),
        BENCH_TEST(a_path_must_lead_to_wander_in_the_project),
        BENCH_TEST(a_scene_with_faulty_paths_loads_and_loses_nothing),
        BENCH_TEST(a_moved_file_takes_its_behaviors_along),
        BENCH_TEST(a_tool_reads_and_stores_code_wherever_it_is),
        BENCH_TEST(a_removal_names_a_near_miss_and_can_be_undone),
        BENCH_TEST(coverage_spans_the_behaviors_of_a_script),
        BENCH_TEST(the_next_step_follows_the_first_gap),
        BENCH_TEST(a_misshapen_spec_is_kept_with_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
