/* scene_new, scene_load, scene_save and scene_update. */
#include <limits.h>
#include <stdio.h>

#include "bench.h"

static void a_new_scene_is_the_starter_or_empty(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Old'}");
    call_tool(b, "sim_control", "{'action': 'play'}");
    call_tool(b, "scene_new", "{'name': 'Arena'}");
    assert_result(b, "", "{'name':'Arena','entities':3,'revision':2}");
    assert_names(b, "Ground Cube Main Camera");
    assert_false(sky_workspace_is_playing(b->workspace));
    call_tool(b, "scene_new", "{'empty': true}");
    assert_says(b, "new scene: \"Untitled\", 0 entities");
    refuse(b, "invalid_arguments", "scene_save", "{}");
}

static void a_save_makes_folders_and_becomes_the_open_file(void **state)
{
    bench *b = *state;
    call_tool(b, "scene_new", "{}");
    call_tool(b, "scene_save", "{'path': 'levels/../scenes/a.sky.json'}");
    assert_string_equal(b->result.text, "saved scenes/a.sky.json");
    call_tool(b, "entity_create", "{'name': 'Later'}");
    call_tool(b, "scene_save", "{}");
    char *text = project_file(b, "scenes/a.sky.json");
    call_tool(b, "scene_load", "{'path': 'scenes/a.sky.json'}");
    assert_result(b, "warnings", "[]");
    assert_names(b, "Ground Cube Main Camera Later");
    assert_scene_is(b, text);
    free(text);
}

static void another_writers_file_is_overwritten_only_by_force(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Ours'}");
    write_scene(b, "{'name': 'Ours'}");
    call_tool(b, "scene_save", "{}");

    write_scene(b, "{'name': 'Theirs'}");
    refuse(b, "file_changed", "scene_save", "{}");
    refuse(b, "file_changed", "scene_save", "{'path': './main.sky.json'}");
    call_tool(b, "scene_save", "{'force': true}");
    call_tool(b, "scene_save", "{}");

    assert_int_equal(remove(b->workspace->file.path), 0);
    call_tool(b, "scene_save", "{}");
}

static void a_save_spares_files_of_other_kinds(void **state)
{
    bench *b = *state;
    static const char *const names[] = {"game.json", "tree.prefab.json", "ai.wander"};
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        test_write_file(b->folder, names[i], "{}");
        refuse(b, "invalid_path", "scene_save", "{'path': '%s'}", names[i]);
        call_tool(b, "file_read", "{'path': '%s'}", names[i]);
        assert_says(b, "{}");
    }
    call_tool(b, "scene_save", "{'path': 'ai.wander', 'force': true}");
    call_tool(b, "scene_save", "{}");
}

static void a_failed_load_leaves_scene_play_and_history(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Open'}");
    call_tool(b, "entity_create", "{'name': 'Unsaved'}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 3}");
    test_write_file(b->folder, "bad.sky.json", "\n{oops");
    refuse(b, "invalid_scene", "scene_load", "{'path': 'bad.sky.json'}");
    assert_says(b, "bad.sky.json:2");
    refuse(b, "not_found", "scene_load", "{'path': 'absent.sky.json'}");
    refuse(b, "invalid_path", "scene_load", "{'path': '../outside.sky.json'}");
    refuse(b, "invalid_state", "scene_save", "{}");

    assert_int_equal(sky_sim_clock(b->workspace->sim).frame, 3);
    assert_string_equal(sky_workspace_path(b->workspace), "main.sky.json");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_names(b, "Open");
}

static void a_load_warns_once_of_a_source_that_does_not_compile(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'A', 'behaviors': [{'name': 'Draft', 'source': 'on tick\\n  log (\\n'}]},"
                  "{'name': 'B', 'behaviors': [{'name': 'Draft', 'source': 'on tick\\n  log (\\n'}]},"
                  "{'name': 'C', 'behaviors': [{'name': 'Fine', 'source': 'on tick\\nend'}], 'mood': 1}");
    assert_int_equal(result_size(b, "warnings"), 2);
    assert_says(b, "warning: #1 A: behavior \"Draft\" does not compile: line ");
    assert_says(b, "(and 1 more like it)");
    assert_says(b, "mood");
}

static void an_operand_may_lie_outside_the_project(void **state)
{
    bench *b = *state;
    write_scene(b, "{'name': 'Far'}");
    test_write_file(b->folder, "project/game.json", "{}");
    char path[PATH_MAX], *outer = b->folder;
    snprintf(path, sizeof path, "%s/project", outer);
    b->folder = path;
    bench_restart(b, NULL);
    b->folder = outer;

    snprintf(path, sizeof path, "%s/main.sky.json", outer);
    refuse(b, "invalid_path", "scene_load", "{'path': '%s'}", path);
    sky_result opened = sky_dispatch_open(b->workspace, path);
    assert_false(opened.is_error);
    sky_result_free(&opened);
    assert_names(b, "Far");
    call_tool(b, "scene_save", "{}");
    assert_says(b, path);
}

static void the_name_and_the_seed_are_an_edit(void **state)
{
    bench *b = *state;
    load_scene(b, "");
    call_tool(b, "scene_update", "{'seed': 42}");
    assert_result(b, "", "{'name':'Test','seed':42,'revision':2}");
    call_tool(b, "scene_update", "{'name': 'Harbor'}");
    assert_says(b, "scene \"Harbor\", seed 42");
    refuse(b, "invalid_value", "scene_update", "{'name': '', 'seed': 1}");
    call_tool(b, "history", "{'action': 'undo', 'steps': 2}");
    call_tool(b, "scene_update", "{}");
    assert_result(b, "", "{'name':'Test','seed':1,'revision':5}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_new_scene_is_the_starter_or_empty),
        BENCH_TEST(a_save_makes_folders_and_becomes_the_open_file),
        BENCH_TEST(another_writers_file_is_overwritten_only_by_force),
        BENCH_TEST(a_save_spares_files_of_other_kinds),
        BENCH_TEST(a_failed_load_leaves_scene_play_and_history),
        BENCH_TEST(a_load_warns_once_of_a_source_that_does_not_compile),
        BENCH_TEST(an_operand_may_lie_outside_the_project),
        BENCH_TEST(the_name_and_the_seed_are_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
