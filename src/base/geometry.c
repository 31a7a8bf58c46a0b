#include "base/geometry.h"

sky_affine sky_affine_compose(sky_vec3 position, sky_vec3 rotation, sky_vec3 scale)
{
    float sx, cx, sy, cy, sz, cz;
    sky_sincos_degrees(rotation.x, &sx, &cx);
    sky_sincos_degrees(rotation.y, &sy, &cy);
    sky_sincos_degrees(rotation.z, &sz, &cz);
    return (sky_affine){
        .x = sky_vec3_scale((sky_vec3){cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz}, scale.x),
        .y = sky_vec3_scale((sky_vec3){sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz}, scale.y),
        .z = sky_vec3_scale((sky_vec3){sy * cx, -sx, cy * cx}, scale.z),
        .origin = position,
    };
}

static float determinant(const sky_affine *m)
{
    return sky_vec3_dot(m->x, sky_vec3_cross(m->y, m->z));
}

/* Adding zero turns -0 into 0, which reads better in a file. */
static float angle_of(double y, double x)
{
    return (float)sky_degrees(sky_atan2(y, x)) + 0.0f;
}

void sky_affine_decompose(const sky_affine *m, sky_vec3 *position, sky_vec3 *rotation, sky_vec3 *scale)
{
    float mirror = determinant(m) < 0 ? -1 : 1;
    *position = m->origin;
    *scale = (sky_vec3){sky_vec3_length(m->x) * mirror, sky_vec3_length(m->y), sky_vec3_length(m->z)};

    sky_vec3 x = sky_vec3_scale(sky_vec3_normalize(m->x), mirror);
    sky_vec3 y = sky_vec3_normalize(m->y), z = sky_vec3_normalize(m->z);
    float level = sqrtf(z.x * z.x + z.z * z.z), pitch = angle_of(-z.y, level);

    /* Facing straight up or down, yaw and roll turn about one axis: all of the turn goes to the yaw. */
    *rotation = level > 1e-6f ? (sky_vec3){pitch, angle_of(z.x, z.z), angle_of(x.y, y.y)}
                              : (sky_vec3){pitch, angle_of(-x.z, x.x), 0};
}

sky_affine sky_affine_multiply(const sky_affine *outer, const sky_affine *inner)
{
    return (sky_affine){sky_affine_direction(outer, inner->x), sky_affine_direction(outer, inner->y),
                        sky_affine_direction(outer, inner->z), sky_affine_point(outer, inner->origin)};
}

bool sky_affine_invert(const sky_affine *m, sky_affine *inverse)
{
    float volume = determinant(m);
    if (!isnormal(volume))
        return false;
    sky_vec3 a = sky_vec3_div(sky_vec3_cross(m->y, m->z), volume);
    sky_vec3 b = sky_vec3_div(sky_vec3_cross(m->z, m->x), volume);
    sky_vec3 c = sky_vec3_div(sky_vec3_cross(m->x, m->y), volume);
    sky_affine result = {.x = {a.x, b.x, c.x}, .y = {a.y, b.y, c.y}, .z = {a.z, b.z, c.z}};
    result.origin = sky_vec3_negate(sky_affine_direction(&result, m->origin));
    *inverse = result;
    return true;
}

sky_vec3 sky_rotation_facing(sky_vec3 direction)
{
    float level = sqrtf(direction.x * direction.x + direction.z * direction.z);
    return (sky_vec3){angle_of(direction.y, level), angle_of(-direction.x, -direction.z), 0};
}
