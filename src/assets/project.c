#include "assets/project.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "assets/guids.h"
#include "assets/mounts.h"
#include "assets/shelf.h"
#include "base/text.h"

static const char *const protected_folders[] = {".git", ".skywalker"};

/* The folder's real path, to free(). `role` is what messages call it. */
static char *real_folder(const char *folder, const char *role, sky_error *err)
{
    char real[PATH_MAX], *copy = NULL;
    struct stat status;
    if (!realpath(folder, real) || stat(real, &status) != 0)
        sky_error_set(err, errno == ENOENT ? SKY_ERR_NOT_FOUND : SKY_ERR_IO, "cannot open the %s %s: %s",
                      role, folder, strerror(errno));
    else if (!S_ISDIR(status.st_mode))
        sky_error_set(err, SKY_ERR_INVALID_PATH, "the %s %s is not a folder", role, folder);
    else if (!(copy = sky_str_copy(sky_str_of(real))))
        (void)sky_fail_memory(err);
    return copy;
}

bool sky_project_open(sky_project *project, const char *folder, sky_error *err)
{
    *project = (sky_project){.root = real_folder(folder, "project", err)};
    if (!project->root)
        return false;
    project->guids = sky_guids_create();
    project->shelf = sky_shelf_create();
    if (project->guids && project->shelf)
        return true;
    sky_project_close(project);
    return sky_fail_memory(err);
}

void sky_project_close(sky_project *project)
{
    for (size_t i = 0; i < project->allowed.count; i++)
        free(project->allowed.items[i]);
    sky_array_free(&project->allowed);
    sky_shelf_destroy(project->shelf);
    sky_staging_free(&project->staged);
    sky_guids_destroy(project->guids);
    free(project->root);
    free(project->bundle);
    *project = (sky_project){0};
}

bool sky_project_allow_mount(sky_project *project, const char *folder, sky_error *err)
{
    char *real = real_folder(folder, "mount", err);
    if (!real)
        return false;
    if (sky_array_push(&project->allowed, real))
        return true;
    free(real);
    return sky_fail_memory(err);
}

/* The boundary */

/* The first allowed mount that a path lies in, or NULL. `rest` is what follows the mount's folder. */
static const sky_json *mount_around(const sky_project *project, const sky_json *mounts, const char *absolute,
                                    const char **rest)
{
    SKY_JSON_EACH(mount, mounts) {
        sky_path_walk folder;
        *rest = sky_mount_reach(project, mount, &folder) ? sky_path_within(folder.reached, absolute) : NULL;
        if (*rest)
            return mount;
    }
    return NULL;
}

static bool check_boundary(const sky_project *project, const sky_path_walk *walk, sky_str path,
                           sky_error *err)
{
    const char *rest;
    if (sky_path_within(project->root, walk->reached) ||
        mount_around(project, walk->mounts, walk->reached, &rest))
        return true;

    sky_path_walk folder;
    if (walk->mount && !sky_mount_reach(project, walk->mount, &folder)) {
        sky_error_set(err, SKY_ERR_INVALID_PATH,
                      "the mount \"%s\" is not allowed: its folder, \"%s\", is outside the project",
                      walk->mount->key, folder.reached);
        return sky_hint(err, "only the user can allow it, by starting the engine with --allow-mount FOLDER");
    }
    sky_error_set(err, SKY_ERR_INVALID_PATH, "the path leads outside the project: \"%.*s\"",
                  SKY_STR_ARG(path));
    return sky_hint(err, "paths are relative to %s", project->root);
}

static bool walk_inside(const sky_project *project, sky_path_walk *walk, sky_str path, sky_error *err)
{
    if (!sky_path_walk_to(walk, path))
        return sky_fail(err, SKY_ERR_INVALID_PATH, "the path %s: \"%.*s\"", walk->problem, SKY_STR_ARG(path));
    return check_boundary(project, walk, path, err);
}

bool sky_project_resolve(const sky_project *project, sky_str path, sky_buf *absolute, sky_error *err)
{
    sky_arena arena = {0};
    sky_path_walk walk = {project->root};
    bool ok = sky_mounts_read(project, &arena, &walk.mounts, err) && walk_inside(project, &walk, path, err);
    sky_arena_free(&arena);
    if (!ok)
        return false;
    sky_buf_clear(absolute);
    sky_buf_puts(absolute, walk.reached);
    return !absolute->failed || sky_fail_memory(err);
}

/* Case does not count, since it does not on every disk. */
static bool has_name(sky_str path, const char *name)
{
    for (size_t start = 0, end; start < path.size; start = end + 1) {
        end = SKY_MIN(sky_str_find(path, sky_str_of("/"), start), path.size);
        if (sky_str_equal_ignoring_case(sky_str_slice(path, start, end), sky_str_of(name)))
            return true;
    }
    return false;
}

/* In a folder with this name, or in what a link with this name at the top of the project leads to. */
static bool lies_in(const sky_project *project, const char *absolute, const char *name)
{
    sky_path_walk folder = {project->root};
    return has_name(sky_str_of(sky_project_relative(project, absolute)), name) ||
           (sky_path_walk_to(&folder, sky_str_of(name)) && sky_path_within(folder.reached, absolute));
}

static bool fail_not_regular(sky_error_code code, sky_str path, sky_file_kind kind, sky_error *err)
{
    return sky_fail(err, code, "\"%.*s\" is %snot a regular file", SKY_STR_ARG(path),
                    kind == SKY_FILE_FOLDER ? "a folder, " : "");
}

bool sky_project_resolve_writable(const sky_project *project, sky_str path, sky_buf *absolute, sky_error *err)
{
    if (!sky_project_resolve(project, path, absolute, err))
        return false;
    for (size_t i = 0; i < SKY_COUNT(protected_folders); i++)
        if (lies_in(project, absolute->data, protected_folders[i]))
            return sky_fail(err, SKY_ERR_INVALID_PATH, "tools may not change anything in %s: \"%.*s\"",
                            protected_folders[i], SKY_STR_ARG(path));
    sky_file_kind kind = sky_staging_status(&project->staged, absolute->data).kind;
    if (sky_str_ends_with(path, sky_str_of("/")))
        kind = SKY_FILE_FOLDER;
    return kind == SKY_FILE_ABSENT || kind == SKY_FILE_REGULAR ||
           fail_not_regular(SKY_ERR_INVALID_PATH, path, kind, err);
}

/* Showing */

const char *sky_project_relative(const sky_project *project, const char *absolute)
{
    const char *rest = sky_path_within(project->root, absolute);
    return rest ? rest : absolute;
}

void sky_project_show(const sky_project *project, const char *absolute, sky_buf *shown)
{
    sky_arena arena = {0};
    sky_error ignored;
    const sky_json *mounts;
    sky_buf_clear(shown);
    shown->failed = !sky_mounts_read(project, &arena, &mounts, &ignored);

    const char *relative = sky_project_relative(project, absolute), *rest = NULL;
    bool is_hidden = sky_json_find(mounts, (sky_str){relative, strcspn(relative, "/")});
    const sky_json *mount =
        *relative == '/' || is_hidden ? mount_around(project, mounts, absolute, &rest) : NULL;
    if (mount)
        sky_buf_printf(shown, "%s%s%s", mount->key, *rest ? "/" : "", rest);
    else
        sky_buf_puts(shown, relative);
    sky_arena_free(&arena);
}

/* Files */

bool sky_project_status(const sky_project *project, sky_str path, sky_file_status *status, sky_error *err)
{
    sky_buf absolute = {0};
    bool ok = sky_project_resolve(project, path, &absolute, err);
    *status = ok ? sky_staging_status(&project->staged, absolute.data) : (sky_file_status){SKY_FILE_ABSENT};
    sky_buf_free(&absolute);
    return ok;
}

static bool read_bytes(const sky_project *project, sky_str path, const char *absolute, size_t limit,
                       sky_buf *bytes, sky_error *err)
{
    sky_file_kind kind = sky_staging_status(&project->staged, absolute).kind;
    if (kind == SKY_FILE_FOLDER || kind == SKY_FILE_SPECIAL)
        return fail_not_regular(SKY_ERR_IO, path, kind, err);
    if (sky_staging_read(&project->staged, absolute, limit, bytes, err))
        return true;
    if (err->code == SKY_ERR_NOT_FOUND)
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the project has no file \"%.*s\"", SKY_STR_ARG(path));
    return false;
}

bool sky_project_lacks(const sky_project *project, const char *name)
{
    char path[PATH_MAX];
    struct stat unused;
    return project->staged.steps.count == 0 && !strchr(name, '/') &&
           snprintf(path, sizeof path, "%s/%s", project->root, name) < (int)sizeof path &&
           lstat(path, &unused) != 0 && errno == ENOENT;
}

bool sky_project_read_bytes(const sky_project *project, sky_str path, size_t limit, sky_buf *bytes,
                            sky_error *err)
{
    sky_buf absolute = {0};
    bool ok = sky_project_resolve(project, path, &absolute, err) &&
              read_bytes(project, path, absolute.data, limit, bytes, err);
    sky_buf_free(&absolute);
    return ok;
}

bool sky_project_read_text(const sky_project *project, sky_str path, size_t limit, sky_buf *text,
                           sky_error *err)
{
    if (sky_project_read_bytes(project, path, limit, text, err) && sky_text_decode(text, err))
        return true;
    if (err->code == SKY_ERR_INVALID_ENCODING)
        sky_error_prefix(err, "%.*s:%" PRIu32 ": ", SKY_STR_ARG(path), err->line);
    return false;
}

bool sky_project_write(sky_project *project, sky_str path, sky_str bytes, sky_error *err)
{
    sky_buf absolute = {0};
    bool ok = sky_project_resolve_writable(project, path, &absolute, err) &&
              sky_staging_write(&project->staged, absolute.data, bytes, err);
    sky_buf_free(&absolute);
    return ok;
}
