/* The folder that gets the replay of each failed run. */
#pragma once
#include <inttypes.h>

#include "base/error.h"

#define SKY_REPLAY_NAME "run-%" PRIu64 ".replay"

/* Fails with exists when the folder holds the replay of a run, unless told to remove them all. */
bool sky_sweep_replays_clear(const char *folder, bool may_remove, sky_error *err);

/* Makes the folder if need be. */
bool sky_sweep_replays_write(const char *folder, uint64_t run, sky_str bytes, sky_error *err);
