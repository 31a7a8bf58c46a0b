#include "assets/staging.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"

typedef enum step_kind { WRITE, MOVE, REMOVE } step_kind;

/* Where a path's contents are until the steps land: in `bytes`, else on the disk at `path`, else nowhere. */
typedef struct whereabouts {
    const sky_buf *bytes;
    const char *path;
} whereabouts;

typedef struct sky_staged_step {
    step_kind kind;
    sky_buf bytes;
    const char *from;     /* of a move; else "" */
    whereabouts contents; /* of `path` after this step */

    /* What landing has to remember. */
    char *backup;
    size_t old_folders; /* how much of `path` was there */

    char path[]; /* `from` follows it */
} step;

static uint64_t path_key(const char *path)
{
    return sky_hash_text(sky_str_of(path)) | 1;
}

static whereabouts locate(const sky_staging *staging, const char *path)
{
    const step *last = sky_index_get(&staging->latest, path_key(path));
    if (last && strcmp(last->path, path) == 0)
        return last->contents;
    return (whereabouts){.path = last && strcmp(last->from, path) == 0 ? NULL : path};
}

/* Staging */

static step *add_step(sky_staging *staging, step_kind kind, const char *path, const char *from)
{
    size_t path_size = strlen(path) + 1, from_size = strlen(from) + 1;
    step *added = calloc(1, sizeof *added + path_size + from_size);
    if (!added || !sky_index_reserve(&staging->latest, staging->latest.count + 2) ||
        !sky_array_push(&staging->steps, added)) {
        free(added);
        return NULL;
    }
    added->kind = kind;
    memcpy(added->path, path, path_size);
    added->from = memcpy(added->path + path_size, from, from_size);
    if (kind == WRITE)
        added->contents.bytes = &added->bytes;
    if (kind == MOVE) {
        added->contents = locate(staging, added->from);
        sky_index_put(&staging->latest, path_key(from), added);
    }
    sky_index_put(&staging->latest, path_key(path), added);
    staging->version++;
    return added;
}

bool sky_staging_write(sky_staging *staging, const char *path, sky_str bytes, sky_error *err)
{
    /* A file that is written again and again reaches the disk once. */
    step *write = sky_index_get(&staging->latest, path_key(path));
    if (!write || write->kind != WRITE || strcmp(write->path, path) != 0)
        write = add_step(staging, WRITE, path, "");
    if (!write)
        return sky_fail_memory(err);
    staging->version++;
    sky_buf_clear(&write->bytes);
    sky_buf_append(&write->bytes, bytes);
    return !write->bytes.failed || sky_fail_memory(err);
}

bool sky_staging_move(sky_staging *staging, const char *from, const char *to, sky_error *err)
{
    return add_step(staging, MOVE, to, from) || sky_fail_memory(err);
}

bool sky_staging_remove(sky_staging *staging, const char *path, sky_error *err)
{
    return add_step(staging, REMOVE, path, "") || sky_fail_memory(err);
}

/* Looking */

/* The inode counts because two saves, each of which makes a new file, may fall within one tick of the clock.
 */
static uint32_t stamp_of(const struct stat *status)
{
    const uint64_t parts[] = {status->st_ino, (uint64_t)status->st_size, (uint64_t)status->st_mtim.tv_sec,
                              (uint64_t)status->st_mtim.tv_nsec};
    return (uint32_t)sky_hash_text((sky_str){.data = (const char *)parts, .size = sizeof parts});
}

sky_file_status sky_staging_status(const sky_staging *staging, const char *path)
{
    whereabouts contents = locate(staging, path);
    struct stat status;
    if (contents.bytes)
        return (sky_file_status){SKY_FILE_REGULAR, contents.bytes->size,
                                 (uint32_t)sky_hash_text(sky_buf_str(contents.bytes))};
    if (!contents.path || stat(contents.path, &status) != 0)
        return (sky_file_status){SKY_FILE_ABSENT};
    if (S_ISREG(status.st_mode))
        return (sky_file_status){SKY_FILE_REGULAR, (uint64_t)status.st_size, stamp_of(&status)};
    return (sky_file_status){S_ISDIR(status.st_mode) ? SKY_FILE_FOLDER : SKY_FILE_SPECIAL};
}

static bool read_regular(const char *path, size_t limit, sky_buf *bytes, sky_error *err)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return sky_fail(err, SKY_ERR_IO, "%s is not a regular file", path);
    return sky_file_read(path, limit, bytes, err);
}

bool sky_staging_read(const sky_staging *staging, const char *path, size_t limit, sky_buf *bytes,
                      sky_error *err)
{
    whereabouts contents = locate(staging, path);
    if (contents.path)
        return read_regular(contents.path, limit, bytes, err);
    if (!contents.bytes)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "cannot read %s: it has been moved or removed", path);
    if (contents.bytes->size > limit)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%s is longer than the limit of %zu bytes", path, limit);
    sky_buf_clear(bytes);
    sky_buf_append(bytes, sky_buf_str(contents.bytes));
    return !bytes->failed || sky_fail_memory(err);
}

const char *sky_staging_path(const sky_staging *staging, size_t index)
{
    return staging->steps.items[index]->path;
}

bool sky_staging_has_suffix(const sky_staging *staging, const char *suffix)
{
    for (size_t i = 0; i < staging->steps.count; i++)
        if (sky_str_ends_with(sky_str_of(staging->steps.items[i]->path), sky_str_of(suffix)))
            return true;
    return false;
}

/* Landing */

/* Cuts the last name off a path. False when only the top is left. */
static bool to_parent(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return slash && slash != path;
}

static bool make_folders(step *s, sky_error *err)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", s->path);
    while (to_parent(folder) && access(folder, F_OK) != 0)
        ;
    s->old_folders = strlen(folder);

    snprintf(folder, sizeof folder, "%s", s->path);
    return !to_parent(folder) || strlen(folder) == s->old_folders || sky_make_folders(folder, err);
}

static void remove_made_folders(const step *s)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", s->path);
    while (to_parent(folder) && strlen(folder) > s->old_folders)
        rmdir(folder);
}

static bool remove_file(const char *path, sky_error *err)
{
    return unlink(path) == 0 || sky_file_fail("remove", path, err);
}

static bool move_across_disks(const char *from, const char *to, sky_error *err)
{
    sky_buf bytes = {0};
    bool copied = read_regular(from, SIZE_MAX, &bytes, err) && sky_file_write(to, sky_buf_str(&bytes), err);
    sky_buf_free(&bytes);
    if (!copied || remove_file(from, err))
        return copied;
    unlink(to);
    return false;
}

static bool move_file(const char *from, const char *to, sky_error *err)
{
    if (access(to, F_OK) == 0)
        return sky_fail(err, SKY_ERR_EXISTS, "cannot move %s: %s exists", from, to);
    if (rename(from, to) == 0)
        return true;
    if (errno == EXDEV)
        return move_across_disks(from, to, err);
    return sky_file_fail("move", from, err);
}

static bool take_step(step *s, sky_error *err)
{
    if (s->kind == MOVE)
        return move_file(s->from, s->path, err);
    if (!sky_file_back_up(s->path, &s->backup, err))
        return false;
    if (s->kind == REMOVE)
        return !s->backup || remove_file(s->path, err);
    return sky_file_write(s->path, sky_buf_str(&s->bytes), err);
}

bool sky_staging_land(sky_staging *staging, sky_error *err)
{
    for (; staging->landed < staging->steps.count; staging->landed++) {
        step *s = staging->steps.items[staging->landed];
        if (!make_folders(s, err) || !take_step(s, err)) {
            remove_made_folders(s);
            return false;
        }
    }
    return true;
}

void sky_staging_revert(sky_staging *staging)
{
    while (staging->landed > 0) {
        step *s = staging->steps.items[--staging->landed];
        sky_error ignored; /* the error that led here is the one to report */
        if (s->kind == MOVE)
            move_file(s->path, s->from, &ignored);
        else
            sky_file_restore(s->path, &s->backup);
        remove_made_folders(s);
    }
}

void sky_staging_free(sky_staging *staging)
{
    for (size_t i = 0; i < staging->steps.count; i++) {
        step *s = staging->steps.items[i];
        sky_buf_free(&s->bytes);
        sky_file_drop_backup(&s->backup);
        free(s);
    }
    sky_array_free(&staging->steps);
    sky_index_free(&staging->latest);
    staging->landed = 0;
    staging->version++;
}
