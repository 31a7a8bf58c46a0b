/* Turning and moving bones in the space of their mesh's entity, whatever lies between. */
#pragma once
#include "media/rig/skeleton.h"

#define SKY_UPWARD ((sky_vec3){0, 1, 0})

static inline sky_vec3 sky_vec3_flat(sky_vec3 v)
{
    return (sky_vec3){v.x, 0, v.z};
}

/* Without its scale and shear. */
sky_quat sky_affine_rotation(const sky_affine *m);

/* The shortest turn from one direction to another, of any lengths. None when either is zero. */
sky_quat sky_quat_between(sky_vec3 from, sky_vec3 to);

/* That share of a turn. */
sky_quat sky_quat_part(sky_quat turn, float share);

/* The degrees of yaw that face a direction: 0 for -Z, and for none. */
float sky_yaw_toward(sky_vec3 direction);

typedef struct sky_posture {
    const sky_skeleton *skeleton;
    sky_bone_pose *joints;
} sky_posture;

static inline sky_affine sky_posture_place(sky_posture posture, int bone)
{
    return sky_pose_place_one(posture.skeleton, posture.joints, bone);
}

sky_quat sky_posture_rotation(sky_posture posture, int bone);

/* These take the bone's descendants along. It turns about its own origin. */
void sky_posture_turn(sky_posture posture, int bone, sky_quat turn);
void sky_posture_shift(sky_posture posture, int bone, sky_vec3 way);
