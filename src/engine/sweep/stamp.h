/* The small file beside a sweep's results that says what they came from, so that a resumed sweep cannot mix
 * the rows of two games. Seeds and params are not in it: each row carries its own. */
#pragma once
#include "engine/sweep/player.h"

/* Both take the path of the results. */
bool sky_sweep_stamp_write(const sky_sweep_setup *setup, const char *results, sky_error *err);

/* Fails with file_changed, naming what differs. */
bool sky_sweep_stamp_check(const sky_sweep_setup *setup, const char *results, sky_error *err);
