/* Look-at, hands, feet and `ik` goals: what an animator adds to its clips. */
#pragma once
#include "systems/animation/mixing.h"

/* Aims the head and the hands at their targets, going `dt` of the way there; INFINITY goes all of it. */
void sky_poise_aim(const sky_rig *rig, sky_poise *poise, float dt);

/* Feels for the ground under each foot, where the animator is to. */
void sky_poise_feel(sky_sim *sim, const sky_rig *rig, sky_anim_player *player, float dt);

/* The whole pose of a rig with bones, as it was `lag` of a tick ago. */
void sky_pose_of(const sky_rig *rig, const sky_anim_player *player, float lag, sky_bone_pose *pose);

/* Whether the rig has the bones that its look-at and its characterIk need. */
bool sky_poise_check(const sky_rig *rig, sky_error *err);

/* Finds the limb that ends in a bone of this name. */
bool sky_rig_limb(const sky_rig *rig, sky_str bone, sky_limb *limb, sky_error *err);
