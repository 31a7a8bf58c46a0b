/* Rotations as unit quaternions in f32, the same on every CPU. */
#pragma once
#include "base/geometry.h"

typedef struct sky_quat {
    sky_vec3 axis; /* times the sine of half the angle */
    float w;
} sky_quat;

#define SKY_QUAT_IDENTITY ((sky_quat){{0, 0, 0}, 1})

static inline float sky_quat_dot(sky_quat a, sky_quat b)
{
    return sky_vec3_dot(a.axis, b.axis) + a.w * b.w;
}

static inline sky_quat sky_quat_inverse(sky_quat q)
{
    return (sky_quat){sky_vec3_negate(q.axis), q.w};
}

/* `outer` after `inner`. */
static inline sky_quat sky_quat_multiply(sky_quat outer, sky_quat inner)
{
    const sky_vec3 sum =
        sky_vec3_add(sky_vec3_scale(inner.axis, outer.w), sky_vec3_scale(outer.axis, inner.w));
    return (sky_quat){sky_vec3_add(sum, sky_vec3_cross(outer.axis, inner.axis)),
                      outer.w * inner.w - sky_vec3_dot(outer.axis, inner.axis)};
}

static inline sky_vec3 sky_quat_turn(sky_quat q, sky_vec3 v)
{
    const sky_vec3 twice = sky_vec3_scale(sky_vec3_cross(q.axis, v), 2);
    return sky_vec3_add(sky_vec3_add(v, sky_vec3_scale(twice, q.w)), sky_vec3_cross(q.axis, twice));
}

/* The identity, for one that is zero or not finite. */
sky_quat sky_quat_normalize(sky_quat q);

/* The shorter way round. */
sky_quat sky_quat_slerp(sky_quat from, sky_quat to, float alpha);

sky_quat sky_quat_about(sky_vec3 unit_axis, float degrees);

/* From and to a transform's [pitch, yaw, roll]. */
sky_quat sky_quat_of_degrees(sky_vec3 degrees);
sky_vec3 sky_quat_degrees(sky_quat q);

/* Of three axes that have the length 1 and stand at right angles, right-handed. */
sky_quat sky_quat_of_axes(sky_vec3 x, sky_vec3 y, sky_vec3 z);

/* T * R * S. */
sky_affine sky_affine_of_quat(sky_vec3 position, sky_quat rotation, sky_vec3 scale);
