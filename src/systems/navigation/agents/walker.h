/* What an agent remembers between ticks. It is plain data that names no part of a navmesh. */
#pragma once
#include "systems/navigation/ledger.h"

enum { SKY_WALKER_CORNERS = 8 };

/* Floats alone, so that they are hashed and saved as one array. */
typedef struct sky_nav_walker_numbers {
    sky_vec3 velocity;
    sky_vec3 feet;                        /* where the latest tick left them */
    sky_vec3 destination;                 /* as of then, to notice a script that writes another */
    sky_vec3 goal;                        /* that the path was planned for */
    float lift;                           /* of the entity over the ground */
    float since_plan, stuck;              /* in seconds */
    float beyond;                         /* meters of path after the last of these corners */
    sky_vec3 corners[SKY_WALKER_CORNERS]; /* those ahead; the rest are zero */
} sky_nav_walker_numbers;

typedef enum sky_walk_outcome { SKY_WALK_OPEN, SKY_WALK_ARRIVED, SKY_WALK_STOPPED } sky_walk_outcome;

typedef struct sky_nav_walker {
    sky_ledger_entry entry;
    sky_id followed;
    uint64_t map;             /* the digest of the one that the path was planned on */
    uint32_t corner_count;    /* 0 without a path */
    bool is_partial;          /* the path does not get there */
    bool is_placed;           /* its `lift` has been measured */
    sky_walk_outcome outcome; /* of its latest walk */
    sky_nav_walker_numbers n;
} sky_nav_walker;

uint64_t sky_nav_walker_digest(const void *walker);

sky_json *sky_nav_walker_to_json(const sky_nav_walker *walker, sky_arena *arena);

/* What makes no sense leaves it as new. */
void sky_nav_walker_from_json(sky_nav_walker *walker, const sky_json *json);
