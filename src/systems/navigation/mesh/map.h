/* The navmesh of a scene as it is.
 *
 * It is a cache, one for the project. What it answers depends only on the settings and the props that it was
 * last given, and never on what it held before or found in a file. So no rewind, replay, saved game or scene
 * change has to tell it anything. */
#pragma once
#include "systems/navigation/mesh/bake_file.h"
#include "systems/navigation/mesh/tiling.h"

typedef struct sky_nav_map {
    sky_nav_recipe recipe;
    uint64_t digest;  /* of the recipe and the pieces, the same in any process; 0 after a lack of memory */
    sky_detour *mesh; /* NULL when `problem` says why */
    sky_error problem;
    sky_nav_tiling tiling;
    size_t triangles;
    uint64_t surveys; /* counts them, so that a user can tell when another has come between */

    sky_nav_props props; /* for the next survey */
    sky_ledger pieces;
    sky_nav_pieces present;
    sky_ledger baked; /* tiles by their key, with some that may be wanted again */
} sky_nav_map;

/* NULL on failure. */
sky_nav_map *sky_nav_map_of(const sky_scene *scene, sky_error *err);

/* Brings it up to date with its `props`. Fails with no_navmesh or limit_exceeded. While nothing has changed
 * it allocates nothing, and a failure is as quick as a success. */
bool sky_nav_map_survey(sky_nav_map *map, sky_scene *scene, sky_error *err);

/* The same for all the scene's props but those that move. `motion` is NULL while editing. NULL on failure. */
sky_nav_map *sky_nav_map_for(sky_scene *scene, const sky_prop_motion *motion, sky_error *err);

/* The rest is for a map whose survey has succeeded. */

/* Fills an empty buffer with a saved bake. */
void sky_nav_map_write(const sky_nav_map *map, sky_buf *out);

/* How many of its tiles a saved bake does not have. */
size_t sky_nav_map_count_stale(const sky_nav_map *map, const sky_bake_file *file);

/* How many have something to walk on. */
size_t sky_nav_map_count_tiles(const sky_nav_map *map);
