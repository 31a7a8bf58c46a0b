#include "systems/animation/space.h"

sky_quat sky_affine_rotation(const sky_affine *m)
{
    const sky_vec3 y = sky_vec3_normalize(m->y), x = sky_vec3_normalize(sky_vec3_cross(y, m->z));
    return sky_quat_of_axes(x, y, sky_vec3_cross(x, y));
}

sky_quat sky_quat_between(sky_vec3 from, sky_vec3 to)
{
    const sky_vec3 a = sky_vec3_normalize(from), b = sky_vec3_normalize(to);
    const float cosine = sky_vec3_dot(a, b);
    if (cosine > -0.999999f)
        return sky_quat_normalize((sky_quat){sky_vec3_cross(a, b), 1 + cosine});
    return sky_quat_normalize(
        (sky_quat){sky_vec3_cross(a, fabsf(a.x) < 0.9f ? (sky_vec3){1, 0, 0} : SKY_UPWARD)});
}

sky_quat sky_quat_part(sky_quat turn, float share)
{
    return share == 1 ? turn : sky_rotation_blend(SKY_QUAT_IDENTITY, turn, share);
}

float sky_yaw_toward(sky_vec3 direction)
{
    return direction.x == 0 && direction.z == 0 ? 0
                                                : (float)sky_degrees(sky_atan2(-direction.x, -direction.z));
}

sky_quat sky_posture_rotation(sky_posture posture, int bone)
{
    const sky_affine place = sky_posture_place(posture, bone);
    return sky_affine_rotation(&place);
}

static bool into_parent(sky_posture posture, int bone, sky_affine *inverse)
{
    const sky_affine parent = sky_posture_place(posture, posture.skeleton->bones[bone].parent);
    return sky_affine_invert(&parent, inverse);
}

/* In a mirror, a turn goes the other way round. */
void sky_posture_turn(sky_posture posture, int bone, sky_quat turn)
{
    sky_affine inverse;
    if (!into_parent(posture, bone, &inverse))
        return;
    const bool is_mirror = sky_vec3_dot(sky_vec3_cross(inverse.x, inverse.y), inverse.z) < 0;
    const sky_vec3 axis = sky_vec3_normalize(sky_affine_direction(&inverse, turn.axis));
    const sky_quat local = {sky_vec3_scale(axis, (is_mirror ? -1.0f : 1.0f) * sky_vec3_length(turn.axis)),
                            turn.w};
    sky_bone_pose *joint = &posture.joints[bone];
    joint->rotation = sky_quat_normalize(sky_quat_multiply(local, joint->rotation));
}

void sky_posture_shift(sky_posture posture, int bone, sky_vec3 way)
{
    sky_affine inverse;
    sky_bone_pose *joint = &posture.joints[bone];
    if (into_parent(posture, bone, &inverse))
        joint->position = sky_vec3_add(joint->position, sky_affine_direction(&inverse, way));
}
