#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/catalog.h"
#include "assets/settings.h"
#include "support/test.h"

/* A temporary folder that holds the project `game` and its neighbour `game2`. */
typedef struct place {
    void *folder;
    sky_project project;
    sky_buf text;
    sky_arena arena;
    sky_error err;
} place;

typedef struct full_path {
    char text[PATH_MAX];
} full_path;

static full_path path_in(const place *p, const char *name)
{
    full_path path;
    snprintf(path.text, sizeof(path.text), "%s/%s", (const char *)p->folder, name);
    return path;
}

static int place_setup(void **state)
{
    place *p = calloc(1, sizeof(place));
    *state = p;
    if (!p || test_folder_setup(&p->folder) != 0)
        return -1;
    test_write_file(p->folder, "game/levels/one.txt", "\xef\xbb\xbfone");
    test_write_file(p->folder, "game2/theirs.txt", "theirs");
    return sky_project_open(&p->project, path_in(p, "game").text, &p->err) ? 0 : -1;
}

static int place_teardown(void **state)
{
    place *p = *state;
    sky_project_close(&p->project);
    sky_buf_free(&p->text);
    sky_arena_free(&p->arena);
    int status = test_folder_teardown(&p->folder);
    free(p);
    return status;
}

#define FOLDER_TEST(test) cmocka_unit_test_setup_teardown(test, place_setup, place_teardown)

static void make_link(const place *p, const char *name, const char *target)
{
    assert_int_equal(symlink(target, path_in(p, name).text), 0);
}

static void assert_resolves(place *p, const char *path, const char *relative)
{
    assert_ok(sky_project_resolve(&p->project, sky_str_of(path), &p->text, &p->err), &p->err);
    assert_string_equal(sky_project_relative(&p->project, p->text.data), relative);
}

static void assert_refused(place *p, sky_str path)
{
    assert_false(sky_project_resolve(&p->project, path, &p->text, &p->err));
    assert_int_equal(p->err.code, SKY_ERR_INVALID_PATH);
}

static void only_a_folder_is_a_project(void **state)
{
    place *p = *state;
    sky_project other;
    assert_false(sky_project_open(&other, path_in(p, "missing").text, &p->err));
    assert_int_equal(p->err.code, SKY_ERR_NOT_FOUND);
    assert_false(sky_project_open(&other, path_in(p, "game2/theirs.txt").text, &p->err));
    assert_int_equal(p->err.code, SKY_ERR_INVALID_PATH);
}

static void paths_that_end_inside_resolve(void **state)
{
    place *p = *state;
    make_link(p, "game/shortcut", "levels");
    make_link(p, "way_in", path_in(p, "game").text);
    assert_resolves(p, "./levels//new/b..c.json", "levels/new/b..c.json");
    assert_resolves(p, "../game/levels/../top.json", "top.json");
    assert_resolves(p, "shortcut/two.txt", "levels/two.txt");
    assert_resolves(p, path_in(p, "way_in/shortcut/one.txt").text, "levels/one.txt");

    assert_int_equal(setenv("HOME", p->folder, 1), 0);
    assert_resolves(p, "~/game/home.txt", "home.txt");
}

static void paths_that_end_outside_are_refused(void **state)
{
    place *p = *state;
    make_link(p, "game/out", "../game2");
    make_link(p, "game/dangling", "../game2/new.txt");
    make_link(p, "game/loop", "loop");
    const char *paths[] = {
        "",         "..",  "../game2/theirs.txt", "out/new/ours.txt", "dangling", "missing/../out/a",
        "out/../a", "loop"};
    for (size_t i = 0; i < SKY_COUNT(paths); i++)
        assert_refused(p, sky_str_of(paths[i]));
    assert_refused(p, sky_str_of(path_in(p, "game2").text));
    assert_refused(p, (sky_str){"a\0b", 3});

    char endless[2 * PATH_MAX];
    memset(endless, 'x', sizeof(endless));
    assert_refused(p, (sky_str){endless, sizeof(endless)});
    assert_string_equal(sky_project_relative(&p->project, path_in(p, "game2/a").text),
                        path_in(p, "game2/a").text);
}

static void assert_unreadable(place *p, const char *path, size_t limit, sky_error_code code)
{
    assert_false(sky_project_read_text(&p->project, sky_str_of(path), limit, &p->text, &p->err));
    assert_int_equal(p->err.code, code);
}

static void text_is_read_as_plain_utf8(void **state)
{
    place *p = *state;
    assert_ok(sky_project_read_text(&p->project, sky_str_of("levels/one.txt"), 100, &p->text, &p->err),
              &p->err);
    assert_string_equal(p->text.data, "one");

    assert_int_equal(mkfifo(path_in(p, "game/pipe").text, 0600), 0);
    test_write_file(p->folder, "game/latin.txt", "fine\nCaf\xe9");
    assert_unreadable(p, "levels/one.txt", 2, SKY_ERR_LIMIT_EXCEEDED);
    assert_unreadable(p, "levels/none.txt", 100, SKY_ERR_NOT_FOUND);
    assert_unreadable(p, "pipe", 100, SKY_ERR_IO);
    assert_unreadable(p, "latin.txt", 100, SKY_ERR_INVALID_ENCODING);
    assert_contains(p->err.message, "latin.txt:2: ");
}

static void allow(place *p, const char *folder)
{
    assert_ok(sky_project_allow_mount(&p->project, path_in(p, folder).text, &p->err), &p->err);
}

static void assert_finds(place *p, const char *reference, const char *expected)
{
    const char *path = sky_asset_find(&p->project, &p->arena, sky_str_of(reference), &p->err);
    assert_ok(path, &p->err);
    assert_string_equal(path, expected);
}

static void assert_assets(place *p, const char *expected)
{
    sky_asset_paths paths;
    assert_ok(sky_asset_scan(&p->project, &p->arena, &paths, &p->err), &p->err);
    sky_buf_clear(&p->text);
    for (size_t i = 0; i < paths.count; i++)
        sky_buf_printf(&p->text, "%s%s", i ? " " : "", paths.items[i]);
    assert_string_equal(sky_buf_str(&p->text).data, expected);
}

static void a_mount_works_only_once_the_user_allows_it(void **state)
{
    place *p = *state;
    test_write_file(p->folder, "game/game.json", "{\"mounts\": {\"kit\": \"../art\", \"up\": \"..\"}}");
    test_write_file(p->folder, "game/kit/hidden.png", "");
    test_write_file(p->folder, "art/oak.png", "");
    assert_refused(p, sky_str_of("kit/oak.png"));
    assert_contains(p->err.hint, "--allow-mount");
    assert_assets(p, "");

    allow(p, "art");
    assert_finds(p, "./kit/oak.png", "kit/oak.png");
    assert_finds(p, path_in(p, "art/oak.png").text, "kit/oak.png");
    assert_assets(p, "kit/oak.png");

    make_link(p, "art/out", "../game2");
    assert_refused(p, sky_str_of("kit/out/theirs.txt"));
    assert_refused(p, sky_str_of("kit/../game2/theirs.txt"));
    assert_refused(p, sky_str_of("up/game2/theirs.txt"));
}

static void an_allowed_folder_counts_only_while_it_is_mounted(void **state)
{
    place *p = *state;
    allow(p, "game2");
    assert_refused(p, sky_str_of("../game2/theirs.txt"));
    test_write_file(p->folder, "game/game.json", "{\"mounts\": {\"kit\": \"../game2\", \"in\": \"levels\"}}");
    assert_finds(p, "kit/theirs.txt", "kit/theirs.txt");
    assert_finds(p, "in/one.txt", "levels/one.txt");
    test_write_file(p->folder, "game/game.json", "{\"mounts\":");
    assert_refused(p, sky_str_of("../game2/theirs.txt"));
    assert_resolves(p, "game.json", "game.json");
}

static void some_places_cannot_be_written(void **state)
{
    place *p = *state;
    static const char *const paths[] = {".git",         ".git/config", "levels/.GIT/x", "alias/config",
                                        ".skywalker/x", "state/x",     "levels",        "fresh/"};
    make_link(p, "game/alias", ".git");
    make_link(p, "game/.skywalker", "state");
    for (size_t i = 0; i < SKY_COUNT(paths); i++) {
        assert_false(sky_project_write(&p->project, sky_str_of(paths[i]), sky_str_of(""), &p->err));
        assert_int_equal(p->err.code, SKY_ERR_INVALID_PATH);
    }
    assert_ok(sky_project_write(&p->project, sky_str_of(".gitignore"), sky_str_of(""), &p->err), &p->err);
}

#define GUID "0123456789abcdef0123456789abcdef"

static void write_asset(const place *p, const char *name, const char *meta_name)
{
    test_write_file(p->folder, name, "");
    test_write_file(p->folder, meta_name, "{\"guid\": \"" GUID "\"}");
}

static void references_have_many_forms(void **state)
{
    place *p = *state;
    write_asset(p, "game/m/#1.GLB", "game/m/#1.GLB.meta");
    static const char *const forms[] = {"m/#1.GLB", "asset:./m/#1.GLB#tail", "prefab:m//#1.GLB",
                                        ("guid:" GUID), "guid:0123456789ABCDEF0123456789ABCDEF#tail"};
    for (size_t i = 0; i < SKY_COUNT(forms); i++)
        assert_finds(p, forms[i], "m/#1.GLB");
    assert_null(sky_asset_find(&p->project, &p->arena, sky_str_of("m/#2.GLB"), &p->err));
    assert_contains(p->err.hint, "m/#1.GLB");
}

static void a_guid_follows_a_file_that_someone_else_moves(void **state)
{
    place *p = *state;
    write_asset(p, "game/a/x.png", "game/a/x.png.meta");
    assert_finds(p, "guid:" GUID, "a/x.png");
    assert_int_equal(rename(path_in(p, "game/a").text, path_in(p, "game/b").text), 0);
    assert_finds(p, "guid:" GUID, "b/x.png");

    test_write_file(p->folder, "game/a/x.png", "another");
    assert_string_equal(
        sky_asset_follow(&p->project, &p->arena, sky_str_of(GUID), sky_str_of("a/x.png"), &p->err),
        "b/x.png");
}

static size_t cost_of_lookup(place *p, const char *reference)
{
    size_t before = test_allocation_count();
    sky_asset_find(&p->project, &p->arena, sky_str_of(reference), &p->err);
    return test_allocation_count() - before;
}

static void guids_are_not_scanned_for_twice(void **state)
{
    place *p = *state;
    write_asset(p, "game/x.png", "game/x.png.meta");
    for (int i = 0; i < 50; i++)
        test_write_file(p->folder, sky_arena_printf(&p->arena, "game/%d.png", i), "");
    assert_in_range(cost_of_lookup(p, "guid:" GUID), 50, SIZE_MAX);
    assert_in_range(cost_of_lookup(p, "guid:" GUID), 0, 20);
    assert_in_range(cost_of_lookup(p, "guid:ffffffffffffffffffffffffffffffff"), 0, 20);
}

static void the_start_scene_has_defaults(void **state)
{
    place *p = *state;
    static const char *const steps[][3] = {
        {"game/build/a.sky.json", "", ""},
        {"game/z.sky.json", "", "z.sky.json"},
        {"game/levels/b.sky.json", "", "levels/b.sky.json"},
        {"game/scenes/main.sky.json", "", "scenes/main.sky.json"},
        {"game/game.json", "{\"startScene\": \"z.sky.json\"}", "z.sky.json"},
        {"game/game.json", "{\"startScene\": \"end\", \"scenes\": {\"end\": \"z.sky.json\"}}", "z.sky.json"},
    };
    for (size_t i = 0; i < SKY_COUNT(steps); i++) {
        test_write_file(p->folder, steps[i][0], steps[i][1]);
        assert_string_equal(sky_settings_start_scene(&p->project, &p->arena, &p->err), steps[i][2]);
    }
    test_write_file(p->folder, "game/game.json", "{\n\"startScene\": \"y.sky.json\"}");
    assert_null(sky_settings_start_scene(&p->project, &p->arena, &p->err));
    assert_contains(p->err.message, "game.json:2: startScene");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(only_a_folder_is_a_project),
        FOLDER_TEST(paths_that_end_inside_resolve),
        FOLDER_TEST(paths_that_end_outside_are_refused),
        FOLDER_TEST(text_is_read_as_plain_utf8),
        FOLDER_TEST(a_mount_works_only_once_the_user_allows_it),
        FOLDER_TEST(an_allowed_folder_counts_only_while_it_is_mounted),
        FOLDER_TEST(some_places_cannot_be_written),
        FOLDER_TEST(references_have_many_forms),
        FOLDER_TEST(a_guid_follows_a_file_that_someone_else_moves),
        FOLDER_TEST(guids_are_not_scanned_for_twice),
        FOLDER_TEST(the_start_scene_has_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
