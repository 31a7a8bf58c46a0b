/* What a sweep's rows come to, kept up as they pass, in memory that does not grow with them. */
#pragma once
#include "engine/sweep/plan.h"
#include "tools/dispatch.h"

/* Of the numbers in one column. A bool counts as 0 or 1. */
typedef struct sky_tally {
    uint64_t count, bools;
    double min, max, mean;
    double spread; /* the sum of the squared distances from the mean */
} sky_tally;

typedef struct sky_row_group {
    uint64_t runs, failed;
    sky_tally *tallies; /* one for each of the plan's measures */
} sky_row_group;

typedef struct sky_sweep_totals {
    const sky_sweep_plan *plan;
    sky_row_group all;
    sky_row_group *groups; /* one for each combination of param values, unless there are too many */
    size_t group_count;
    sky_json *failures; /* the first few */
    sky_arena arena;
} sky_sweep_totals;

/* `totals` starts as zero. False without memory. */
bool sky_sweep_totals_init(sky_sweep_totals *totals, const sky_sweep_plan *plan);
void sky_sweep_totals_free(sky_sweep_totals *totals);

/* Takes the row of the next run. */
void sky_sweep_totals_add(sky_sweep_totals *totals, const sky_json *row);

/* As sky_sweep_summary. `replay_folder` may be NULL. */
sky_result sky_sweep_totals_report(const sky_sweep_totals *totals, const char *replay_folder);

/* The text for that JSON. */
void sky_sweep_summary_write(sky_buf *out, const sky_json *summary);
