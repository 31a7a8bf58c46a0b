#include "scene/journal/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "scene/journal/sync.h"

#define IGNORE_FILE ".gitignore"
static const char ignore_text[] = "# What Skywalker keeps here belongs to this machine alone.\n*\n";

enum { CHECKSUM_SIZE = 17, CREATE_TRIES = 8 };

struct sky_journal_file {
    int folder, handle;
    char name[48];
    size_t size;
    sky_syncer *syncer;
};

static bool is_deleted(int handle)
{
    struct stat status;
    return fstat(handle, &status) != 0 || status.st_nlink == 0;
}

static bool fail_to_write(sky_error *err)
{
    sky_file_fail("write", "the journal in " SKY_JOURNAL_FOLDER, err);
    err->code = SKY_ERR_IO;
    return sky_hint(err, "nothing has changed; free some disk space and try again");
}

/* The folder */

static bool folder_path(const char *root, char path[PATH_MAX])
{
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/" SKY_JOURNAL_FOLDER, root) < PATH_MAX;
}

int sky_journal_folder_open(const char *root)
{
    char path[PATH_MAX];
    return folder_path(root, path) ? open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC) : -1;
}

DIR *sky_journal_folder_list(const char *root)
{
    int handle = sky_journal_folder_open(root);
    DIR *folder = handle >= 0 ? fdopendir(handle) : NULL;
    if (!folder && handle >= 0)
        close(handle);
    return folder;
}

static int make_folder(const char *root)
{
    char path[PATH_MAX];
    bool exists = folder_path(root, path) && (mkdir(path, 0777) == 0 || errno == EEXIST);
    return exists ? sky_journal_folder_open(root) : -1;
}

static bool hide_from_git(int folder)
{
    int handle = openat(folder, IGNORE_FILE, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (handle < 0)
        return errno == EEXIST;
    bool ok = sky_write_all(handle, sky_str_of(ignore_text));
    int cause = errno;
    close(handle);
    if (!ok)
        unlinkat(folder, IGNORE_FILE, 0);
    errno = cause;
    return ok;
}

void sky_journal_folder_hide(const char *root)
{
    int folder = sky_journal_folder_open(root);
    if (folder < 0)
        return;
    hide_from_git(folder);
    close(folder);
}

static bool holds_only_our_ignore_file(DIR *folder)
{
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            strcmp(entry->d_name, IGNORE_FILE) != 0)
            return false;
    struct stat status;
    return fstatat(dirfd(folder), IGNORE_FILE, &status, 0) != 0 || status.st_size == sizeof ignore_text - 1;
}

void sky_journal_folder_tidy(const char *root)
{
    char path[PATH_MAX];
    DIR *folder = sky_journal_folder_list(root);
    if (!folder)
        return;
    if (holds_only_our_ignore_file(folder) && folder_path(root, path)) {
        unlinkat(dirfd(folder), IGNORE_FILE, 0);
        if (rmdir(path) != 0) /* another engine has just moved in */
            hide_from_git(dirfd(folder));
    }
    closedir(folder);
}

/* Writing */

static void close_file(sky_journal_file *file)
{
    if (file->handle >= 0) {
        if (!is_deleted(file->handle)) /* else the name may be another journal's by now */
            unlinkat(file->folder, file->name, 0);
        close(file->handle);
    }
    if (file->folder >= 0)
        close(file->folder);
    file->handle = file->folder = -1;
}

/* False, with errno set, on failure. ENOENT means that another engine cleared the folder or the still empty
 * file away meanwhile. */
static bool open_file(sky_journal_file *file, const char *root)
{
    file->folder = make_folder(root);
    if (file->folder < 0)
        return false;
    for (unsigned number = 1; file->handle < 0; number++) {
        snprintf(file->name, sizeof file->name, SKY_JOURNAL_PREFIX "%ld-%u", (long)getpid(), number);
        file->handle = openat(file->folder, file->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file->handle < 0 && errno != EEXIST)
            return false;
    }
    while (flock(file->handle, LOCK_EX) != 0)
        if (errno != EINTR)
            return false;
    errno = ENOENT;
    return !is_deleted(file->handle) && hide_from_git(file->folder);
}

/* Whether the cause lies in how the project is set up, so that trying again would not help. */
static bool is_refusal(int cause)
{
    return cause == EACCES || cause == EPERM || cause == EROFS || cause == ENOTDIR || cause == ELOOP ||
           cause == ENOLCK || cause == ENOSYS || cause == EOPNOTSUPP || cause == ENOENT ||
           cause == ENAMETOOLONG;
}

static bool start(sky_journal_file *file, const char *root, sky_error *err)
{
    for (int tries = 1; !open_file(file, root); tries++) {
        if (errno != ENOENT || tries == CREATE_TRIES) {
            bool refused = is_refusal(errno);
            fail_to_write(err);
            err->code = refused ? SKY_ERR_UNSUPPORTED : SKY_ERR_IO;
            return false;
        }
        close_file(file);
    }
    file->syncer = sky_syncer_start(file->handle, file->folder);
    return file->syncer || sky_fail_memory(err);
}

sky_journal_file *sky_journal_file_create(const char *root, sky_error *err)
{
    sky_journal_file *file = malloc(sizeof *file);
    if (file)
        *file = (sky_journal_file){.folder = -1, .handle = -1};
    if (file ? start(file, root, err) : sky_fail_memory(err))
        return file;
    sky_journal_file_delete(file);
    return NULL;
}

bool sky_journal_file_append(sky_journal_file *file, sky_str lines, bool wait, sky_error *err)
{
    if (!sky_write_all(file->handle, lines) || (wait && fsync(file->handle) != 0)) {
        fail_to_write(err);
        /* Were the cut to fail too, the next line would still be written over the torn one. */
        lseek(file->handle, (off_t)file->size, SEEK_SET);
        return ftruncate(file->handle, (off_t)file->size) == 0 && sky_failed();
    }
    if (wait)
        fsync(file->folder);
    else
        sky_syncer_wake(file->syncer);
    file->size += lines.size;
    return true;
}

size_t sky_journal_file_size(const sky_journal_file *file)
{
    return file->size;
}

bool sky_journal_file_is_sound(const sky_journal_file *file)
{
    return !sky_syncer_failed(file->syncer) && !is_deleted(file->handle);
}

void sky_journal_file_delete(sky_journal_file *file)
{
    if (!file)
        return;
    sky_syncer_stop(file->syncer);
    close_file(file);
    free(file);
}

/* Reading */

int sky_journal_claim(int folder, const char *name, bool take)
{
    int handle = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (handle < 0)
        return -1;
    /* Its engine may have deleted it and let go between the opening and the locking. */
    struct stat status;
    if (flock(handle, (take ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 && fstat(handle, &status) == 0 &&
        S_ISREG(status.st_mode) && status.st_nlink > 0)
        return handle;
    close(handle);
    return -1;
}

/* Lines */

static void write_checksum(char checksum[CHECKSUM_SIZE + 1], sky_str text)
{
    snprintf(checksum, CHECKSUM_SIZE + 1, "%016" PRIx64 " ", sky_hash_text(text));
}

size_t sky_journal_line_begin(sky_buf *lines)
{
    sky_buf_printf(lines, "%*s", CHECKSUM_SIZE, "");
    return lines->size;
}

void sky_journal_line_end(sky_buf *lines, size_t start)
{
    if (lines->failed)
        return;
    char checksum[CHECKSUM_SIZE + 1];
    write_checksum(checksum, sky_str_slice(sky_buf_str(lines), start, lines->size));
    memcpy(lines->data + start - CHECKSUM_SIZE, checksum, CHECKSUM_SIZE);
    sky_buf_put(lines, '\n');
}

bool sky_journal_line_take(sky_str *lines, sky_str *text)
{
    size_t end = sky_str_find(*lines, sky_str_of("\n"), 0);
    if (end == SKY_NOT_FOUND || end < CHECKSUM_SIZE)
        return false;
    char checksum[CHECKSUM_SIZE + 1];
    *text = sky_str_slice(*lines, CHECKSUM_SIZE, end);
    write_checksum(checksum, *text);
    if (memcmp(lines->data, checksum, CHECKSUM_SIZE) != 0)
        return false;
    *lines = sky_str_slice(*lines, end + 1, lines->size);
    return true;
}
