/* Each call is made again and again, with one allocation after another failing. It must either succeed, or
 * answer out_of_memory and leave the scene, the history and the file as they were. */
#include "bench.h"
#include "scene/history.h"

#define SOURCE "var n = 0\\non tick\\n  n += 1\\n  log [n, \\\"ticks\\\"]\\nend"

typedef struct trial {
    const char *tool, *args;
} trial;

/* Plain JSON, because the bench's shorthand would need memory of its own. */
static const trial edits[] = {
    {"entity_create", "{\"name\": \"Lamp\", \"parent\": \"Cube\", \"color\": \"#fff\", \"tags\": [\"a\"],"
                      " \"vars\": \"{\\\"v\\\": [1]}\", \"components\": {\"light\": {\"range\": -1}}}"},
    {"entity_update",
     "{\"entity\": 2, \"name\": \"Box\", \"vars\": {\"a\": {\"b\": 1}}, \"components\": {\"mesh\": null}}"},
    {"transform", "{\"entity\": 2, \"translate\": [1, 0, 0]}"},
    {"sim_teleport", "{\"entity\": 2, \"position\": [1, 0, 0]}"},
    {"entity_duplicate", "{\"entities\": [1, 2], \"count\": 3, \"offset\": [1, 0, 0]}"},
    {"entity_delete", "{\"entity\": 2}"},
    {"environment_update", "{\"preset\": \"sunset\", \"lut\": \"a.cube\"}"},
    {"behavior_set", "{\"entity\": 1, \"name\": \"B\", \"source\": \"" SOURCE "\", \"spec\": {\"a\": 1}}"},
    {"behavior_set", "{\"entity\": 2, \"name\": \"Count\", \"path\": \"a.wander\", \"allow_errors\": true}"},
    {"behavior_remove", "{\"entity\": 2, \"name\": \"Count\"}"},
    {"sim_input", "{\"hold\": [\"w\"], \"click\": 1, \"event\": \"go\", \"data\": {\"n\": [1]}}"},
    {"sim_input",
     "{\"actions\": [\"jump\", {\"name\": \"fire\"}], \"axes\": [{\"name\": \"move\"}], \"after\": 2}"},
};

static const trial others[] = {
    {"scene_overview", ""},
    {"input_map", "{\"catalog\": true}"},
    {"input_map", "{\"operation\": \"set_action\", \"name\": \"dash\", \"bindings\": [\"key:q\"]}"},
    {"input_map", "{\"operation\": \"add_preset\", \"preset\": \"drive\"}"},
    {"scene_query", "{\"tag\": \"static\"}"},
    {"entity_get", "{\"entity\": \"Cube\"}"},
    {"environment_get", ""},
    {"engine_info", ""},
    {"component_schema", ""},
    {"tool_help", "{\"query\": \"scene\"}"},
    {"wander_check", "{\"source\": \"" SOURCE "\"}"},
    {"behavior_spec", "{\"entity\": 2, \"name\": \"Count\"}"},
    {"logs", ""},
    {"history", "{\"action\": \"undo\"}"},
    {"scene_new", ""},
    {"scene_load", "{\"path\": \"main.sky.json\"}"},
    {"scene_save", ""},
    {"batch", "{\"operations\": [{\"tool\": \"entity_create\", \"args\": {\"name\": \"A\"}}, {\"tool\": "
              "\"scene_save\"},"
              " {\"tool\": \"scene_save\", \"args\": {\"path\": \"copy.sky.json\"}}]}"},
};

static void prepare(bench *b, bool playing)
{
    bench_restart(b, NULL);
    call_tool(b, "scene_new", "{}");
    call_tool(b, "behavior_set",
              "{'entity': 2, 'name': 'Count', 'source': '" SOURCE
              " param p = 1 test `t` end', 'spec': {'rules': [{'text': 'R.', 'tests': ['t', 'u']}]}}");
    call_tool(b, "scene_save", "{'path': 'main.sky.json'}");
    call_tool(b, "transform", "{'entity': 3, 'translate': [0, 1, 0]}");
    if (playing)
        call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1}");
}

/* Tells whether the failure struck. */
static bool dispatch_failing(bench *b, const trial *t, size_t nth)
{
    sky_result_free(&b->result);
    test_fail_allocation(nth);
    b->result = sky_dispatch_text(b->workspace, sky_str_of(t->tool), sky_str_of(t->args), b->actor);
    bool struck = test_allocation_failed();
    if (b->result.is_error && b->result.code != SKY_ERR_OUT_OF_MEMORY)
        fail_msg("%s, allocation %zu: %s", t->tool, nth, b->result.text);
    return struck;
}

static void assert_untouched(const bench *b, const char *scene, const char *file, uint64_t revision,
                             size_t input)
{
    char *file_now = project_file(b, "main.sky.json");
    assert_string_equal(file_now, file);
    free(file_now);
    assert_scene_is(b, scene);
    assert_string_equal(sky_workspace_path(b->workspace), "main.sky.json");
    assert_int_equal(b->workspace->revision, revision);
    assert_int_equal(sky_history_count(b->workspace->scene), 2);
    assert_int_equal(sky_sim_input_mark(b->workspace->sim), input);
}

static void try_every_failure(bench *b, const trial *t, bool playing)
{
    prepare(b, playing);
    char *before = scene_text(b), *file = project_file(b, "main.sky.json");
    uint64_t revision = b->workspace->revision;
    size_t input = sky_sim_input_mark(b->workspace->sim);
    dispatch_failing(b, t, SIZE_MAX / 2);
    char *after = scene_text(b);

    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        prepare(b, playing);
        struck = dispatch_failing(b, t, nth);
        if (b->result.is_error)
            assert_untouched(b, before, file, revision, input);
        else
            assert_scene_is(b, after);
    }
    free(before);
    free(after);
    free(file);
}

static void calls_while_editing(void **state)
{
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(edits); i++)
        try_every_failure(b, &edits[i], false);
    for (size_t i = 0; i < SKY_COUNT(others); i++)
        try_every_failure(b, &others[i], false);
}

static void edits_during_a_play(void **state)
{
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(edits); i++)
        try_every_failure(b, &edits[i], true);
}

static void a_step_never_reaches_the_edited_scene(void **state)
{
    bench *b = *state;
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        prepare(b, false);
        char *before = scene_text(b);
        struck = dispatch_failing(
            b,
            &(trial){
                "sim_control",
                "{\"action\": \"step\", \"ticks\": 3, \"until\": \"frame > 5\", \"watch\": [\"[time]\"]}"},
            nth);
        call_tool(b, "logs", "{}");
        call_tool(b, "sim_control", "{'action': 'stop'}");
        assert_scene_is(b, before);
        free(before);
    }
}

static void a_workspace_starts_whole_or_not_at_all(void **state)
{
    bench *b = *state;
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        sky_error err;
        test_fail_allocation(nth);
        sky_workspace *workspace =
            sky_workspace_create(&(sky_workspace_config){b->folder, &sky_core_components}, &err);
        struck = test_allocation_failed();
        assert_true(workspace || err.code == SKY_ERR_OUT_OF_MEMORY);
        sky_workspace_destroy(workspace);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(calls_while_editing),
        BENCH_TEST(edits_during_a_play),
        BENCH_TEST(a_step_never_reaches_the_edited_scene),
        BENCH_TEST(a_workspace_starts_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
