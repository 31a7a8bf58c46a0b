/* Batches and the history. */
#include "base/random.h"
#include "bench.h"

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

/* Many of these name a deleted entity or make a cycle, and are refused. */
static void put_random_edit(sky_buf *out, sky_random *dice, sky_id next_id)
{
    unsigned who = 1 + sky_random_next(dice) % next_id, other = sky_random_next(dice) % next_id;
    unsigned n = sky_random_next(dice) % 9;
    switch (sky_random_next(dice) % 11) {
    case 0:
        sky_buf_printf(out, "'entity_create', 'args': {'name': 'New %u', 'parent': %u, 'mesh': 'cone'}", n,
                       other);
        break;
    case 1:
        sky_buf_printf(out, "'entity_update', 'args': {'entity': %u, 'parent': %u}", who, n < 3 ? 0 : other);
        break;
    case 2:
        sky_buf_printf(
            out, "'entity_update', 'args': {'entity': %u, 'name': 'N%u', 'enabled': %s, 'tags': ['t%u']}",
            who, n, n % 2 ? "true" : "false", n);
        break;
    case 3:
        sky_buf_printf(out, "'entity_update', 'args': {'entity': %u, 'vars': {'v%u': null, 'w%u': [0.%u]}}",
                       who, n % 3, n % 2, other);
        break;
    case 4:
        sky_buf_printf(out, "'entity_update', 'args': {'entity': %u, 'components': {'light': %s}}", who,
                       n % 2 ? "null" : "{'range': 3}");
        break;
    case 5:
        sky_buf_printf(out,
                       "'transform', 'args': {'entity': %u, 'translate': [0.%u, 0, 0], 'rotate': [0, %u, 0]}",
                       who, other, n);
        break;
    case 6:
        sky_buf_printf(out, "'entity_duplicate', 'args': {'entity': %u, 'offset': [%u, 0, 0]}", who, n);
        break;
    case 7:
        sky_buf_printf(out, "'entity_delete', 'args': {'entity': %u}", who);
        break;
    case 8:
        sky_buf_printf(out, "'behavior_set', 'args': {'entity': %u, 'name': 'B%u', 'source': 'var n = %u'}",
                       who, n % 2, other);
        break;
    case 9:
        sky_buf_printf(out, "'environment_update', 'args': {'preset': '%s', 'grain': 0.%u}",
                       n % 2 ? "night" : "noon", n);
        break;
    default:
        sky_buf_printf(
            out, "'entity_create', 'args': {'name': 'Twin', 'vars': {'v0': 1, 'v1': {'a': %u}, 'v2': 3}}", n);
    }
}

/* Makes a single edit or a batch of them, and checks that a refused one leaves no trace. */
static void edit_at_random(bench *b, sky_random *dice)
{
    sky_buf calls = {0};
    unsigned count = sky_random_next(dice) % 4 ? 1 : 3;
    for (unsigned i = 0; i < count; i++) {
        sky_buf_puts(&calls, i ? "}, {'tool': " : "{'tool': ");
        put_random_edit(&calls, dice, b->workspace->scene->next_id);
    }
    char *before = scene_text(b);
    if (count == 1 ? !attempt(b, "tool_call", "%s}", calls.data)
                   : !attempt(b, "batch", "{'operations': [%s}]}", calls.data))
        assert_scene_is(b, before);
    assert_int_not_equal(b->result.code, SKY_ERR_INVALID_ARGUMENTS);
    free(before);
    sky_buf_free(&calls);
}

static void travel_to(bench *b, const char *action, const char *text)
{
    for (int i = 0; i < 3; i++)
        call_tool(b, "history", "{'action': '%s', 'steps': 100}", action);
    assert_scene_is(b, text);
}

static void random_edits_undo_and_redo_to_the_same_bytes(void **state)
{
    bench *b = *state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        sky_random dice = sky_random_seeded(seed);
        call_tool(b, "scene_new", "{}");
        char *first = scene_text(b);
        for (int i = 0; i < 240; i++)
            edit_at_random(b, &dice);
        char *last = scene_text(b);
        assert_string_not_equal(first, last);
        travel_to(b, "undo", first);
        travel_to(b, "redo", last);
        travel_to(b, "undo", first);
        free(first);
        free(last);
    }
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
        BENCH_TEST(random_edits_undo_and_redo_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
