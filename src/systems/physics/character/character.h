/* Characters: upright capsules that walk, jump and slide along what they meet. */
#pragma once
#include "sim/system.h"
#include "systems/physics/character/component.h"

/* What scripts and tools see of physics. It moves the characters in `after_scripts`, just before the bodies.
 */
extern const sky_system sky_character_system;

/* These are for a play. They do nothing to an entity without the component, or with what is not finite, and
 * give false only without memory. */

/* Has it walk at this velocity in this tick, and turn that way. Only x and z count, and the last call wins.
 * Call it no later than `steer`. */
bool sky_character_walk(sky_sim *sim, const sky_entity *entity, sky_vec3 velocity);

/* Root motion: adds so many meters of the world to its next move, as far as walls allow, without turning it.
 * Only x and z count. From a later system's `after_scripts`, the next move is the next tick's. */
bool sky_character_shift(sky_sim *sim, const sky_entity *entity, sky_vec3 displacement);

/* Whether its latest move ended on the ground, and it has not jumped since. */
bool sky_character_is_grounded(sky_sim *sim, const sky_entity *entity);
