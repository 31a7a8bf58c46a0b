#pragma once
#include <time.h>

/* Seconds since some moment in the past. It never goes back. */
static inline double cli_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
