/* The time outside the game, for servers. Nothing that a tick can reach may read it. */
#pragma once
#include <time.h>

/* Seconds since some moment in the past. It never goes back. */
static inline double sky_real_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
