#include "sim/display/blend.h"

#include "base/quaternion.h"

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
    return spelled_like(
        sky_quat_degrees(sky_quat_slerp(sky_quat_of_degrees(from), sky_quat_of_degrees(to), alpha)), to);
}

/* A character that turns around by a negative scale must not be seen flat on the way. */
static sky_vec3 blend_scale(sky_vec3 from, sky_vec3 to, float alpha)
{
    sky_vec3 signs = sky_vec3_mul(from, to);
    bool keeps_sides = signs.x >= 0 && signs.y >= 0 && signs.z >= 0;
    return keeps_sides && sky_vec3_is_finite(signs) ? sky_vec3_lerp(from, to, alpha) : to;
}

sky_transform sky_transform_blend(const sky_transform *from, const sky_transform *to, float alpha)
{
    return (sky_transform){sky_vec3_lerp(from->position, to->position, alpha),
                           blend_rotation(from->rotation, to->rotation, alpha),
                           blend_scale(from->scale, to->scale, alpha)};
}
