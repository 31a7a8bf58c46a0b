/* Vectors and affine transforms in f32, the same on every CPU. Right-handed, +Y up, forward is -Z. */
#pragma once
#include "base/scalar.h"

typedef struct sky_vec3 {
    float x, y, z;
} sky_vec3;

typedef struct sky_vec4 {
    float x, y, z, w;
} sky_vec4;

/* The images of the three axes and of the origin: the columns of a 4x4 matrix whose last row is 0 0 0 1. */
typedef struct sky_affine {
    sky_vec3 x, y, z, origin;
} sky_affine;

#define SKY_SHORTEST_DIRECTION 1e-8f
#define SKY_AFFINE_IDENTITY ((sky_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline sky_vec3 sky_vec3_add(sky_vec3 a, sky_vec3 b)
{
    return (sky_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sky_vec3 sky_vec3_sub(sky_vec3 a, sky_vec3 b)
{
    return (sky_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sky_vec3 sky_vec3_mul(sky_vec3 a, sky_vec3 b)
{
    return (sky_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline sky_vec3 sky_vec3_scale(sky_vec3 v, float factor)
{
    return (sky_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* `from` at 0, and `to` at 1. */
static inline sky_vec3 sky_vec3_lerp(sky_vec3 from, sky_vec3 to, float share)
{
    return sky_vec3_add(from, sky_vec3_scale(sky_vec3_sub(to, from), share));
}

static inline sky_vec3 sky_vec3_div(sky_vec3 v, float divisor)
{
    return (sky_vec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

static inline sky_vec3 sky_vec3_negate(sky_vec3 v)
{
    return (sky_vec3){-v.x, -v.y, -v.z};
}

static inline float sky_vec3_dot(sky_vec3 a, sky_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sky_vec3 sky_vec3_cross(sky_vec3 a, sky_vec3 b)
{
    return (sky_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float sky_vec3_length(sky_vec3 v)
{
    return sqrtf(sky_vec3_dot(v, v));
}

static inline float sky_vec3_distance(sky_vec3 a, sky_vec3 b)
{
    return sky_vec3_length(sky_vec3_sub(a, b));
}

/* Zero when `v` is too short to have a direction. */
static inline sky_vec3 sky_vec3_normalize(sky_vec3 v)
{
    float length = sky_vec3_length(v);
    return length > SKY_SHORTEST_DIRECTION ? sky_vec3_div(v, length) : (sky_vec3){0, 0, 0};
}

static inline bool sky_vec3_equal(sky_vec3 a, sky_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool sky_vec3_is_finite(sky_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline sky_vec3 sky_affine_direction(const sky_affine *m, sky_vec3 v)
{
    return sky_vec3_add(sky_vec3_add(sky_vec3_scale(m->x, v.x), sky_vec3_scale(m->y, v.y)),
                        sky_vec3_scale(m->z, v.z));
}

static inline sky_vec3 sky_affine_point(const sky_affine *m, sky_vec3 p)
{
    return sky_vec3_add(sky_affine_direction(m, p), m->origin);
}

/* T * Ry * Rx * Rz * S, from a rotation of [pitch, yaw, roll] in degrees. */
sky_affine sky_affine_compose(sky_vec3 position, sky_vec3 rotation, sky_vec3 scale);

/* The reverse of compose. A mirror shows as a negative x scale; shear is lost. */
void sky_affine_decompose(const sky_affine *m, sky_vec3 *position, sky_vec3 *rotation, sky_vec3 *scale);

/* `outer` after `inner`. */
sky_affine sky_affine_multiply(const sky_affine *outer, const sky_affine *inner);

/* False when `m` flattens space and so has no inverse. */
bool sky_affine_invert(const sky_affine *m, sky_affine *inverse);

/* The [pitch, yaw, 0] in degrees that turns -Z along `direction`. */
sky_vec3 sky_rotation_facing(sky_vec3 direction);
