/* What realpath does, for a path whose end need not exist. It has to go name by name: a link may dangle and
 * still lead a write outside, and ".." may climb out of a missing folder into one that has links. */
#pragma once
#include <limits.h>

#include "base/json.h"

typedef struct sky_path_walk {
    const char *root;       /* where a relative path starts; absolute and free of links */
    const sky_json *mounts; /* NULL, or names in `root` that lead to other folders, as links would */

    char reached[PATH_MAX]; /* absolute and free of links */
    size_t size;
    int links;
    const sky_json *mount; /* the last one that it went through, or NULL */
    const char *problem;   /* why it failed, to follow "the path" */
} sky_path_walk;

/* Set `root` and `mounts`, and leave the rest zero. `~/` is the user's home. */
bool sky_path_walk_to(sky_path_walk *walk, sky_str path);

/* What follows a folder in a path, without a first slash. NULL when the path lies outside it. */
const char *sky_path_within(const char *folder, const char *path);
