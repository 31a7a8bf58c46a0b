#include "support/test.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

static void assert_holds(const char *path, const char *expected)
{
    sky_buf bytes = {0};
    sky_error err;
    assert_ok(sky_file_read(path, 100, &bytes, &err), &err);
    assert_string_equal(bytes.data, expected);
    sky_buf_free(&bytes);
}

static void a_write_goes_through_a_link_and_keeps_permissions(void **state)
{
    assert_int_equal(chdir(*state), 0);
    test_write_file(".", "deep/down/real.txt", "old");
    assert_true(chmod("deep/down/real.txt", 0640) == 0 && symlink("deep/down/real.txt", "link.txt") == 0);
    test_write_file(".", "link.txt", "new");

    struct stat status;
    assert_holds("deep/down/real.txt", "new");
    assert_true(lstat("link.txt", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("link.txt", &status) == 0 && (status.st_mode & 0777) == 0640);
}

/* A limit on the size of files stands in for a full disk. */
static void a_write_that_runs_out_of_room_leaves_only_the_old_file(void **state)
{
    assert_int_equal(chdir(*state), 0);
    test_write_file(".", "scene.txt", "old");
    struct rlimit before;
    sky_error err;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    bool written = sky_file_write("scene.txt", sky_str_of("much too long"), &err);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_true(!written && err.code == SKY_ERR_IO);
    assert_holds("scene.txt", "old");
    int entries = 0;
    DIR *folder = opendir(".");
    while (folder && readdir(folder))
        entries++;
    assert_true(folder && closedir(folder) == 0 && entries == 3); /* with . and .. */
}

static void a_failed_read_names_the_file_and_the_reason(void **state)
{
    assert_int_equal(chdir(*state), 0);
    test_write_file(".", "long.txt", "12345");
    sky_buf bytes = {0};
    sky_error err;
    assert_true(!sky_file_read("absent.txt", 4, &bytes, &err) && err.code == SKY_ERR_NOT_FOUND);
    assert_contains(err.message, "absent.txt");
    assert_true(!sky_file_read("long.txt", 4, &bytes, &err) && err.code == SKY_ERR_LIMIT_EXCEEDED);
    assert_true(!sky_file_read(".", 4, &bytes, &err) && err.code == SKY_ERR_IO);
    sky_buf_free(&bytes);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_write_goes_through_a_link_and_keeps_permissions),
        IN_FOLDER(a_write_that_runs_out_of_room_leaves_only_the_old_file),
        IN_FOLDER(a_failed_read_names_the_file_and_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
