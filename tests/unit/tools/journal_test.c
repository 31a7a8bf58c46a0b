/* The journal and scene_recover, case by case. */
#include <stdio.h>
#include <unistd.h>

#include "crash.h"
#include "scene/journal/file.h"
#include "scene/tree.h"
#include "tools/request.h"

static void reload(bench *b)
{
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
}

/* Leaves a journal in which Wall has a new child with this name. */
static void crash_after_creating(bench *b, const char *name)
{
    load_scene(b, "{'name': 'Wall'}, {'name': 'Gate'}");
    call_tool(b, "entity_create", "{'name': '%s', 'parent': 'Wall'}", name);
    bench_crash(b);
}

static bool has_folder(const bench *b)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/.skywalker", b->folder);
    return access(path, F_OK) == 0;
}

static void a_journal_lasts_only_while_there_are_unsaved_edits(void **state)
{
    bench *b = *state;
    call_tool(b, "scene_new", "{}");
    load_scene(b, "{'name': 'Wall'}");
    call_tool(b, "scene_overview", "{}");
    call_tool(b, "entity_update", "{'entity': 1, 'name': 'Wall'}");
    refuse(b, "not_found", "entity_delete", "{'entity': 9}");
    call_tool(b, "sim_control", "{'action': 'play'}");
    call_tool(b, "entity_create", "{'name': 'Passing'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    assert_false(has_folder(b));

    const char *const endings[][2] = {
        {"scene_save", "{}"}, {"scene_load", "{'path': 'main.sky.json'}"}, {"scene_new", "{}"}};
    for (size_t i = 0; i < SKY_COUNT(endings); i++) {
        call_tool(b, "entity_create", "{'name': 'Roof'}");
        assert_int_equal(count_journals(b), 1);
        call_tool(b, endings[i][0], "%s", endings[i][1]);
        assert_int_equal(count_journals(b), 0);
    }
    call_tool(b, "entity_create", "{'name': 'Roof'}");
    char *ignored = project_file(b, ".skywalker/.gitignore");
    assert_contains(ignored, "\n*\n");
    free(ignored);
    bench_restart(b, NULL);
    assert_false(has_folder(b));
}

static void recovery_is_one_step_and_survives_another_crash(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}, {'name': 'Doomed'}");
    call_tool(b, "entity_create", "{'name': 'Roof', 'parent': 'Wall'}");
    call_tool(b, "entity_delete", "{'entity': 'Doomed'}");
    call_tool(b, "scene_update", "{'name': 'Keep', 'seed': 9}");
    call_tool(b, "entity_create", "{'name': 'Undone'}");
    call_tool(b, "history", "{'action': 'undo'}");
    char *lost = saved_text(b);
    call_tool(b, "sim_control", "{'action': 'play'}");
    call_tool(b, "entity_create", "{'name': 'Passing'}");

    for (int crashes = 0; crashes < 2; crashes++) {
        bench_crash(b);
        reload(b);
        assert_says(b, "warning: 1 crash left unsaved edits to this scene. Call scene_recover");
        call_tool(b, "scene_recover", "{}");
        assert_result(b, "", "{'recovered':true,'entities':2,'remaining':0,'revision':2}");
        assert_saves_as(b, lost);
        assert_int_equal(count_journals(b), 1);
    }
    refuse(b, "not_found", "scene_recover", "{}");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_names(b, "Wall Doomed");
    free(lost);
}

static void a_scene_without_a_file_is_recovered_too(void **state)
{
    bench *b = *state;
    call_tool(b, "scene_new", "{'name': 'Sketch', 'empty': true}");
    call_tool(b, "entity_create", "{'name': 'Idea'}");
    char *lost = saved_text(b);
    bench_crash(b);
    load_scene(b, "{'name': 'Other'}");
    assert_result(b, "warnings", "[]");
    refuse(b, "not_found", "scene_recover", "{}");
    assert_says(b, "call scene_new first");
    call_tool(b, "scene_new", "{}");
    assert_says(b, "a scene that had no file yet");
    call_tool(b, "scene_recover", "{}");
    assert_saves_as(b, lost);
    call_tool(b, "history", "{'action': 'undo'}");
    call_tool(b, "entity_create", "{'name': 'Fourth'}");
    assert_result(b, "id", "4");
    free(lost);
}

static void assert_recovers(bench *b)
{
    char *lost = saved_text(b);
    bench_crash(b);
    reload(b);
    call_tool(b, "scene_recover", "{}");
    assert_saves_as(b, lost);
    free(lost);
}

static void edits_after_a_save_in_their_batch_are_recovered(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}");
    call_tool(b, "batch",
              "{'operations': [{'tool': 'entity_create', 'args': {'name': 'Brief'}}, {'tool': 'scene_save'},"
              "{'tool': 'entity_delete', 'args': {'entity': 'Brief'}}]}");
    assert_recovers(b);
    assert_names(b, "Wall");
}

static void a_member_that_left_its_instance_can_return_after_recovery(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Lamp'}, {'name': 'Shade', 'parent': 1}, {'name': 'Bulb', 'parent': 2}");
    call_tool(b, "prefab_create", "{'entity': 'Lamp', 'path': 'lamp.prefab.json'}");
    call_tool(b, "scene_save", "{}");
    reload(b);
    call_tool(b, "entity_update", "{'entity': 'Shade', 'parent': 0}");
    call_tool(b, "scene_save", "{}");
    call_tool(b, "transform", "{'entity': 'Bulb', 'translate': [1, 0, 0]}");
    call_tool(b, "entity_update", "{'entity': 'Shade', 'parent': 'Lamp'}");
    assert_recovers(b);
}

static void links_keep_targets_that_are_away(void **state)
{
    bench *b = *state;
    load_scene(b,
               "{'id': 1, 'name': 'Post'}, {'id': 2, 'name': 'Post'},"
               "{'id': 3, 'name': 'Rope', 'components': {'joint': {'target': {'id': 2}}}},"
               "{'id': 4, 'prefab': {'source': 'gone.prefab.json', 'ids': {'2': 5}}},"
               "{'id': 6, 'name': 'Chain', 'components': {'joint': {'target': {'id': 5, 'name': 'Post'}}}}");
    call_tool(b, "entity_delete", "{'entity': 2}");
    call_tool(b, "scene_save", "{}");
    call_tool(b, "history", "{'action': 'undo'}");
    call_tool(b, "transform", "{'entity': 'Chain', 'translate': [1, 0, 0]}");
    assert_recovers(b);
}

static bool move_first_to_end(void *context, sky_scene *scene, sky_error *err)
{
    (void)context;
    return sky_entity_place_before(scene, scene->first, NULL, err);
}

static void an_edit_from_c_is_recovered_with_its_order(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'A'}, {'name': 'B'}, {'name': 'C'}");
    sky_error err;
    assert_ok(sky_workspace_edit(b->workspace, "host", "Move", move_first_to_end, NULL, &err), &err);
    assert_recovers(b);
    assert_names(b, "B C A");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_names(b, "A B C");
}

static void a_running_engine_keeps_its_journal_to_itself(void **state)
{
    bench *b = *state, other = {b->folder, .components = b->components, .actor = "other"};
    load_scene(b, "{'name': 'Wall'}");
    call_tool(b, "entity_create", "{'name': 'Roof'}");

    bench_restart(&other, NULL);
    reload(&other);
    assert_result(&other, "warnings", "[]");
    refuse(&other, "not_found", "scene_recover", "{}");
    call_tool(&other, "entity_create", "{'name': 'Moat'}");
    assert_int_equal(count_journals(b), 2);
    sky_result_free(&other.result);
    sky_workspace_destroy(other.workspace);
    assert_recovers(b);
}

static void a_changed_file_and_the_recovered_edits_both_survive(void **state)
{
    bench *b = *state;
    crash_after_creating(b, "Roof");
    write_scene(b, "{'id': 2, 'name': 'Gate'}, {'id': 7, 'name': 'Theirs'}");
    for (int crashes = 0; crashes < 2; crashes++) {
        bench_crash(b);
        reload(b);
        assert_says(b, "whose file has changed since");
        call_tool(b, "scene_recover", "{}");
        assert_says(b, crashes ? "scene_save will ask for force" : "#3 is now a root");
        assert_names(b, "Gate Roof Theirs");
        refuse(b, "file_changed", "scene_save", "{}");
    }
    call_tool(b, "scene_save", "{'path': 'both.sky.json'}");
    assert_int_equal(count_journals(b), 0);
}

static void working_on_without_recovering_loses_nothing(void **state)
{
    bench *b = *state;
    crash_after_creating(b, "Roof");
    reload(b);
    call_tool(b, "entity_update", "{'entity': 'Gate', 'name': 'Door'}");
    assert_says(b, "call scene_load \"main.sky.json\" and then scene_recover");
    refuse(b, "invalid_state", "scene_recover", "{}");
    call_tool(b, "scene_save", "{}");
    assert_says(b, "scene_recover");
    call_tool(b, "scene_recover", "{}");
    assert_names(b, "Wall Door Roof");
}

static void several_crashes_are_recovered_one_by_one(void **state)
{
    bench *b = *state;
    crash_after_creating(b, "First");
    usleep(20000); /* a file's time moves in steps */
    crash_after_creating(b, "Second");
    reload(b);
    assert_says(b, "2 crashes left");
    call_tool(b, "scene_recover", "{}");
    assert_result(b, "remaining", "1");
    assert_names(b, "Wall Gate Second");
    call_tool(b, "scene_save", "{'path': 'second.sky.json'}");
    reload(b);
    call_tool(b, "scene_recover", "{}");
    assert_names(b, "Wall Gate First");
}

static void a_damaged_journal_gives_what_it_can_and_is_kept(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}");
    for (int i = 1; i <= 3; i++)
        call_tool(b, "entity_create", "{'name': 'Stone%d'}", i);
    journal_copy copy = copy_journal(b);
    bench_restart(b, NULL);
    *strstr(copy.bytes.data, "Stone2") = 'Z';
    leave_journal(&copy, copy.bytes.size);
    sky_buf_free(&copy.bytes);

    reload(b);
    call_tool(b, "scene_recover", "{}");
    assert_names(b, "Wall Stone1");
    assert_says(b, ".skywalker/damaged-journal-");
    bench_restart(b, NULL);
    assert_true(has_folder(b));
    assert_int_equal(count_journals(b), 0);
}

static void write_journal(const bench *b, const char *header, const char *record)
{
    sky_buf lines = {0};
    for (int i = 0; i < 2; i++) {
        size_t start = sky_journal_line_begin(&lines);
        sky_buf_puts(&lines, i ? record : header);
        sky_journal_line_end(&lines, start);
    }
    test_write_file(b->folder, ".skywalker/journal-1-1", lines.data);
    sky_buf_free(&lines);
}

static void a_journal_that_cannot_be_used_is_left_alone(void **state)
{
    bench *b = *state;
    write_journal(b, "{\"format\":\"skywalker.journal\",\"version\":2}", "{}");
    load_scene(b, "{'name': 'Wall'}");
    assert_says(b, "only a newer Skywalker can read it");
    refuse(b, "not_found", "scene_recover", "{}");

    const char *const records[] = {
        "{",
        "{\"baselines\":[[1,\"{\"],[9]]}",
        "{\"entities\":[{\"id\":2}],\"after\":[0],\"baselines\":[[2,7]],\"gone\":[1]}",
        "{\"entities\":[7],\"after\":[0]}",
        "{\"entities\":[{\"id\":2}]}",
        "{\"entities\":[{\"id\":2},{\"id\":2}],\"after\":[0,0]}",
        "{\"gone\":[1],\"entities\":[{\"id\":2,\"name\":\"A\",\"tags\":5}],\"after\":[2]}",
        "{\"entities\":[{\"id\":18446744073709551615}],\"after\":[0]}",
    };
    for (size_t i = 0; i < SKY_COUNT(records); i++) {
        write_journal(b,
                      "{\"format\":\"skywalker.journal\",\"version\":1,\"scene\":\"main.sky.json\","
                      "\"hash\":1,\"whole\":false}",
                      records[i]);
        refuse(b, "invalid_scene", "scene_recover", "{}");
        assert_names(b, "Wall");
        assert_int_equal(count_journals(b), 1);
    }
}

/* A file in the folder's place stands in for missing permissions, which would not stop root. */
static void a_project_that_allows_no_journal_warns_once(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, ".skywalker", "");
    load_scene(b, "{'name': 'Wall'}");
    call_tool(b, "entity_create", "{'name': 'Roof'}");
    assert_says(b, "edits have no journal");
    call_tool(b, "scene_save", "{}");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_null(result_at(b, "warnings"));
}

static void a_long_session_keeps_a_short_journal(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}, {'name': 'Gate'}, {'name': 'Moat'}");
    call_tool(b, "entity_delete", "{'entity': 'Gate'}");
    for (int i = 0; i < 400; i++) {
        call_tool(b, "entity_create", "{'name': 'Big', 'vars': {'text': '%20000d'}}", i);
        call_tool(b, "entity_delete", "{'entity': 'Big'}");
    }
    journal_copy copy = copy_journal(b);
    assert_in_range(copy.bytes.size, 1, 1200000);
    assert_null(strstr(copy.bytes.data, "Moat"));
    sky_buf_free(&copy.bytes);
    assert_recovers(b);
}

static void wait_for_sync(size_t count)
{
    for (int waited_ms = 0; test_sync_count() == count; waited_ms += 10) {
        assert_in_range(waited_ms, 0, 5000); /* a second, and room for a busy machine */
        usleep(10000);
    }
}

static void an_idle_engine_syncs_and_mends_a_failed_sync(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}");
    size_t syncs = test_sync_count();
    test_fail_next_sync();
    call_tool(b, "entity_create", "{'name': 'Roof'}");
    journal_copy first = copy_journal(b);
    wait_for_sync(syncs);
    wait_for_sync(syncs + 1); /* the folder's, by when the failure is known */
    call_tool(b, "entity_create", "{'name': 'Moat'}");
    assert_int_not_equal(access(first.path, F_OK), 0);
    sky_buf_free(&first.bytes);
    assert_recovers(b);
}

static void a_deleted_journal_is_written_again(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wall'}");
    call_tool(b, "entity_create", "{'name': 'Roof'}");
    journal_copy copy = copy_journal(b);
    assert_int_equal(remove(copy.path), 0);
    sky_buf_free(&copy.bytes);
    call_tool(b, "entity_create", "{'name': 'Moat'}");
    assert_recovers(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_journal_lasts_only_while_there_are_unsaved_edits),
        BENCH_TEST(recovery_is_one_step_and_survives_another_crash),
        BENCH_TEST(a_scene_without_a_file_is_recovered_too),
        BENCH_TEST(edits_after_a_save_in_their_batch_are_recovered),
        BENCH_TEST(a_member_that_left_its_instance_can_return_after_recovery),
        BENCH_TEST(links_keep_targets_that_are_away),
        BENCH_TEST(an_edit_from_c_is_recovered_with_its_order),
        BENCH_TEST(a_running_engine_keeps_its_journal_to_itself),
        BENCH_TEST(a_changed_file_and_the_recovered_edits_both_survive),
        BENCH_TEST(working_on_without_recovering_loses_nothing),
        BENCH_TEST(several_crashes_are_recovered_one_by_one),
        BENCH_TEST(a_damaged_journal_gives_what_it_can_and_is_kept),
        BENCH_TEST(a_journal_that_cannot_be_used_is_left_alone),
        BENCH_TEST(a_project_that_allows_no_journal_warns_once),
        BENCH_TEST(a_long_session_keeps_a_short_journal),
        BENCH_TEST(an_idle_engine_syncs_and_mends_a_failed_sync),
        BENCH_TEST(a_deleted_journal_is_written_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
