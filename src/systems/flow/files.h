/* The scene files of a play, and the names that they go by. */
#pragma once
#include "scene/warnings.h"
#include "sim/sim.h"

/* All that it points to stays until Stop. */
typedef struct sky_scene_source {
    const sky_scene *scene; /* as the file has it */
    sky_str name;           /* its alias, else its path */
    sky_str path;
} sky_scene_source;

/* The scene that the play began with. */
sky_scene_source sky_first_source(sky_sim *sim);

/* Loads what an alias, a path or a short name stands for. The first scene is taken as the play began with it,
 * saved or not. Fails with not_found and a hint, or as sky_scene_load does. `warnings` may be NULL. */
bool sky_source_open(sky_scene_source *source, sky_sim *sim, sky_str name, sky_warnings *warnings,
                     sky_error *err);

/* The first alias of a path in checked settings, which may be NULL; else the path. */
sky_str sky_scene_alias(const sky_json *settings, sky_str path);

/* "cave", for the alias cave and for scenes/cave.sky.json. */
sky_str sky_source_short_name(const sky_scene_source *source);
