#include "base/quaternion.h"

sky_quat sky_quat_normalize(sky_quat q)
{
    const float length = sqrtf(sky_quat_dot(q, q));
    return length > SKY_SHORTEST_DIRECTION && isfinite(length)
               ? (sky_quat){sky_vec3_div(q.axis, length), q.w / length}
               : SKY_QUAT_IDENTITY;
}

sky_quat sky_quat_slerp(sky_quat from, sky_quat to, float alpha)
{
    const double least_angle = 1e-4; /* below it the arc is its chord */
    const double cosine = sky_quat_dot(from, to), angle = sky_acos(SKY_MIN(fabs(cosine), 1));
    float of_from = 1 - alpha, of_to = alpha;
    if (angle > least_angle) {
        of_from = (float)(sky_sin(of_from * angle) / sky_sin(angle));
        of_to = (float)(sky_sin(of_to * angle) / sky_sin(angle));
    }
    if (cosine < 0)
        of_to = -of_to;
    return (sky_quat){sky_vec3_add(sky_vec3_scale(from.axis, of_from), sky_vec3_scale(to.axis, of_to)),
                      from.w * of_from + to.w * of_to};
}

sky_quat sky_quat_about(sky_vec3 unit_axis, float degrees)
{
    float sine, cosine;
    sky_sincos_degrees(degrees / 2, &sine, &cosine);
    return (sky_quat){sky_vec3_scale(unit_axis, sine), cosine};
}

/* Ry * Rx * Rz, as in sky_affine_compose. */
sky_quat sky_quat_of_degrees(sky_vec3 degrees)
{
    float sx, cx, sy, cy, sz, cz;
    sky_sincos_degrees(degrees.x / 2, &sx, &cx);
    sky_sincos_degrees(degrees.y / 2, &sy, &cy);
    sky_sincos_degrees(degrees.z / 2, &sz, &cz);
    return (sky_quat){{cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz},
                      cy * cx * cz + sy * sx * sz};
}

sky_vec3 sky_quat_degrees(sky_quat q)
{
    const sky_affine matrix = sky_affine_of_quat((sky_vec3){0, 0, 0}, q, (sky_vec3){1, 1, 1});
    sky_vec3 position, rotation, scale;
    sky_affine_decompose(&matrix, &position, &rotation, &scale);
    return rotation;
}

/* Each of the four is the quaternion times one of its own numbers. That of the largest loses the least. */
sky_quat sky_quat_of_axes(sky_vec3 x, sky_vec3 y, sky_vec3 z)
{
    if (x.x + y.y + z.z > 0)
        return sky_quat_normalize((sky_quat){{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z)
        return sky_quat_normalize((sky_quat){{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y});
    if (y.y > z.z)
        return sky_quat_normalize((sky_quat){{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z});
    return sky_quat_normalize((sky_quat){{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x});
}

sky_affine sky_affine_of_quat(sky_vec3 position, sky_quat rotation, sky_vec3 scale)
{
    return (sky_affine){sky_quat_turn(rotation, (sky_vec3){scale.x, 0, 0}),
                        sky_quat_turn(rotation, (sky_vec3){0, scale.y, 0}),
                        sky_quat_turn(rotation, (sky_vec3){0, 0, scale.z}), position};
}
