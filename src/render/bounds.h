/* The smallest axis-aligned box around some points. */
#pragma once
#include "base/geometry.h"

typedef struct sky_bounds {
    sky_vec3 min, max;
} sky_bounds;

#define SKY_BOUNDS_EMPTY ((sky_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool sky_bounds_is_empty(const sky_bounds *bounds)
{
    return bounds->min.x > bounds->max.x;
}

static inline void sky_bounds_add(sky_bounds *bounds, sky_vec3 point)
{
    sky_vec3 min = bounds->min, max = bounds->max;
    bounds->min = (sky_vec3){SKY_MIN(point.x, min.x), SKY_MIN(point.y, min.y), SKY_MIN(point.z, min.z)};
    bounds->max = (sky_vec3){SKY_MAX(point.x, max.x), SKY_MAX(point.y, max.y), SKY_MAX(point.z, max.z)};
}

static inline sky_vec3 sky_bounds_center(const sky_bounds *bounds)
{
    return sky_vec3_scale(sky_vec3_add(bounds->min, bounds->max), 0.5f);
}

static inline sky_vec3 sky_bounds_size(const sky_bounds *bounds)
{
    return sky_vec3_sub(bounds->max, bounds->min);
}

static inline void sky_bounds_join(sky_bounds *bounds, const sky_bounds *other)
{
    sky_bounds_add(bounds, other->min);
    sky_bounds_add(bounds, other->max);
}

/* Around the image of the cube from -1 to 1. */
static inline sky_bounds sky_bounds_of_box(const sky_affine *box)
{
    sky_vec3 half = {fabsf(box->x.x) + fabsf(box->y.x) + fabsf(box->z.x),
                     fabsf(box->x.y) + fabsf(box->y.y) + fabsf(box->z.y),
                     fabsf(box->x.z) + fabsf(box->y.z) + fabsf(box->z.z)};
    return (sky_bounds){sky_vec3_sub(box->origin, half), sky_vec3_add(box->origin, half)};
}

/* Around the image of `bounds`. */
static inline sky_bounds sky_bounds_place(const sky_bounds *bounds, const sky_affine *m)
{
    sky_vec3 half = sky_vec3_scale(sky_bounds_size(bounds), 0.5f);
    return sky_bounds_of_box(&(sky_affine){sky_vec3_scale(m->x, half.x), sky_vec3_scale(m->y, half.y),
                                           sky_vec3_scale(m->z, half.z),
                                           sky_affine_point(m, sky_bounds_center(bounds))});
}
