/* Inverse kinematics. Points and directions are in the space of the mesh's entity. */
#pragma once
#include "systems/animation/anatomy.h"

/* Bends a limb so that its end comes as near to the goal as it can. The middle joint
 * points toward `pole`; when that is zero, the way it did, or toward `otherwise` from a straight limb. */
void sky_solve_limb(sky_posture posture, sky_limb limb, sky_vec3 goal, sky_vec3 pole, sky_vec3 otherwise);

/* Turns the chest, the neck and the head, so that the face is toward a point. It turns at most `limit`
 * degrees from straight ahead, and loses interest in what is right behind. */
void sky_solve_gaze(sky_posture posture, const sky_anatomy *anatomy, sky_vec3 point, float weight,
                    float limit);

sky_vec3 sky_anatomy_forward(const sky_anatomy *anatomy);
