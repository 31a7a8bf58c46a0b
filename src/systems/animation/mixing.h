/* From a player's takes to a pose. */
#pragma once
#include "systems/animation/machine.h"

/* Fills a pose of the rig's skeleton with its layers, as they were `lag` of a tick ago. There is no IK in it.
 */
void sky_mix_layers(const sky_rig *rig, const sky_anim_player *player, float lag, sky_bone_pose *pose);
