#include "assets/path_walk.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_LINKS = 40 }; /* as many as Linux follows in one path */

/* During a walk `reached` has no final slash, so "" is the top. */

static bool walk_path(sky_path_walk *walk, sky_str path);
static bool walk_from_root(sky_path_walk *walk, sky_str path);

static bool give_up(sky_path_walk *walk, const char *problem)
{
    walk->problem = problem;
    return false;
}

static void climb(sky_path_walk *walk)
{
    while (walk->size > 0 && walk->reached[--walk->size] != '/')
        ;
    walk->reached[walk->size] = '\0';
}

/* A mount's own path goes through no mount. */
static bool enter_mount(sky_path_walk *walk, const sky_json *mount)
{
    const sky_json *mounts = walk->mounts;
    walk->mounts = NULL;
    walk->mount = mount;
    bool ok = walk_from_root(walk, sky_json_str(mount));
    walk->mounts = mounts;
    return ok;
}

static bool enter(sky_path_walk *walk, sky_str name)
{
    const sky_json *mount = sky_json_find(walk->mounts, name);
    if (mount && strcmp(walk->size ? walk->reached : "/", walk->root) == 0)
        return enter_mount(walk, mount);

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

static bool walk_path(sky_path_walk *walk, sky_str path)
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

static bool walk_from_root(sky_path_walk *walk, sky_str path)
{
    if (path.size == 0)
        return give_up(walk, "is empty");
    if (memchr(path.data, '\0', path.size))
        return give_up(walk, "contains a NUL");

    const char *home = getenv("HOME");
    if (home && *home == '/' && sky_str_starts_with(path, sky_str_of("~/")))
        return walk_path(walk, sky_str_of(home)) && walk_path(walk, sky_str_slice(path, 2, path.size));

    walk->size = strcmp(walk->root, "/") == 0 ? 0 : strlen(walk->root);
    memcpy(walk->reached, walk->root, walk->size);
    walk->reached[walk->size] = '\0';
    return walk_path(walk, path);
}

bool sky_path_walk_to(sky_path_walk *walk, sky_str path)
{
    if (!walk_from_root(walk, path))
        return false;
    if (walk->size == 0)
        memcpy(walk->reached, "/", sizeof "/");
    return true;
}

const char *sky_path_within(const char *folder, const char *path)
{
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, size) != 0 || (path[size] != '/' && path[size] != '\0'))
        return NULL;
    return path + size + (path[size] == '/');
}
