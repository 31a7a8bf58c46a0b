#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/project.h"
#include "support/test.h"

/* A temporary folder that holds the project `game` and its neighbour `game2`. */
typedef struct place {
    void *folder;
    sky_project project;
    sky_buf text;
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(only_a_folder_is_a_project),
        FOLDER_TEST(paths_that_end_inside_resolve),
        FOLDER_TEST(paths_that_end_outside_are_refused),
        FOLDER_TEST(text_is_read_as_plain_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
