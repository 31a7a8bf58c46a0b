/* Entities that are held on bones. */
#pragma once
#include "systems/animation/preview.h"

/* Where a bone is in the world, at the scale that attachments get: 1 at rest, times the wearer's. */
sky_affine sky_bone_in_world(const sky_rig *rig, const sky_bone_pose *pose, int bone);

/* The transform that puts an entity with an `attach` on its bone. `sim` may be NULL. */
bool sky_attachment_place(const sky_sim *sim, const sky_scene *scene, sky_entity *entity,
                          sky_transform *place, sky_error *err);

/* Puts each on its bone, for a tick. */
void sky_attachments_follow(sky_sim *sim);

/* The same for one frame, as sky_system has it. */
bool sky_attachments_arrange(sky_sim *sim, sky_scene *scene, const void *state);
