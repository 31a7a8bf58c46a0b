/* Batches and the history. */
#include <stdio.h>

#include "crash.h"
#include "random_edits.h"

static void a_batch_is_one_entry_and_sees_its_own_entities(void **state)
{
    bench *b = *state;
    call_tool(b, "batch",
              "{'label': 'Camp', 'operations': [{'tool': 'entity_create', 'args': {'name': 'Camp'}},"
              "{'tool': 'tool_call', 'args': {'tool': 'entity_create', 'args': {'name': 'Tent', 'parent': "
              "'Camp'}}},"
              "{'tool': 'environment_update', 'args': {'exposure': 99}},"
              "{'tool': 'entity_get', 'args': {'entity': 'Tent'}}]}");
    assert_result(b, "results.3.parent", "1");
    assert_result(b, "revision", "1");
    assert_int_equal(result_size(b, "results.2.warnings"), 1);
    assert_says(b, "ok: 4 operations\n0. created #1 Camp");
    assert_says(b, "3. {\"id\":2");
    assert_says(b, "warning: operation 2: ");
    call_tool(b, "history", "{'action': 'list'}");
    assert_result(
        b, "entries",
        "[{'serial':1,'actor':'tester','label':'Camp','entities':[1,2],'environment':true,'undone':false}]");
}

static void a_failed_batch_takes_everything_back(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}");
    call_tool(b, "entity_create", "{'name': 'Undone'}");
    call_tool(b, "history", "{'action': 'undo'}");
    size_t input = sky_sim_input_mark(b->workspace->sim);
    refuse(b, "batch_failed", "batch",
           "{'operations': [{'tool': 'entity_delete', 'args': {'entity': 'Wall'}},"
           "{'tool': 'scene_save', 'args': {'path': 'copy.sky.json'}}, {'tool': 'scene_save'},"
           "{'tool': 'sim_input', 'args': {'hold': ['w']}}, {'tool': 'entity_get', 'args': {'entity': "
           "'Wall'}}]}");
    assert_result(b, "index", "4");
    assert_result(b, "tool", "'entity_get'");
    assert_result(b, "cause.error", "'not_found'");
    assert_says(b, "error [batch_failed]: operation 4 failed");

    assert_null(project_file(b, "copy.sky.json"));
    assert_string_equal(sky_workspace_path(b->workspace), "main.sky.json");
    assert_int_equal(sky_sim_input_mark(b->workspace->sim), input);
    call_tool(b, "history", "{'action': 'redo'}");
    assert_names(b, "Wall Undone");
}

static void a_batch_can_save_more_than_once(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}");
    call_tool(b, "batch",
              "{'operations': [{'tool': 'scene_save'}, {'tool': 'entity_create', 'args': {'name': 'Roof'}},"
              "{'tool': 'scene_save'}]}");
    call_tool(b, "scene_save", "{}");
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    assert_names(b, "Wall Roof");
}

static void a_batch_refuses_what_it_could_not_take_back(void **state)
{
    bench *b = *state;
    const char *const operations[] = {
        "{'tool': 'scene_new'}",
        "{'tool': 'scene_load', 'args': {'path': 'main.sky.json'}}",
        "{'tool': 'history', 'args': {'action': 'undo'}}",
        "{'tool': 'tool_call', 'args': {'tool': 'sim_control', 'args': {'action': 'play'}}}",
        "{'tool': 'batch', 'args': {'operations': []}}",
        "{'tool': 'no_such_tool'}",
    };
    load_scene(b, "{'name': 'Only'}");
    for (size_t i = 0; i < SKY_COUNT(operations); i++) {
        refuse(b, "batch_failed", "batch",
               "{'operations': [{'tool': 'entity_create', 'args': {'name': 'X'}}, %s]}", operations[i]);
        assert_names(b, "Only");
    }
}

static bool attempt_moves(bench *b, int count)
{
    sky_buf operations = {0};
    for (int i = 0; i < count; i++)
        sky_buf_printf(&operations, "%s{'tool': 'transform', 'args': {'entity': 1, 'translate': [1, 0, 0]}}",
                       i ? "," : "");
    bool ok = attempt(b, "batch", "{'operations': [%s]}", operations.data);
    sky_buf_free(&operations);
    return ok;
}

static void a_batch_holds_100000_operations(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Sled'}");
    assert_true(attempt_moves(b, 100000));
    assert_result(b, "results.99999.position", "[100000,0,0]");
    assert_says(b, "more, all done");
    attempt_moves(b, 100001);
    assert_failed(b, "limit_exceeded");
}

static void undo_and_redo_say_what_they_did(void **state)
{
    bench *b = *state;
    call_tool(b, "entity_create", "{'name': 'Post'}");
    call_tool(b, "environment_update", "{'exposure': 2}");
    call_tool(b, "history", "{'action': 'undo', 'steps': 3}");
    assert_string_equal(b->result.text, "undo: Lighting (by tester)\nundo: Create Post (by tester)\n"
                                        "nothing more to undo\nrevision 4");
    call_tool(b, "history", "{'action': 'redo'}");
    assert_result(b, "entries.0.label", "'Create Post'");
    call_tool(b, "history", "{'action': 'list'}");
    assert_says(b,
                "1. Create Post (by tester): #1\n2. Lighting (by tester): environment [undone]\nrevision 5");
}

static void actor_spares_the_edits_of_others(void **state)
{
    bench *b = *state;
    b->actor = "ana";
    call_tool(b, "entity_create", "{'name': 'Hers'}");
    b->actor = "ben";
    call_tool(b, "entity_create", "{'name': 'His'}");
    refuse(b, "not_your_edit", "history", "{'action': 'undo', 'actor': 'ana'}");
    call_tool(b, "history", "{'action': 'undo', 'actor': 'ben', 'steps': 2}");
    assert_says(b, "stopped at someone else's edit: Create Hers (by ana)");
    assert_names(b, "Hers");
    refuse(b, "not_your_edit", "history", "{'action': 'redo', 'actor': 'ana'}");
}

static void the_list_pages_from_the_latest(void **state)
{
    bench *b = *state;
    for (int i = 1; i <= 300; i++)
        call_tool(b, "entity_create", "{'name': 'E%d'}", i);
    call_tool(b, "history", "{'action': 'list', 'limit': 2, 'offset': 1}");
    assert_result(b, "total", "256");
    assert_result(b, "entries.0.serial", "298");
    assert_says(b, "253 older; repeat the call with offset 3");
    call_tool(b, "history", "{'action': 'list', 'limit': 1000}");
    assert_int_equal(result_size(b, "entries"), 256);
    assert_says(b, "did not fit");
}

static void travel_to(bench *b, const char *action, const char *text)
{
    for (int i = 0; i < 3; i++)
        call_tool(b, "history", "{'action': '%s', 'steps': 100}", action);
    assert_scene_is(b, text);
}

/* Each step back must give the bytes that the scene had then. `texts` has one for each entry, and the first.
 */
static void undo_step_by_step(bench *b, char **texts, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        assert_scene_is(b, texts[i]);
        call_tool(b, "history", "{'action': 'undo'}");
    }
}

static void recover_and_undo(bench *b, const char *last)
{
    bench_crash(b);
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    char *loaded = scene_text(b);
    call_tool(b, "scene_recover", "{}");
    assert_saves_as(b, last);
    travel_to(b, "undo", loaded);
    free(loaded);
}

enum { RANDOM_EDITS = 100 };

/* Adds to `effective` the name of each tool that changed the scene. */
static void check_seed(bench *b, uint64_t seed, sky_buf *effective)
{
    random_editor editor = random_editor_of(seed);
    prepare_random_edits(b);
    char *texts[RANDOM_EDITS + 1] = {scene_text(b)};
    size_t count = 1;
    for (int i = 0; i < RANDOM_EDITS; i++) {
        const char *tool = edit_at_random(b, &editor);
        if (sky_history_count(b->workspace->scene) == count) {
            texts[count++] = scene_text(b);
            sky_buf_printf(effective, " %s ", tool);
        }
    }
    char *last = saved_text(b);
    undo_step_by_step(b, texts, count);
    travel_to(b, "redo", texts[count - 1]);
    recover_and_undo(b, last);
    free(last);
    while (count > 0)
        free(texts[--count]);
}

static void random_edits_undo_redo_and_recover_to_the_same_bytes(void **state)
{
    bench *b = *state;
    sky_buf effective = {0};
    for (uint64_t seed = 1; seed <= 8; seed++)
        check_seed(b, seed, &effective);

    const sky_registry *registry = &b->workspace->registry;
    for (size_t i = 0; i < registry->count; i++) {
        const sky_tool *tool = registry->items[i];
        char word[64];
        snprintf(word, sizeof word, " %s ", tool->name);
        bool undoable = (tool->flags & SKY_TOOL_EDITS) && !(tool->flags & SKY_TOOL_IRREVERSIBLE);
        if (undoable && !strstr(effective.data, word))
            fail_msg("no random call of %s changed the scene: give it a form in random_edits.c", tool->name);
    }
    sky_buf_free(&effective);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_batch_is_one_entry_and_sees_its_own_entities),
        BENCH_TEST(a_failed_batch_takes_everything_back),
        BENCH_TEST(a_batch_can_save_more_than_once),
        BENCH_TEST(a_batch_refuses_what_it_could_not_take_back),
        BENCH_TEST(a_batch_holds_100000_operations),
        BENCH_TEST(undo_and_redo_say_what_they_did),
        BENCH_TEST(actor_spares_the_edits_of_others),
        BENCH_TEST(the_list_pages_from_the_latest),
        BENCH_TEST(random_edits_undo_redo_and_recover_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
