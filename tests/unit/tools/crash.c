#include "crash.h"

#include <glob.h>
#include <stdio.h>

#include "base/file.h"

/* Those that engines hold come last. */
static glob_t list_journals(const bench *b)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/.skywalker/journal-*", b->folder);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    return found;
}

size_t count_journals(const bench *b)
{
    glob_t found = list_journals(b);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

journal_copy copy_journal(const bench *b)
{
    journal_copy copy = {0};
    glob_t found = list_journals(b);
    if (found.gl_pathc > 0) {
        sky_error err;
        snprintf(copy.path, sizeof copy.path, "%s", found.gl_pathv[found.gl_pathc - 1]);
        assert_ok(sky_file_read(copy.path, SIZE_MAX, &copy.bytes, &err), &err);
    }
    globfree(&found);
    return copy;
}

void leave_journal(const journal_copy *copy, size_t size)
{
    static unsigned left;
    char path[PATH_MAX];
    int folder_size = (int)(strrchr(copy->path, '/') - copy->path);
    snprintf(path, sizeof path, "%.*s/journal-0-%06u", folder_size, copy->path, ++left);
    sky_error err;
    assert_ok(sky_file_write(path, (sky_str){copy->bytes.data, size}, &err), &err);
}

void bench_crash(bench *b)
{
    size_t count = count_journals(b);
    journal_copy copy = copy_journal(b);
    bench_restart(b, NULL);
    if (count_journals(b) < count)
        leave_journal(&copy, copy.bytes.size);
    sky_buf_free(&copy.bytes);
}
