/* Randomness that depends only on a place or a time, and so leaves the game's own generator alone. */
#pragma once
#include <math.h>

#include "base/random.h"

/* From 0 up to 1. */
static inline float sky_chance_at(uint32_t a, uint32_t b)
{
    const uint64_t mixed = ((uint64_t)a << 32 | b) * 0x9e3779b97f4a7c15u;
    sky_random random = sky_random_seeded(mixed ^ mixed >> 29);
    return sky_random_unit(&random);
}

/* Wanders smoothly between -1 and 1, and takes a new turn at each whole `time`, which is at least 0. */
static inline float sky_waver(uint32_t channel, double time)
{
    const uint32_t turn = (uint32_t)(uint64_t)time;
    const float way = (float)(time - floor(time)), eased = way * way * (3 - 2 * way);
    return 2 * (sky_chance_at(channel, turn) * (1 - eased) + sky_chance_at(channel, turn + 1) * eased) - 1;
}
