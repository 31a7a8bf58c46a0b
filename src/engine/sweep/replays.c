#include "engine/sweep/replays.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

static bool is_replay_name(const char *name)
{
    char expected[64];
    snprintf(expected, sizeof expected, SKY_REPLAY_NAME,
             (uint64_t)strtoull(name + strcspn(name, "0123456789"), NULL, 10));
    return strcmp(name, expected) == 0;
}

bool sky_sweep_replays_clear(const char *folder, bool may_remove, sky_error *err)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || sky_file_fail("keep replays in", folder, err);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(listing));) {
        if (!is_replay_name(entry->d_name))
            continue;
        if (!may_remove)
            ok = sky_fail(err, SKY_ERR_EXISTS, "%s holds the replays of an earlier sweep", folder) ||
                 sky_hint(err, "overwrite them, or choose another folder");
        else if (unlinkat(dirfd(listing), entry->d_name, 0) != 0)
            ok = sky_file_fail("remove the replays in", folder, err);
    }
    closedir(listing);
    return ok;
}

/* In place, with no sync: a replay that a kill cuts short has no row yet, so its run is played again. */
static bool write_file(const char *path, sky_str bytes, sky_error *err)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    bool ok = (file >= 0 && sky_write_all(file, bytes)) || sky_file_fail("write", path, err);
    if (file >= 0 && close(file) != 0 && ok)
        ok = sky_file_fail("write", path, err);
    return ok;
}

bool sky_sweep_replays_write(const char *folder, uint64_t run, sky_str bytes, sky_error *err)
{
    sky_buf path = {0};
    sky_buf_printf(&path, "%s/" SKY_REPLAY_NAME, folder, run);
    bool ok = path.failed ? sky_fail_memory(err)
                          : sky_make_folders(folder, err) && write_file(path.data, bytes, err);
    sky_buf_free(&path);
    return ok;
}
