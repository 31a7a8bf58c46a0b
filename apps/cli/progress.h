/* A progress bar on the last line of standard error. */
#pragma once
#include <skywalker/sweep.h>
#include <stdbool.h>

typedef struct cli_progress {
    bool is_shown;
    uint64_t first; /* the runs that were done before this process began */
    double start, drawn;
} cli_progress;

/* It shows only on a terminal, and only if `wanted`. */
cli_progress cli_progress_start(bool wanted, uint64_t done);
void cli_progress_draw(cli_progress *bar, SkySweepProgress now);
void cli_progress_erase(const cli_progress *bar);
