#include "tools/preview.h"

#include "bench.h"

static bool show(bench *b, const char *tool, const char *args)
{
    sky_arena arena = {0};
    sky_error err;
    sky_result result = sky_preview_show(b->workspace, sky_str_of(tool),
                                         sky_json_parse(&arena, sky_str_of(args), &err), "user");
    const bool ok = !result.is_error;
    sky_result_free(&result);
    sky_arena_free(&arena);
    return ok;
}

static void nudge(bench *b)
{
    assert_true(show(b, "transform", "{\"entity\": \"Crate\", \"translate\": [1, 0, 0]}"));
}

static void assert_position(bench *b, const char *expected)
{
    call_tool(b, "entity_get", "{'entity': 'Crate'}");
    assert_result(b, "components.transform.position", expected);
}

static void assert_edits(bench *b, size_t count)
{
    call_tool(b, "history", "{'action': 'list'}");
    assert_int_equal(result_size(b, "entries"), count);
}

static void each_try_replaces_the_last_and_one_is_recorded(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Crate'}");
    const uint64_t revision = b->workspace->revision;
    for (int i = 0; i < 5; i++)
        nudge(b);
    assert_position(b, "[1,0,0]");
    assert_false(b->workspace->journal.unsaved);

    sky_error err;
    assert_ok(sky_preview_commit(b->workspace, &err), &err);
    assert_int_equal(b->workspace->revision, revision + 1);
    assert_true(b->workspace->journal.unsaved);
    assert_edits(b, 1);
    assert_result(b, "entries.0.actor", "'user'");
}

static void cancelling_and_failing_leave_the_scene_as_it_was(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Crate'}");
    char *before = saved_text(b);
    nudge(b);
    sky_preview_cancel(b->workspace);
    assert_saves_as(b, before);

    nudge(b);
    assert_false(show(b, "transform", "{\"entity\": \"Nobody\"}"));
    assert_false(show(b, "scene_new", "{}"));
    assert_false(
        show(b, "batch",
             "{\"operations\": [{\"tool\": \"file_write\", \"args\": {\"path\": \"a\", \"text\": \"\"}}]}"));
    assert_null(project_file(b, "a"));
    assert_saves_as(b, before);
    assert_edits(b, 0);
    free(before);
    nudge(b); /* for the workspace to drop */
}

static void any_other_change_commits_it_first(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Crate'}");
    nudge(b);
    call_tool(b, "entity_create", "{'name': 'Ball'}");
    nudge(b);
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1}");
    nudge(b);
    nudge(b);
    assert_position(b, "[4,0,0]");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    assert_position(b, "[2,0,0]");
    assert_edits(b, 3);
}

static void a_lack_of_memory_keeps_all_of_it_or_none(void **state)
{
    bench *b = *state;
    bool has_struck = true;
    for (size_t nth = 1; has_struck; nth++) {
        load_scene(b, "{'id': 1, 'name': 'Crate'}");
        sky_arena arena = {0};
        sky_error err;
        const sky_json *args =
            sky_json_parse(&arena, sky_str_of("{\"entity\": 1, \"position\": [1, 0, 0]}"), &err);
        test_fail_allocation(nth);
        sky_result result = sky_preview_show(b->workspace, sky_str_of("transform"), args, "user");
        const bool is_kept = !result.is_error && sky_preview_commit(b->workspace, &err);
        has_struck = test_allocation_failed();
        assert_position(b, is_kept ? "[1,0,0]" : "[0,0,0]");
        assert_edits(b, is_kept);
        sky_result_free(&result);
        sky_arena_free(&arena);
    }
}

static void only_the_person_at_the_editor_drops_their_edits(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Crate'}");
    b->workspace->has_editor = true;
    b->actor = "mcp:a";
    call_tool(b, "entity_create", "{'name': 'Draft'}");
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");

    nudge(b);
    refuse(b, "invalid_state", "scene_new", "{}");
    refuse(b, "invalid_state", "scene_load", "{'path': 'main.sky.json'}");
    call_tool(b, "scene_save", "{}");
    call_tool(b, "entity_create", "{'name': 'Draft'}");
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");

    nudge(b);
    b->actor = "user";
    call_tool(b, "scene_new", "{}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(each_try_replaces_the_last_and_one_is_recorded),
        BENCH_TEST(cancelling_and_failing_leave_the_scene_as_it_was),
        BENCH_TEST(any_other_change_commits_it_first),
        BENCH_TEST(a_lack_of_memory_keeps_all_of_it_or_none),
        BENCH_TEST(only_the_person_at_the_editor_drops_their_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
