/* Vectors in SIMD registers. Each lane rounds as the scalar code in base/geometry.h does, so a result has the
 * same bits whichever of the two computes it. */
#pragma once
#include "value/value.h"

typedef float sky_lanes __attribute__((vector_size(16)));
typedef uint32_t sky_lane_bits __attribute__((vector_size(16)));
typedef uint64_t sky_lane_pairs __attribute__((vector_size(16)));

/* The fourth lane is 0. The kind that the value has there would be a denormal, which is slow. */
static inline sky_lanes sky_load_lanes(const sky_value *vector)
{
    return (sky_lanes)(sky_lane_pairs){vector->bits, vector->slot};
}

/* One wide store, which any later load can read at once. A wide load of narrow stores would stall. */
static inline void sky_store_lanes(sky_value *to, sky_lanes lanes)
{
    sky_lane_bits bits =
        ((sky_lane_bits)lanes & (sky_lane_bits){~0U, ~0U, ~0U, 0}) | (sky_lane_bits){0, 0, 0, SKY_VECTOR};
    memcpy(to, &bits, sizeof bits);
}

static inline sky_lanes sky_lanes_of(sky_vec3 v)
{
    return (sky_lanes){v.x, v.y, v.z, 0};
}

static inline sky_lanes sky_lanes_cross(sky_lanes a, sky_lanes b)
{
    return (sky_lanes){a[1], a[2], a[0], a[3]} * (sky_lanes){b[2], b[0], b[1], b[3]} -
           (sky_lanes){a[2], a[0], a[1], a[3]} * (sky_lanes){b[1], b[2], b[0], b[3]};
}
