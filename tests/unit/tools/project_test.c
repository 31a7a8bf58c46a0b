/* file_read, file_write and game_settings. */
#include <stdio.h>
#include <sys/stat.h>

#include "bench.h"

static void a_text_is_written_and_read_back(void **state)
{
    bench *b = *state;
    call_tool(b, "file_write", "{'path': 'notes/#1.txt', 'text': 'one\\ntwo'}");
    assert_says(b, "created notes/#1.txt: 2 lines, 7 bytes");
    call_tool(b, "file_read", "{'path': 'notes/#1.txt'}");
    assert_string_equal(b->result.text, "notes/#1.txt: 2 lines, 7 bytes\none\ntwo");
    call_tool(b, "file_write", "{'path': 'notes/#1.txt', 'text': ''}");
    assert_result(b, "created", "false");
    call_tool(b, "file_read", "{'path': 'notes/#1.txt'}");
    assert_result(b, "text", "''");
}

static void a_long_text_comes_in_pages(void **state)
{
    bench *b = *state;
    sky_buf text = {0};
    for (int i = 0; i < 1000; i++)
        sky_buf_printf(&text, "this is line number %d\n", i);
    test_write_file(b->folder, "long.txt", text.data);
    call_tool(b, "file_read", "{'path': 'long.txt'}");
    assert_int_equal(result_at(b, "text")->size, text.size);
    for (const char *more; (more = strstr(b->result.text, "text_offset "));)
        call_tool(b, "file_read", "{'path': 'long.txt', 'text_offset': %ld}",
                  strtol(strchr(more, ' '), NULL, 10));
    assert_says(b, "number 999");
    sky_buf_free(&text);
}

static void only_regular_files_of_the_project_are_touched(void **state)
{
    bench *b = *state;
    char pipe[256];
    snprintf(pipe, sizeof pipe, "%s/pipe", b->folder);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    refuse(b, "io_error", "file_read", "{'path': 'pipe'}");
    refuse(b, "io_error", "file_read", "{'path': '.'}");
    refuse(b, "not_found", "file_read", "{'path': 'none.txt'}");
    refuse(b, "invalid_path", "file_read", "{'path': '../none.txt'}");
    static const char *const paths[] = {"pipe", ".", "new/", ".git/config", ".skywalker/a", ""};
    for (size_t i = 0; i < SKY_COUNT(paths); i++)
        assert_false(attempt(b, "file_write", "{'path': '%s', 'text': 'x'}", paths[i]));
    refuse(b, "invalid_path", "scene_save", "{'path': '.git/config'}");
}

static void a_text_is_checked_by_its_type(void **state)
{
    bench *b = *state;
    static const char *const cases[][5] = {
        {"a.wander", "fn f()\\n  return nope\\nend", "compile_error", "2:10: error", "fn f()\\nend"},
        {"a.json", "[1,\\n2 3]", "invalid_json", "a.json:2:", "\\ufeff[1, /* two */ 2,]"},
        {"a.sky.json", "{}", "invalid_scene", "a.sky.json:1:", "{`format`: `skywalker.scene`}"},
        {"a.prefab.json", "{}", "invalid_prefab",
         "a.prefab.json:1:", "{`format`: `skywalker.prefab`, `root`: {}}"},
        {"A.MAT.JSON", "{`colour`: 1}", "invalid_asset", "did you mean \"color\"", "{}"},
        {"a.png.meta", "{`guid`: 1}", "invalid_asset", "32 hex digits", "{}"},
        {"game.json", "{\\n`titel`: 1}", "invalid_asset", "game.json:2: titel", "{}"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, cases[i][2], "file_write", "{'path': '%s', 'text': '%s'}", cases[i][0], cases[i][1]);
        assert_says(b, cases[i][3]);
        assert_null(project_file(b, cases[i][0]));
        call_tool(b, "file_write", "{'path': '%s', 'text': '%s'}", cases[i][0], cases[i][4]);
    }
}

static void writing_the_open_scenes_file_says_so(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Kept'}");
    call_tool(b, "file_write", "{'path': 'main.sky.json', 'text': '{`format`: `skywalker.scene`}'}");
    assert_says(b, "open scene's own file");
    assert_names(b, "Kept");
    refuse(b, "file_changed", "scene_save", "{}");
}

static void settings_are_patched_and_read_afresh(void **state)
{
    bench *b = *state;
    call_tool(b, "game_settings", "{}");
    assert_result(b, "settings", "{}");
    assert_null(project_file(b, "game.json"));
    call_tool(b, "game_settings", "{'patch': {'title': 'Moth', 'window': {'width': 960, 'vsync': false}}}");
    call_tool(b, "game_settings", "{'patch': {'title': null, 'window': {'width': 640}}}");
    assert_result(b, "settings", "{'window':{'width':640,'vsync':false}}");

    test_write_file(b->folder, "game.json", "{\r\n// mine\r\n\"titel\": \"A\",\r\n}");
    refuse(b, "invalid_asset", "game_settings", "{}");
    assert_says(b, "game.json:3: titel is not a setting");
    call_tool(b, "game_settings",
              "{'patch': {'titel': null, 'startScene': 'a.sky.json', 'mounts': {'k': '..'}}}");
    assert_says(b, "had comments");
    assert_says(b, "startScene: the project has no file");
    assert_says(b, "--allow-mount");
    refuse(b, "invalid_path", "file_read", "{'path': 'k/none.txt'}");
}

static void every_setting_is_known(void **state)
{
    call_tool(*state, "game_settings",
              "{'patch': {'id': 'a', 'title': 'a', 'genre': 'a', 'mood': 'a', 'pitch': 'a', 'assets': 'a',"
              " 'window': {'width': 1, 'height': 1, 'fullscreen': true, 'resizable': true, 'vsync': true},"
              " 'quality': 'ultra', 'renderScale': 0, 'quitOnEscape': true, 'pauseOnFocusLoss': true,"
              " 'icon': 'a', 'bundleId': 'a', 'version': '1', 'copyright': 'a', 'startScene': '',"
              " 'include': ['a'], 'exclude': [], 'render': {'layers': {'20': 'a'}}, 'scenes': {'a': 'b'},"
              " 'sceneFlow': {'carry': ['a'], 'loadingScene': 'a', 'preloadPerTick': 4,"
              " 'transition': {'kind': 'fade', 'duration': 0.5, 'color': '#000'}},"
              " 'saves': {'version': 2, 'maxSlots': 3, 'compress': true, 'migrate': 'a'},"
              " 'localization': {'source': 'a', 'locale': 'a', 'useSystemLocale': true, 'maxLengthRatio': 2},"
              " 'mounts': {}, 'limits': {'entities': 1000000}}}");
}

static void a_bad_setting_is_named(void **state)
{
    bench *b = *state;
    static const char *const cases[][2] = {
        {"'title': 3", "title must be a string, not a number"},
        {"'window': {'widht': 3}", "did you mean \"width\""},
        {"'window': {'width': 1.5}", "window.width must be a whole number from 1 to 16384, not 1.5"},
        {"'renderScale': 0.2", "must be 0 or a number from 0.33 to 1"},
        {"'quality': 'magnificent'", "use one of: low, medium, high, ultra"},
        {"'include': [1]", "include must hold strings"},
        {"'render': {'layers': {'21': 'a'}}", "render.layers cannot have the key \"21\""},
        {"'mounts': {'a/b': 'c'}", "one folder name"},
        {"'sceneFlow': {'transition': {'color': 'red'}}", "sceneFlow.transition.color is not a color"},
        {"'limits': {'entities': 0}", "limits.entities must be"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        assert_false(attempt(b, "game_settings", "{'patch': {%s}}", cases[i][0]));
        assert_says(b, cases[i][1]);
    }
    assert_null(project_file(b, "game.json"));
}

static void a_play_warns_once_of_faulty_settings(void **state)
{
    bench *b = *state;
    static const char *const starts[] = {"play", "step"};
    test_write_file(b->folder, "game.json", "{\"titel\": 1}");
    for (size_t i = 0; i < SKY_COUNT(starts); i++) {
        call_tool(b, "sim_control", "{'action': '%s'}", starts[i]);
        assert_says(b, "the play uses the default settings: game.json:1: titel is not a setting");
        call_tool(b, "sim_control", "{'action': 'step'}");
        assert_null(result_at(b, "warnings"));
        call_tool(b, "sim_control", "{'action': 'stop'}");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_text_is_written_and_read_back),
        BENCH_TEST(a_long_text_comes_in_pages),
        BENCH_TEST(only_regular_files_of_the_project_are_touched),
        BENCH_TEST(a_text_is_checked_by_its_type),
        BENCH_TEST(writing_the_open_scenes_file_says_so),
        BENCH_TEST(settings_are_patched_and_read_afresh),
        BENCH_TEST(every_setting_is_known),
        BENCH_TEST(a_bad_setting_is_named),
        BENCH_TEST(a_play_warns_once_of_faulty_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
