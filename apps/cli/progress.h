/* A progress bar on the last line of standard error. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct cli_progress {
    bool is_shown;
    uint64_t first; /* how many were done before this process began */
    double start, drawn;
} cli_progress;

/* It shows only on a terminal, and only if `wanted`. */
cli_progress cli_progress_start(bool wanted, uint64_t done);

/* `note` follows the two numbers. */
void cli_progress_draw(cli_progress *bar, uint64_t done, uint64_t total, const char *note);
void cli_progress_erase(const cli_progress *bar);
