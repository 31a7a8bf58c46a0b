#include "support/test.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" is not in: %s", part, text ? text : "(null)");
}

int test_folder_setup(void **state)
{
    const char *parent = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/skywalker-test-XXXXXX", parent ? parent : "/tmp");
    *state = mkdtemp(path) ? realpath(path, NULL) : NULL;
    return *state ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type;
    return place->level > 0 ? remove(path) : 0;
}

int test_empty_folder(const char *folder)
{
    return nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

int test_folder_teardown(void **state)
{
    int status = test_empty_folder(*state) || remove(*state) ? -1 : 0;
    free(*state);
    return status;
}

void test_write_file(const char *folder, const char *name, const char *text)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    sky_error err;
    assert_ok(sky_file_write(path, sky_str_of(text), &err), &err);
}
