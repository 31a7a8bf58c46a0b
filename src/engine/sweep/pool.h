/* Threads that play the runs of a sweep in any order, and hand them over in their own. Only so many outcomes
 * wait at a time, so memory does not grow with the number of runs. */
#pragma once
#include "engine/sweep/player.h"

typedef struct sky_sweep_pool sky_sweep_pool;

/* Starts on run `first`. 0 `workers` is one for each core that this process may use. NULL on failure. */
sky_sweep_pool *sky_sweep_pool_start(const sky_sweep_setup *setup, uint64_t first, size_t workers,
                                     bool makes_replays, sky_error *err);

/* Drops the runs that are under way. NULL is harmless. */
void sky_sweep_pool_stop(sky_sweep_pool *pool);

/* Sleeps until a good many outcomes are ready or the last one is, for at most `seconds`, and counts those
 * that can be taken. Fails once a worker has. */
bool sky_sweep_pool_wait(sky_sweep_pool *pool, double seconds, size_t *ready, sky_error *err);

/* The next outcome to take, which must be ready. */
const sky_sweep_outcome *sky_sweep_pool_oldest(sky_sweep_pool *pool);
void sky_sweep_pool_drop_oldest(sky_sweep_pool *pool);
