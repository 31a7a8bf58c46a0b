#include "assets/project.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

enum { MAX_LINKS = 40 }; /* as many as Linux follows in one path */

bool sky_project_open(sky_project *project, const char *folder, sky_error *err)
{
    *project = (sky_project){0};
    char root[PATH_MAX];
    struct stat status;
    if (!realpath(folder, root) || stat(root, &status) != 0)
        return sky_fail(err, errno == ENOENT ? SKY_ERR_NOT_FOUND : SKY_ERR_IO,
                        "cannot open the project %s: %s", folder, strerror(errno));
    if (!S_ISDIR(status.st_mode))
        return sky_fail(err, SKY_ERR_INVALID_PATH, "the project %s is not a folder", folder);

    project->root = sky_str_copy(sky_str_of(root));
    return project->root || sky_fail_memory(err);
}

void sky_project_close(sky_project *project)
{
    free(project->root);
    project->root = NULL;
}

/* What realpath does, for a path whose end need not exist. It has to go name by name: a link may dangle and
 * still lead a write outside, and ".." may climb out of a missing folder into one that has links. */
typedef struct path_walk {
    char reached[PATH_MAX]; /* absolute, free of links, and without a final slash, so "" is the top */
    size_t size;
    int links;
    const char *problem;
} path_walk;

static bool walk_path(path_walk *walk, sky_str path);

static bool give_up(path_walk *walk, const char *problem)
{
    walk->problem = problem;
    return false;
}

static void climb(path_walk *walk)
{
    while (walk->size > 0 && walk->reached[--walk->size] != '/')
        ;
    walk->reached[walk->size] = '\0';
}

static bool enter(path_walk *walk, sky_str name)
{
    if (walk->size + 1 + name.size >= sizeof(walk->reached))
        return give_up(walk, "is too long");
    walk->reached[walk->size++] = '/';
    memcpy(walk->reached + walk->size, name.data, name.size);
    walk->size += name.size;
    walk->reached[walk->size] = '\0';

    char target[PATH_MAX];
    ssize_t size = readlink(walk->reached, target, sizeof(target));
    if (size < 0)
        return errno != ENAMETOOLONG || give_up(walk, "is too long");
    if (++walk->links > MAX_LINKS)
        return give_up(walk, "goes through too many symbolic links");
    climb(walk);
    return walk_path(walk, (sky_str){target, (size_t)size});
}

static bool walk_path(path_walk *walk, sky_str path)
{
    if (sky_str_starts_with(path, sky_str_of("/")))
        walk->reached[walk->size = 0] = '\0';

    for (size_t start = 0, end; start < path.size; start = end + 1) {
        end = SKY_MIN(sky_str_find(path, sky_str_of("/"), start), path.size);
        sky_str name = sky_str_slice(path, start, end);
        if (sky_str_is(name, ".."))
            climb(walk);
        else if (name.size && !sky_str_is(name, ".") && !enter(walk, name))
            return false;
    }
    return true;
}

static bool walk_from_root(path_walk *walk, const sky_project *project, sky_str path)
{
    if (path.size == 0)
        return give_up(walk, "is empty");
    if (memchr(path.data, '\0', path.size))
        return give_up(walk, "contains a NUL");

    const char *home = getenv("HOME");
    if (home && *home == '/' && sky_str_starts_with(path, sky_str_of("~/")))
        return walk_path(walk, sky_str_of(home)) && walk_path(walk, sky_str_slice(path, 2, path.size));
    return walk_path(walk, sky_str_of(project->root)) && walk_path(walk, path);
}

/* What follows the root in a path, from its slash on. NULL when the path lies outside. */
static const char *after_root(const sky_project *project, const char *absolute)
{
    size_t size = strcmp(project->root, "/") == 0 ? 0 : strlen(project->root);
    bool inside =
        strncmp(absolute, project->root, size) == 0 && (absolute[size] == '/' || absolute[size] == '\0');
    return inside ? absolute + size : NULL;
}

bool sky_project_resolve(const sky_project *project, sky_str path, sky_buf *absolute, sky_error *err)
{
    path_walk walk = {0};
    if (!walk_from_root(&walk, project, path))
        return sky_fail(err, SKY_ERR_INVALID_PATH, "the path %s: \"%.*s\"", walk.problem, SKY_STR_ARG(path));
    if (!after_root(project, walk.reached)) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "the path leads outside the project: \"%.*s\"",
                      SKY_STR_ARG(path));
        return sky_hint(err, "paths are relative to %s", project->root);
    }
    sky_buf_clear(absolute);
    sky_buf_puts(absolute, walk.size ? walk.reached : "/");
    return !absolute->failed || sky_fail_memory(err);
}

const char *sky_project_relative(const sky_project *project, const char *absolute)
{
    const char *rest = after_root(project, absolute);
    if (!rest)
        return absolute;
    return *rest == '/' ? rest + 1 : rest;
}

static bool read_text(const sky_project *project, const char *absolute, size_t limit, sky_buf *text,
                      sky_error *err)
{
    const char *shown = sky_project_relative(project, absolute);

    /* Reading a pipe could wait forever. */
    struct stat status;
    if (stat(absolute, &status) == 0 && !S_ISREG(status.st_mode))
        return sky_fail(err, SKY_ERR_IO, "\"%s\" is not a regular file", shown);
    if (!sky_staging_read(&project->staged, absolute, limit, text, err))
        return false;
    if (sky_text_decode(text, err))
        return true;
    if (err->code == SKY_ERR_INVALID_ENCODING)
        sky_error_prefix(err, "%s:%" PRIu32 ": ", shown, err->line);
    return false;
}

bool sky_project_read_text(const sky_project *project, sky_str path, size_t limit, sky_buf *text,
                           sky_error *err)
{
    sky_buf absolute = {0};
    bool ok = sky_project_resolve(project, path, &absolute, err) &&
              read_text(project, absolute.data, limit, text, err);
    sky_buf_free(&absolute);
    return ok;
}
