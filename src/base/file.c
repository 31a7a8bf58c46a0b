#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

enum { READ_SIZE = 64 * 1024 };

bool sky_file_fail(const char *action, const char *path, sky_error *err)
{
    char text[128];
    int cause = errno;
    sky_error_code code = cause == ENOENT ? SKY_ERR_NOT_FOUND : SKY_ERR_IO;
    return sky_fail(err, code, "cannot %s %s: %s", action, path, strerror_r(cause, text, sizeof text));
}

static bool fail_too_long(const char *path, size_t limit, sky_error *err)
{
    return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%s is longer than the limit of %zu bytes", path, limit);
}

bool sky_read_all(int file, const char *path, size_t limit, sky_buf *bytes, sky_error *err)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return sky_file_fail("read", path, err);
    if (S_ISREG(status.st_mode) && (size_t)status.st_size > limit)
        return fail_too_long(path, limit, err);

    /* Opening did not wait for a pipe's writer, but reading waits for what one has yet to say. */
    fcntl(file, F_SETFL, 0);
    for (;;) {
        char block[READ_SIZE];
        ssize_t size = read(file, block, sizeof block);
        if (size < 0 && errno == EINTR)
            continue;
        if (size < 0)
            return sky_file_fail("read", path, err);
        sky_buf_append(bytes, (sky_str){block, (size_t)size});
        if (bytes->failed)
            return sky_fail_memory(err);
        if (bytes->size > limit)
            return fail_too_long(path, limit, err);
        if (size == 0)
            return true;
    }
}

bool sky_file_read(const char *path, size_t limit, sky_buf *bytes, sky_error *err)
{
    sky_buf_clear(bytes);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return sky_file_fail("read", path, err);
    bool ok = sky_read_all(file, path, limit, bytes, err);
    close(file);
    return ok;
}

bool sky_make_folders(const char *path, sky_error *err)
{
    char folder[PATH_MAX];
    size_t size = strlen(path);
    if (size >= sizeof folder) {
        errno = ENAMETOOLONG;
        return sky_file_fail("make the folder", path, err);
    }
    for (size_t end = 1; end <= size; end++) {
        if (end < size && path[end] != '/')
            continue;
        memcpy(folder, path, end);
        folder[end] = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return sky_file_fail("make the folder", folder, err);
    }
    return true;
}

bool sky_write_all(int file, sky_str bytes)
{
    while (bytes.size > 0) {
        ssize_t size = write(file, bytes.data, bytes.size);
        if (size < 0 && errno != EINTR)
            return false;
        if (size > 0)
            bytes = sky_str_slice(bytes, (size_t)size, bytes.size);
    }
    return true;
}

/* A device or a pipe, such as /dev/stdout, must be written to and never replaced. */
static bool write_in_place(const char *path, sky_str bytes, sky_error *err)
{
    int file = open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return sky_file_fail("write", path, err);
    fcntl(file, F_SETFL, 0);
    bool ok = sky_write_all(file, bytes) || sky_file_fail("write", path, err);
    close(file);
    return ok;
}

static void folder_of(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    snprintf(folder, PATH_MAX, "%.*s", slash ? (int)SKY_MAX(slash - path, 1) : 1, slash ? path : ".");
}

static bool name_temporary(const char *folder, uint64_t number, char name[PATH_MAX])
{
    errno = ENAMETOOLONG;
    return snprintf(name, PATH_MAX, "%s/.skywalker-%ld-%" PRIu64 ".tmp", folder, (long)getpid(), number) <
           PATH_MAX;
}

/* Makes a new hidden file in `folder`. Unlike mkstemp's, its permissions follow the umask. */
static int create_temporary(const char *folder, char name[PATH_MAX])
{
    for (unsigned attempt = 0;; attempt++) {
        if (!name_temporary(folder, attempt, name))
            return -1;
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

/* Makes a rename durable. Some file systems cannot, and the file itself is whole either way. */
static void sync_folder(const char *folder)
{
    int handle = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle >= 0) {
        fsync(handle);
        close(handle);
    }
}

static bool replace_file(const char *path, const struct stat *old, sky_str bytes, sky_error *err)
{
    char folder[PATH_MAX], temporary[PATH_MAX];
    folder_of(path, folder);
    if (!old && !sky_make_folders(folder, err))
        return false;

    int file = create_temporary(folder, temporary);
    if (file < 0)
        return sky_file_fail("write", path, err);
    if (old)
        fchmod(file, old->st_mode & 07777);
    bool ok = (sky_write_all(file, bytes) && fsync(file) == 0) || sky_file_fail("write", path, err);
    if (close(file) != 0 || (ok && rename(temporary, path) != 0))
        ok = sky_file_fail("write", path, err);
    if (ok)
        sync_folder(folder);
    else
        unlink(temporary);
    return ok;
}

bool sky_file_write(const char *path, sky_str bytes, sky_error *err)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return replace_file(path, NULL, bytes, err);
    if (!S_ISREG(old.st_mode))
        return write_in_place(path, bytes, err);

    /* A rename would get past a read-only file, which its owner meant to keep as it is. */
    char target[PATH_MAX];
    if (access(path, W_OK) != 0 || !realpath(path, target))
        return sky_file_fail("write", path, err);
    return replace_file(target, &old, bytes, err);
}

/* Backups */

/* A second name costs no space. Where the file system has no such thing, it is a copy. */
static bool link_or_copy(const char *path, const struct stat *status, const char *name, sky_error *err)
{
    if (link(path, name) == 0)
        return true;
    sky_buf bytes = {0};
    bool ok =
        sky_file_read(path, SIZE_MAX, &bytes, err) && replace_file(name, status, sky_buf_str(&bytes), err);
    sky_buf_free(&bytes);
    return ok;
}

bool sky_file_back_up(const char *path, char **backup, sky_error *err)
{
    *backup = NULL;
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || sky_file_fail("write", path, err);
    if (!S_ISREG(status.st_mode))
        return sky_fail(err, SKY_ERR_IO, "cannot write %s: it is not a regular file", path);

    char folder[PATH_MAX], name[PATH_MAX];
    folder_of(path, folder);
    uint64_t number = sky_hash_text(sky_str_of(path));
    do {
        if (!name_temporary(folder, number++, name))
            return sky_file_fail("write", path, err);
    } while (access(name, F_OK) == 0);

    char *copy = sky_str_copy(sky_str_of(name));
    if (!copy)
        return sky_fail_memory(err);
    if (!link_or_copy(path, &status, name, err)) {
        free(copy);
        return err->code != SKY_ERR_OUT_OF_MEMORY && sky_file_fail("write", path, err);
    }
    *backup = copy;
    return true;
}

void sky_file_restore(const char *path, char **backup)
{
    if (!*backup) {
        unlink(path);
    } else if (rename(*backup, path) != 0) {
        free(*backup); /* it stays on the disk, as the only copy there is */
        *backup = NULL;
    }
    sky_file_drop_backup(backup);
}

void sky_file_drop_backup(char **backup)
{
    if (*backup)
        unlink(*backup);
    free(*backup);
    *backup = NULL;
}
