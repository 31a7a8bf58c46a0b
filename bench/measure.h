/* What the benchmarks in C share. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/error.h"

static inline double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The time of this process on all its threads, so that a busy machine matters less. */
static inline double seconds(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static inline void require(bool ok, const sky_error *err)
{
    if (ok)
        return;
    fprintf(stderr, "%s\n", err->message);
    exit(1);
}
