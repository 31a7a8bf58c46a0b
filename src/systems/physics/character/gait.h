/* One tick of one character. */
#pragma once
#include "systems/physics/character/pawn.h"
#include "systems/physics/character/walkers.h"

typedef struct sky_gait {
    sky_scene *scene;
    sky_entity *entity;
    sky_character character; /* a copy, whose velocity changes along the way */
    sky_walker *walker;
    sky_pawn pawn;
    float dt;   /* of the whole tick */
    float turn; /* degrees by which its ground has turned it */
} sky_gait;

/* Moves an active character on by `dt`, which is above 0, and writes its transform and velocity. */
void sky_character_move(sky_physics *physics, sky_scene *scene, sky_entity *entity, sky_walker *walker,
                        float dt);

/* platform.c */

/* Goes along with what its ground has done since the last tick. */
void sky_gait_ride(sky_gait *gait);

/* Notes where it stands, for the next ride. */
void sky_gait_anchor(sky_gait *gait);

/* touches.c */

/* After a part of the move that took `seconds` and began at `from` with this velocity: tells physics what it
 * has touched, and pushes the dynamic bodies among those. */
void sky_gait_touch(sky_gait *gait, sky_vec3 from, sky_vec3 velocity, float seconds);

/* Weighs on a dynamic body under its feet. */
void sky_gait_press(sky_gait *gait, bool has_moved);
