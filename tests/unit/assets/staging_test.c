/* Random steps, against a model of what each file should hold. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/staging.h"
#include "support/test.h"

static const char *const names[] = {"a", "b", "old/c", "new/d", "new/deep/e"};
enum { FILES = SKY_COUNT(names), FIRST_NEW = 3 };

typedef struct model {
    char paths[FILES][256];
    int contents[FILES]; /* a number that is the file's text; 0 for no file */
} model;

static model fill_folder(const char *folder)
{
    model m = {0};
    assert_int_equal(test_empty_folder(folder), 0);
    for (int i = 0; i < FILES; i++) {
        snprintf(m.paths[i], sizeof m.paths[i], "%s/%s", folder, names[i]);
        if (i < FIRST_NEW)
            test_write_file(folder, names[i], (char[]){(char)('1' + i), '\0'});
        m.contents[i] = i < FIRST_NEW ? i + 1 : 0;
    }
    return m;
}

static void assert_holds(const sky_staging *staging, const model *m)
{
    sky_buf bytes = {0};
    sky_error err;
    for (int i = 0; i < FILES; i++) {
        bool exists = sky_staging_read(staging, m->paths[i], 100, &bytes, &err);
        assert_int_equal(exists ? strtol(bytes.data, NULL, 10) : 0, m->contents[i]);
        assert_int_equal(sky_staging_status(staging, m->paths[i]).kind,
                         exists ? SKY_FILE_REGULAR : SKY_FILE_ABSENT);
    }
    sky_buf_free(&bytes);
}

static void take_random_step(sky_staging *staging, model *m, unsigned *seed)
{
    int from = rand_r(seed) % FILES, to = rand_r(seed) % FILES;
    sky_error err;
    if (m->contents[from] && !m->contents[to]) {
        assert_ok(sky_staging_move(staging, m->paths[from], m->paths[to], &err), &err);
        m->contents[to] = m->contents[from];
        m->contents[from] = 0;
    } else if (rand_r(seed) % 3 == 0) {
        assert_ok(sky_staging_remove(staging, m->paths[to], &err), &err);
        m->contents[to] = 0;
    } else {
        char text[16];
        m->contents[to] = 10 + rand_r(seed) % 1000;
        snprintf(text, sizeof text, "%d", m->contents[to]);
        assert_ok(sky_staging_write(staging, m->paths[to], sky_str_of(text), &err), &err);
    }
}

static void steps_are_seen_then_land_and_can_be_taken_back(void **state)
{
    const sky_staging disk = {0};
    for (unsigned round = 1; round <= 30; round++) {
        unsigned seed = round;
        const model before = fill_folder(*state);
        model after = before;
        sky_staging staging = {0};
        for (int i = 0; i < 12; i++) {
            take_random_step(&staging, &after, &seed);
            assert_holds(&staging, &after);
        }
        assert_holds(&disk, &before);

        sky_error err;
        assert_ok(sky_staging_land(&staging, &err), &err);
        assert_holds(&disk, &after);
        sky_staging_revert(&staging);
        sky_staging_free(&staging);
        assert_holds(&disk, &before);

        char made[256];
        snprintf(made, sizeof made, "%s/new", (const char *)*state);
        assert_int_not_equal(access(made, F_OK), 0);
    }
}

static void a_move_replaces_no_file_that_has_appeared_since(void **state)
{
    model m = fill_folder(*state);
    sky_staging staging = {0};
    sky_error err;
    assert_ok(sky_staging_move(&staging, m.paths[0], m.paths[FIRST_NEW], &err), &err);
    test_write_file(*state, names[FIRST_NEW], "7");
    m.contents[FIRST_NEW] = 7;
    assert_false(sky_staging_land(&staging, &err));
    assert_int_equal(err.code, SKY_ERR_EXISTS);
    sky_staging_revert(&staging);
    sky_staging_free(&staging);
    assert_holds(&staging, &m);
}

static void a_pipe_is_not_read(void **state)
{
    char path[256];
    snprintf(path, sizeof path, "%s/pipe", (const char *)*state);
    assert_int_equal(mkfifo(path, 0600), 0);
    sky_buf bytes = {0};
    sky_error err;
    assert_false(sky_staging_read(&(sky_staging){0}, path, 100, &bytes, &err));
    assert_contains(err.message, "not a regular file");
}

#define FOLDER_TEST(test) cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(steps_are_seen_then_land_and_can_be_taken_back),
        FOLDER_TEST(a_move_replaces_no_file_that_has_appeared_since),
        FOLDER_TEST(a_pipe_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
