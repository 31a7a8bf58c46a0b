/* Bounds around what a transform has turned. */
#pragma once
#include "base/bounds.h"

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
