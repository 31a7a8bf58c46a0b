/* PCG32 (XSH-RR 64/32), the one source of randomness in a play. */
#pragma once
#include "base/common.h"

typedef struct sky_random {
    uint64_t state, increment;
} sky_random;

static inline uint32_t sky_random_next(sky_random *random)
{
    uint64_t old = random->state;
    random->state = old * 6364136223846793005ULL + random->increment;
    uint32_t bits = (uint32_t)(((old >> 18) ^ old) >> 27), turn = (uint32_t)(old >> 59);
    return bits >> turn | bits << (-turn & 31);
}

static inline sky_random sky_random_seeded(uint64_t seed)
{
    sky_random random = {.increment = 2 * seed + 1};
    sky_random_next(&random);
    random.state += seed;
    sky_random_next(&random);
    return random;
}

/* 24 random bits as a number from 0 up to, but not including, 1. */
static inline float sky_random_unit(sky_random *random)
{
    return (float)(sky_random_next(random) >> 8) / 16777216.0f;
}
