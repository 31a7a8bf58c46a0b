/* Listing the project's assets. Links are not followed: what they lead to is either outside the project, or
 * listed under its own path. */
#include <dirent.h>
#include <sys/stat.h>

#include "assets/catalog.h"
#include "assets/mounts.h"

typedef struct scan {
    const sky_project *project;
    bool (*wants)(sky_str path);
    const sky_json *mounts;
    sky_arena *arena;
    sky_buf path, shown; /* of what is being looked at */
    SKY_ARRAY(const char *) found;
    bool failed;
} scan;

static bool is_skipped_folder(sky_str name)
{
    return name.data[0] == '.' || sky_str_is(name, "build") || sky_str_is(name, "node_modules") ||
           sky_str_is(name, "DerivedData");
}

static bool is_in_skipped_folder(const char *path)
{
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1)
        if (is_skipped_folder((sky_str){path, (size_t)(slash - path)}))
            return true;
    return false;
}

static void offer(scan *s, const char *absolute)
{
    if (!s->wants(sky_str_of(absolute)) ||
        sky_staging_status(&s->project->staged, absolute).kind != SKY_FILE_REGULAR)
        return;
    const char *path = sky_project_relative(s->project, absolute);
    if (s->mounts) {
        sky_project_show(s->project, absolute, &s->shown);
        s->failed |= s->shown.failed;
        path = sky_buf_str(&s->shown).data;
    }
    if (!is_in_skipped_folder(path))
        s->failed |= !sky_array_push(&s->found, sky_arena_text(s->arena, sky_str_of(path)));
}

static void scan_folder(scan *s);

static void scan_entry(scan *s, const char *name)
{
    struct stat status;
    if (lstat(s->path.data, &status) != 0)
        return;
    if (S_ISREG(status.st_mode))
        offer(s, s->path.data);
    else if (S_ISDIR(status.st_mode) && !is_skipped_folder(sky_str_of(name)))
        scan_folder(s);
}

/* A folder that cannot be read has nothing to offer. */
static void scan_folder(scan *s)
{
    DIR *folder = opendir(s->path.data);
    if (!folder)
        return;
    bool is_root = strcmp(s->path.data, s->project->root) == 0;
    size_t size = s->path.size;
    for (const struct dirent *entry; !s->path.failed && (entry = readdir(folder));) {
        if (is_root && sky_json_get(s->mounts, entry->d_name))
            continue;
        sky_buf_printf(&s->path, "%s%s", size > 1 ? "/" : "", entry->d_name);
        if (s->path.failed)
            break;
        scan_entry(s, entry->d_name);
        sky_buf_truncate(&s->path, size);
    }
    closedir(folder);
}

static void scan_from(scan *s, const char *top)
{
    sky_buf_clear(&s->path);
    sky_buf_puts(&s->path, top);
    if (!s->path.failed)
        scan_folder(s);
    s->failed |= s->path.failed;
}

static int by_path(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A file may have come up twice: staged and on the disk, or in two mounts. */
static sky_asset_paths sorted_once_each(scan *s)
{
    if (s->found.count == 0)
        return (sky_asset_paths){0};
    const char **items = s->found.items;
    qsort(items, s->found.count, sizeof *items, by_path);
    size_t count = 1;
    for (size_t i = 1; i < s->found.count; i++)
        if (strcmp(items[i], items[count - 1]) != 0)
            items[count++] = items[i];
    return (sky_asset_paths){sky_arena_copy(s->arena, items, count * sizeof *items), count};
}

bool sky_project_scan(const sky_project *project, bool (*wants)(sky_str path), sky_arena *arena,
                      sky_asset_paths *paths, sky_error *err)
{
    scan s = {project, wants, .arena = arena};
    if (!sky_mounts_read(project, arena, &s.mounts, err))
        return false;
    scan_from(&s, project->root);
    SKY_JSON_EACH(mount, s.mounts) {
        sky_path_walk folder;
        if (sky_mount_reach(project, mount, &folder))
            scan_from(&s, folder.reached);
    }
    for (size_t i = 0; i < project->staged.steps.count; i++)
        offer(&s, sky_staging_path(&project->staged, i));

    *paths = sorted_once_each(&s);
    sky_array_free(&s.found);
    sky_buf_free(&s.path);
    sky_buf_free(&s.shown);
    return (!s.failed && !arena->failed) || sky_fail_memory(err);
}

static bool is_asset(sky_str path)
{
    return sky_asset_type_of(path) != SKY_ASSET_NONE;
}

bool sky_asset_scan(const sky_project *project, sky_arena *arena, sky_asset_paths *paths, sky_error *err)
{
    return sky_project_scan(project, is_asset, arena, paths, err);
}
