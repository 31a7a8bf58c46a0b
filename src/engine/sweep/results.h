/* Where a sweep's runs go, in their order: into the table, the folder of replays and the summary. */
#pragma once
#include "engine/sweep/summary.h"
#include "engine/sweep/table.h"

typedef struct sky_sweep_results {
    const sky_sweep_setup *setup;
    sky_sweep_table table;
    char *replay_folder; /* or NULL */
    sky_sweep_totals totals;
    bool keeps_rows;
    sky_buf kept;
    sky_error failure; /* once a write has failed, no later row may follow the torn one */
    sky_arena scratch;
} sky_sweep_results;

/* As sky_sweep_open. `results` starts as zero, and is so again after a failure. */
bool sky_sweep_results_open(sky_sweep_results *results, const sky_sweep_setup *setup, const char *path,
                            const char *replay_folder, unsigned flags, sky_error *err);
void sky_sweep_results_close(sky_sweep_results *results);

/* Fails with invalid_arguments unless the row is the next run's. It reaches the table with the next flush. */
bool sky_sweep_results_add(sky_sweep_results *results, sky_str row, sky_str replay, sky_error *err);
bool sky_sweep_results_flush(sky_sweep_results *results, sky_error *err);
