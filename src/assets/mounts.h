/* The `mounts` of game.json: names at the top of the project that stand for other folders. Private to this
 * layer. */
#pragma once
#include "assets/path_walk.h"
#include "assets/project.h"

/* Whether a mount may have this name. One called game.json would hide the file that declares it. */
bool sky_mount_name_is_valid(sky_str name);

/* An object from names to paths, as game.json has them now; NULL for none. A faulty file must not lock the
 * project, or nothing could mend it, so this passes over all faults and fails only without memory. */
bool sky_mounts_read(const sky_project *project, sky_arena *arena, const sky_json **mounts, sky_error *err);

/* Walks to a mount's folder. True when that lies in the project, or in a folder that the user has allowed. */
bool sky_mount_reach(const sky_project *project, const sky_json *mount, sky_path_walk *folder);
