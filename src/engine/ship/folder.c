/* A shipped game as a folder. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <skywalker/ship.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "engine/ship/bundle.h"

enum { FOLDERS_OPEN = 16 };

const sky_json *sky_bundle_read_manifest(const char *folder, sky_arena *arena, sky_error *err)
{
    const char *path = sky_arena_printf(arena, "%s/" SKY_BUNDLE_MANIFEST, folder);
    sky_buf text = {0};
    const bool is_read = sky_file_read(path, SKY_JSON_MAX_SIZE, &text, err);
    const sky_json *manifest = is_read ? sky_json_parse(arena, sky_buf_str(&text), err) : NULL;
    sky_buf_free(&text);
    if (sky_str_is(sky_json_str(sky_json_get(manifest, "format")), SKY_BUNDLE_FORMAT))
        return manifest;
    if (is_read) {
        sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s is damaged", path);
        sky_error_hint(err, "unpack the game again");
    }
    return NULL;
}

/* What may be replaced */

/* The path of a file at or below `path` that is not listed, or NULL. */
static const char *find_stranger(const char *folder, const char *path, const sky_index *listed,
                                 sky_arena *arena)
{
    const char *absolute = sky_arena_printf(arena, "%s/%s", folder, path);
    struct stat status;
    DIR *entries = lstat(absolute, &status) == 0 && S_ISDIR(status.st_mode) ? opendir(absolute) : NULL;
    if (!entries)
        return sky_index_get(listed, sky_hash_text(sky_str_of(path)) | 1) ? NULL : path;
    const char *stranger = NULL;
    for (const struct dirent *entry; !stranger && !arena->failed && (entry = readdir(entries));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            stranger = find_stranger(folder,
                                     sky_arena_printf(arena, "%s%s%s", path, *path ? "/" : "", entry->d_name),
                                     listed, arena);
    }
    closedir(entries);
    return stranger;
}

bool sky_bundle_may_replace(const char *folder, sky_arena *arena, sky_error *err)
{
    struct stat status;
    if (lstat(folder, &status) != 0)
        return errno == ENOENT || sky_file_fail("write", folder, err);
    const sky_json *manifest = sky_bundle_read_manifest(folder, arena, err);
    sky_index listed = {0};
    SKY_JSON_EACH(file, sky_json_get(manifest, "files"))
        arena->failed |= !sky_index_put(&listed, sky_hash_text(sky_json_str(file)) | 1, file);
    const char *stranger = find_stranger(folder, "", &listed, arena);
    sky_index_free(&listed);
    if (!stranger)
        return !arena->failed || sky_fail_memory(err);
    if (manifest)
        sky_error_set(err, SKY_ERR_EXISTS, "%s holds %s, which no build has put there", folder, stranger);
    else
        sky_error_set(err, SKY_ERR_EXISTS, "%s exists, and is not an earlier build", folder);
    return sky_hint(err, "move it away, or name another folder");
}

/* Writing. The folder is new, and takes its name only when it is whole. */

static bool write_bytes(const char *path, sky_str bytes, mode_t mode)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0)
        return false;
    const bool written = sky_write_all(file, bytes);
    return close(file) == 0 && written;
}

static bool write_entry(const sky_bundle_entry *entry, char *path, sky_buf *bytes, sky_error *err)
{
    char *slash = strrchr(path, '/');
    if (!slash)
        return sky_fail_memory(err);
    *slash = '\0';
    const bool is_ready = sky_make_folders(path, err) && sky_bundle_entry_read(entry, bytes, err);
    *slash = '/';
    return is_ready &&
           ((entry->link ? symlink(entry->link, path) == 0
                         : write_bytes(path, sky_buf_str(bytes), entry->is_built_here ? 0777 : 0666)) ||
            sky_file_fail("write", path, err));
}

bool sky_bundle_write(const sky_bundle *bundle, const char *folder, uint64_t *size, sky_error *err)
{
    sky_buf bytes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < bundle->entries.count; i++) {
        const sky_bundle_entry *entry = &bundle->entries.items[i];
        ok = write_entry(entry, (char *)sky_arena_printf(bundle->arena, "%s/%s", folder, entry->path), &bytes,
                         err);
        *size += bytes.size;
    }
    sky_buf_free(&bytes);
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void sky_remove_folder(const char *folder)
{
    nftw(folder, remove_entry, FOLDERS_OPEN, FTW_DEPTH | FTW_PHYS);
}
