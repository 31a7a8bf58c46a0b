/* Weave's rounds, and what they do to the scene. */
#include "model_rig.h"

static void assert_draft(model_rig *rig, const char *source)
{
    const sky_json *draft = sky_json_get(rig->report, "draft");
    assert_string_equal(sky_json_str(sky_json_get(draft, "source")).data, source);
    assert_string_equal(model_json_text(rig, sky_json_get(draft, "spec")), SPIN_SPEC);
}

static void success_is_one_edit(void **state)
{
    model_rig *rig = *state;
    bench *b = rig->bench;
    char *before = saved_text(b);
    uint64_t revision = b->workspace->revision;
    setenv("SKYWALKER_WEAVE_NAME", "Ada", 1);
    model_says(rig, REPLY_OF(SPIN_SPEC, SPIN_TEST));
    model_says(rig, SPIN_REPLY);
    model_finish(rig, "stored");
    assert_contains(
        model_json_text(rig, rig->report),
        "\"name\":\"Spin\",\"actor\":\"agent:Ada\",\"state\":\"stored\",\"round\":2,\"rounds\":6");
    assert_contains(model_steps(rig),
                    "note: Asking for a repair, in round 2 of 6.\npass: The code compiles.\n"
                    "pass: The spec has 1 rule, and none lacks a test.\npass: 1 test passed.\n"
                    "pass: Stored");
    assert_null(sky_json_get(rig->report, "draft"));
    assert_int_equal(b->workspace->revision, revision + 1);

    call_tool(b, "entity_get", "{'entity': 'Coin'}");
    assert_result(b, "behaviors.0.intent", "'Turn round and round.'");
    assert_result(b, "behaviors.0.spec", SPIN_SPEC);
    assert_string_equal(sky_json_str(result_at(b, "behaviors.0.source")).data, SPIN_CODE);
    call_tool(b, "history", "{'action': 'list'}");
    assert_says(b, "agent:Ada");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_saves_as(b, before);
    free(before);
}

static void the_prompt_has_the_language_and_the_situation(void **state)
{
    model_rig *rig = *state;
    call_tool(rig->bench, "behavior_set", "{'entity': 'Coin', 'name': 'Glow', 'intent': 'It glows.'}");
    model_says(rig, SPIN_REPLY);
    model_finish(rig, "stored");
    const char *system = sky_json_str(sky_json_get(model_request(rig, 0), "system")).data;
    const char *taught[] = {"```wander", "## Pitfalls", "sin(radians: number) -> number -- ", "on click",
                            "spawn("};
    for (size_t i = 0; i < SKY_COUNT(taught); i++)
        assert_contains(system, taught[i]);
    const char *told[] = {"Neighbor",  "vars: {\"worth\":5}", "component transform: ",
                          "It glows.", "-- an early try",     "\"Spin\"\n\nTurn round and round."};
    for (size_t i = 0; i < SKY_COUNT(told); i++)
        assert_contains(model_question(rig, 0), told[i]);
}

static void the_prompt_is_bounded(void **state)
{
    model_rig *rig = *state;
    sky_buf entities = {0};
    sky_buf_printf(&entities, "{'name': 'Coin', 'vars': {'long': '%0100000d'}}", 1);
    for (int i = 0; i < 2000; i++)
        sky_buf_printf(&entities, ", {'name': 'Tree %d'}", i);
    load_scene(rig->bench, entities.data);
    sky_buf_free(&entities);
    rig->coin = rig->bench->workspace->scene->first->id;
    model_says(rig, SPIN_REPLY);
    model_finish(rig, "stored");
    assert_in_range(strlen(model_question(rig, 0)), 1000, 12000);
    assert_contains(model_question(rig, 0), "[cut]\ncomponent transform: ");
}

static void each_fault_goes_back_to_the_model(void **state)
{
    static const char *const cases[][3] = {
        /* The reply, and what the model and the person are told. */
        {"Which way should it turn?", "no code", "no code"},
        {REPLY_OF(SPIN_SPEC, "on tick\n  log nope\nend\n"), "2:7: error: ", "The code has 1 error. Line 2: "},
        {"```wander\n" SPIN_CODE "```", "no spec", "no spec"},
        {REPLY_OF("{rules}", SPIN_CODE), "line 1 is not JSON", "The spec cannot be read"},
        {REPLY_OF(SPIN_SPEC, SPIN_HANDLER), "names the test \"spins\"",
         "The rule \"It turns.\" has no test."},
        {REPLY_OF("{\"rules\": [\"It turns.\"]}", SPIN_CODE), "has no test", "has no test"},
        {REPLY_OF(SPIN_SPEC, "test \"spins\" if false then expect true end end\n"), "no expect", "no expect"},
        {REPLY_OF(SPIN_SPEC, SPIN_TEST), "left side was 0", "fail: The test \"spins\" fails at line 3: "},
        {REPLY_OF(SPIN_SPEC, "on start while true do end end\n" SPIN_TEST), "budget_exceeded", "steps"},
        {REPLY_OF(SPIN_SPEC, "test \"spins\" wait until false end\n"), "after 60 s", "timed out"},
    };
    model_rig *rig = *state;
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        mock_reset(rig->server);
        model_says(rig, cases[i][0]);
        model_says(rig, SPIN_REPLY);
        model_finish(rig, "stored");
        assert_contains(model_question(rig, 1), cases[i][1]);
        assert_contains(model_steps(rig), cases[i][2]);
    }
}

static void tests_may_stand_outside_the_behavior(void **state)
{
    model_rig *rig = *state;
    model_says(rig, REPLY_OF(SPIN_SPEC, "behavior Spin\n" SPIN_HANDLER "end\n" SPIN_TEST));
    model_finish(rig, "stored");
}

static void too_many_tests_are_not_run(void **state)
{
    model_rig *rig = *state;
    const char *reply = "```json\n" SPIN_SPEC "\n```\n```wander\n" SPIN_CODE;
    for (int i = 0; i < 32; i++)
        reply = sky_arena_printf(&rig->arena, "%stest \"t%d\" expect true end\n", reply, i);
    model_says(rig, reply);
    model_says(rig, SPIN_REPLY);
    model_finish(rig, "stored");
    assert_contains(model_question(rig, 1), "more than 32 tests");
}

static void a_repair_may_give_one_block(void **state)
{
    model_rig *rig = *state;
    model_says(rig, REPLY_OF("{\"rules\": [\"It turns.\"]}", SPIN_TEST));
    model_says(rig, "```json\n" SPIN_SPEC "\n```");
    model_says(rig, "```wander\n" SPIN_HANDLER "test \"spins\" expect self.worth == 5 end\n```");
    model_finish(rig, "stored");
    assert_int_equal(mock_request_count(rig->server), 3);
}

static void after_six_rounds_it_gives_up(void **state)
{
    model_rig *rig = *state;
    char *before = saved_text(rig->bench);
    uint64_t revision = rig->bench->workspace->revision;
    model_says(rig, REPLY_OF(SPIN_SPEC, "on start destroy self end\n" SPIN_TEST));
    model_finish(rig, "failed");
    assert_int_equal(mock_request_count(rig->server), 6);
    assert_contains(model_steps(rig), "fail: Stopped: no code passed in 6 rounds");
    assert_draft(rig, "on start destroy self end\n" SPIN_TEST);
    assert_int_equal(rig->bench->workspace->revision, revision);
    assert_saves_as(rig->bench, before);
    free(before);
}

static void assert_only_drafts(model_rig *rig, const char *reason)
{
    char *before = saved_text(rig->bench);
    model_finish(rig, "drafted");
    assert_contains(sky_json_str(sky_json_get(sky_json_get(rig->report, "steps")->last, "text")).data,
                    reason);
    assert_draft(rig, SPIN_CODE);
    assert_saves_as(rig->bench, before);
    free(before);
}

static void what_happened_meanwhile_is_not_overwritten(void **state)
{
    static const char *const cases[][3] = {
        {"behavior_set", "{'entity': 'Coin', 'name': 'Spin', 'source': '-- mine'}", "behavior was changed"},
        {"behavior_remove", "{'entity': 'Coin', 'name': 'Spin'}", "behavior was removed"},
        {"entity_update", "{'entity': 'Coin', 'vars': {'worth': 6}}", "entity was changed"},
        {"entity_delete", "{'entity': 'Coin'}", "entity was deleted"},
        {"scene_load", "{'path': 'main.sky.json'}", "another scene"},
        {"sim_control", "{'action': 'play'}", "playing"},
    };
    model_rig *rig = *state;
    model_says(rig, SPIN_REPLY);
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        bench_clear(rig->bench);
        load_scene(rig->bench, "{'name': 'Coin', 'behaviors': [{'name': 'Spin', 'source': '-- old'}]}");
        model_start(rig);
        call_tool(rig->bench, cases[i][0], "%s", cases[i][1]);
        assert_only_drafts(rig, cases[i][2]);
    }
}

static void a_behavior_that_appeared_or_lives_in_a_file_is_left_alone(void **state)
{
    model_rig *rig = *state;
    model_says(rig, SPIN_REPLY);
    test_write_file(rig->bench->folder, "spin.wander", "-- shared\n");
    model_start(rig);
    call_tool(rig->bench, "behavior_set", "{'entity': 'Coin', 'name': 'Spin', 'path': 'spin.wander'}");
    assert_only_drafts(rig, "behavior was changed");
    assert_only_drafts(rig, "the file spin.wander");
    char *file = project_file(rig->bench, "spin.wander");
    assert_string_equal(file, "-- shared\n");
    free(file);
}

static void other_work_is_not_in_the_way(void **state)
{
    model_rig *rig = *state;
    model_says(rig, SPIN_REPLY);
    model_start(rig);
    call_tool(rig->bench, "entity_delete", "{'entity': 'Neighbor'}");
    call_tool(rig->bench, "behavior_set", "{'entity': 'Coin', 'name': 'Glow', 'source': '-- other'}");
    call_tool(rig->bench, "sim_control", "{'action': 'play'}");
    call_tool(rig->bench, "sim_control", "{'action': 'stop'}");
    model_finish(rig, "stored");
}

static void an_entity_of_a_play_gets_only_a_draft(void **state)
{
    model_rig *rig = *state;
    model_says(rig, SPIN_REPLY);
    call_tool(rig->bench, "sim_control", "{'action': 'play'}");
    call_tool(rig->bench, "entity_create", "{'name': 'Spark'}");
    assert_true(sky_json_to_uint64(result_at(rig->bench, "id"), &rig->coin));
    model_start(rig);
    call_tool(rig->bench, "sim_control", "{'action': 'stop'}");
    call_tool(rig->bench, "entity_create", "{'name': 'Newcomer'}");
    assert_only_drafts(rig, "only in the play");
}

static void no_repair_is_asked_for_an_entity_that_is_gone(void **state)
{
    model_rig *rig = *state;
    model_says(rig, REPLY_OF(SPIN_SPEC, SPIN_TEST));
    model_start(rig);
    call_tool(rig->bench, "entity_delete", "{'entity': 'Coin'}");
    model_finish(rig, "failed");
    assert_contains(model_steps(rig), "Stopped: the entity was deleted.");
    assert_int_equal(mock_request_count(rig->server), 1);
}

static void a_bad_order_does_not_start(void **state)
{
    model_rig *rig = *state;
    sky_weave_order good = model_order(rig), orders[] = {good, good, good, good};
    orders[0].entity = 999;
    orders[1].name = sky_str_of("");
    orders[2].intent = sky_str_of(" \n");
    orders[3].source = sky_str_of(sky_arena_printf(&rig->arena, "%070000d", 0));
    const char *messages[] = {"999", "name", "intent is empty", "64 KiB"};
    for (size_t i = 0; i < SKY_COUNT(orders); i++) {
        sky_error err;
        assert_null(sky_weave_start(rig->bench->workspace, &orders[i], &err));
        assert_contains(err.message, messages[i]);
    }
}

static void any_allocation_may_fail(void **state)
{
    model_rig *rig = *state;
    sky_workspace *workspace = rig->bench->workspace;
    sky_weave_order order = model_order(rig);
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        mock_reset(rig->server);
        model_answers(rig, 429, "Retry-After: 0\r\n", "{'error': 'busy'}");
        model_says(rig, REPLY_OF(SPIN_SPEC, "nonsense\n"));
        model_says(rig, SPIN_REPLY);
        uint64_t revision = workspace->revision;
        sky_error err;
        test_fail_allocation(nth);
        sky_weave *weave = sky_weave_start(workspace, &order, &err);
        for (; weave && !sky_weave_is_over(weave); sky_weave_work(weave))
            mock_pause(sky_weave_idle_seconds(weave));
        struck = test_allocation_failed();

        sky_arena_reset(&rig->arena);
        rig->report = weave ? sky_weave_json(weave, &rig->arena) : NULL;
        bool stored = sky_str_is(sky_json_str(sky_json_get(rig->report, "state")), "stored");
        assert_true(stored || struck);
        assert_int_equal(workspace->revision, revision + stored);
        if (stored)
            call_tool(rig->bench, "history", "{'action': 'undo'}");
        else
            assert_contains(weave ? model_steps(rig) : err.message, "out of memory");
        sky_weave_destroy(weave);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(success_is_one_edit),
        MODEL_TEST(the_prompt_has_the_language_and_the_situation),
        MODEL_TEST(the_prompt_is_bounded),
        MODEL_TEST(each_fault_goes_back_to_the_model),
        MODEL_TEST(tests_may_stand_outside_the_behavior),
        MODEL_TEST(too_many_tests_are_not_run),
        MODEL_TEST(a_repair_may_give_one_block),
        MODEL_TEST(after_six_rounds_it_gives_up),
        MODEL_TEST(what_happened_meanwhile_is_not_overwritten),
        MODEL_TEST(a_behavior_that_appeared_or_lives_in_a_file_is_left_alone),
        MODEL_TEST(other_work_is_not_in_the_way),
        MODEL_TEST(an_entity_of_a_play_gets_only_a_draft),
        MODEL_TEST(no_repair_is_asked_for_an_entity_that_is_gone),
        MODEL_TEST(a_bad_order_does_not_start),
        MODEL_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
