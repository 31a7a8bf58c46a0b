/* The agents of a play. */
#pragma once
#include "sim/system.h"
#include "systems/navigation/agents/mover.h"

/* Zero has none. Only the walkers outlast a tick. */
typedef struct sky_crowd {
    sky_ledger walkers;
    SKY_ARRAY(sky_nav_mover) movers;
    sky_nav_mover_grid grid;
    bool told_of_stray; /* that an agent is far from the navmesh */
} sky_crowd;

/* Begins a tick. False when no agent has anything to do, and without memory. */
bool sky_crowd_muster(sky_crowd *crowd, sky_scene *scene);

/* Moves those that were mustered. A stray agent is reported in the name of `system`. */
void sky_crowd_walk(sky_crowd *crowd, sky_sim *sim, const sky_system *system, const sky_nav_map *map,
                    float dt);

/* For an entity with a `nav_agent`. `followed` may be 0. */
bool sky_crowd_send(sky_crowd *crowd, sky_scene *scene, sky_entity *entity, sky_vec3 destination,
                    sky_id followed, sky_error *err);
bool sky_crowd_stop(sky_crowd *crowd, sky_scene *scene, sky_entity *entity, sky_error *err);

void sky_crowd_free(sky_crowd *crowd);
