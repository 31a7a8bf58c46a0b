/* Marks: quick digests of a few numbers, which tell whether something is still as it was. */
#pragma once
#include <string.h>

#include "systems/physics/shapes/space.h"

static inline uint64_t mark_uint(uint64_t mark, uint64_t value)
{
    mark = (mark ^ value) * 0x9e3779b97f4a7c15ULL + 1;
    return mark ^ mark >> 29;
}

/* A saved game may turn -0 into 0, and CPUs disagree on the bits of a NaN. */
static inline uint64_t mark_number(uint64_t mark, double value)
{
    uint64_t bits = 0;
    if (value != 0 && !isnan(value))
        memcpy(&bits, &value, sizeof bits);
    return mark_uint(mark, bits);
}

static inline uint64_t mark_vec(uint64_t mark, dvec v)
{
    return mark_number(mark_number(mark_number(mark, v.x), v.y), v.z);
}

static inline uint64_t mark_frame(uint64_t mark, const sky_rigid_frame *frame)
{
    return mark_vec(mark_vec(mark_vec(mark, frame->origin), frame->axes[0]), frame->axes[1]);
}
