/* How an animator and its entity's movement affect each other in a tick. */
#pragma once
#include "systems/animation/machine.h"

/* The nearest of the entity and its ancestors that is a character, or NULL. */
sky_entity *sky_character_above(sky_entity *entity);

/* Whom root motion and turning move: that character, or else the entity. */
sky_entity *sky_character_or_self(sky_entity *entity);

/* Notes how the entity has moved, and sets the parameters that the controller's `drive` names. */
void sky_follow_movement(sky_sim *sim, const sky_rig *rig, sky_anim_player *player, float dt);

void sky_apply_travel(sky_sim *sim, const sky_rig *rig, sky_travel travel);

/* Goes on with a turn in place. True in the tick that completes it. A character that walks off gives it up.
 */
bool sky_turn_in_place(sky_scene *scene, const sky_rig *rig, sky_anim_player *player, float dt);

/* The share of its way that something goes in `dt`, when it closes in on a goal in about `seconds`. */
static inline float sky_easing(float dt, float seconds)
{
    return dt / (dt + seconds);
}
