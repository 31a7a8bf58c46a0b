#include "sim/display/blend.h"

static sky_vec3 lerp(sky_vec3 from, sky_vec3 to, float alpha)
{
    return sky_vec3_add(from, sky_vec3_scale(sky_vec3_sub(to, from), alpha));
}

/* Quaternions */

typedef struct quaternion {
    sky_vec3 axis;
    float w;
} quaternion;

/* Ry * Rx * Rz, as in sky_affine_compose. */
static quaternion quaternion_of(sky_vec3 degrees)
{
    float sx, cx, sy, cy, sz, cz;
    sky_sincos_degrees(degrees.x / 2, &sx, &cx);
    sky_sincos_degrees(degrees.y / 2, &sy, &cy);
    sky_sincos_degrees(degrees.z / 2, &sz, &cz);
    return (quaternion){
        {cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz},
        cy * cx * cz + sy * sx * sz};
}

static sky_vec3 turn(quaternion q, sky_vec3 v)
{
    sky_vec3 twice = sky_vec3_scale(sky_vec3_cross(q.axis, v), 2);
    return sky_vec3_add(sky_vec3_add(v, sky_vec3_scale(twice, q.w)), sky_vec3_cross(q.axis, twice));
}

static sky_vec3 degrees_of(quaternion q)
{
    const sky_affine matrix = {turn(q, (sky_vec3){1, 0, 0}), turn(q, (sky_vec3){0, 1, 0}),
                               turn(q, (sky_vec3){0, 0, 1})};
    sky_transform parts;
    sky_affine_decompose(&matrix, &parts.position, &parts.rotation, &parts.scale);
    return parts.rotation;
}

static quaternion slerp(quaternion from, quaternion to, float alpha)
{
    const double least_angle = 1e-4; /* below it the arc is its chord */
    double cosine = sky_vec3_dot(from.axis, to.axis) + from.w * to.w;
    double angle = sky_acos(SKY_MIN(fabs(cosine), 1));
    float of_from = 1 - alpha, of_to = alpha;
    if (angle > least_angle) {
        of_from = (float)(sky_sin(of_from * angle) / sky_sin(angle));
        of_to = (float)(sky_sin(of_to * angle) / sky_sin(angle));
    }
    if (cosine < 0)
        of_to = -of_to;
    return (quaternion){sky_vec3_add(sky_vec3_scale(from.axis, of_from), sky_vec3_scale(to.axis, of_to)),
                        from.w * of_from + to.w * of_to};
}

/* Angles */

/* The least change of each angle that leads from one to the other. */
static sky_vec3 shortest_turns(sky_vec3 from, sky_vec3 to)
{
    sky_vec3 turns = sky_vec3_sub(to, from);
    return (sky_vec3){sky_wrap_degrees(turns.x), sky_wrap_degrees(turns.y), sky_wrap_degrees(turns.z)};
}

/* A rotation has many spellings. An `on frame` that adds to one angle needs the one that the tick uses. */
static sky_vec3 spelled_like(sky_vec3 degrees, sky_vec3 model)
{
    sky_vec3 over_the_pole = {180 - degrees.x, degrees.y + 180, degrees.z + 180};
    sky_vec3 first = shortest_turns(model, degrees), second = shortest_turns(model, over_the_pole);
    return sky_vec3_add(model, sky_vec3_dot(first, first) <= sky_vec3_dot(second, second) ? first : second);
}

static sky_vec3 blend_rotation(sky_vec3 from, sky_vec3 to, float alpha)
{
    sky_vec3 turns = shortest_turns(from, to);
    if (!sky_vec3_is_finite(turns))
        return to;
    bool has_one_axis = (turns.x != 0) + (turns.y != 0) + (turns.z != 0) <= 1;
    if (has_one_axis)
        return sky_vec3_sub(to, sky_vec3_scale(turns, 1 - alpha));
    return spelled_like(degrees_of(slerp(quaternion_of(from), quaternion_of(to), alpha)), to);
}

/* A character that turns around by a negative scale must not be seen flat on the way. */
static sky_vec3 blend_scale(sky_vec3 from, sky_vec3 to, float alpha)
{
    sky_vec3 signs = sky_vec3_mul(from, to);
    bool keeps_sides = signs.x >= 0 && signs.y >= 0 && signs.z >= 0;
    return keeps_sides && sky_vec3_is_finite(signs) ? lerp(from, to, alpha) : to;
}

sky_transform sky_transform_blend(const sky_transform *from, const sky_transform *to, float alpha)
{
    return (sky_transform){lerp(from->position, to->position, alpha),
                           blend_rotation(from->rotation, to->rotation, alpha),
                           blend_scale(from->scale, to->scale, alpha)};
}
