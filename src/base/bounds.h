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

/* The same for bounds that may be empty. */
static inline void sky_bounds_take_in(sky_bounds *bounds, sky_bounds other)
{
    if (!sky_bounds_is_empty(&other))
        sky_bounds_join(bounds, &other);
}
