/* The journals of a bench's project, and crashes that leave them behind. */
#pragma once
#include <limits.h>

#include "bench.h"

typedef struct journal_copy {
    char path[PATH_MAX];
    sky_buf bytes;
} journal_copy;

size_t count_journals(const bench *b);

/* The workspace's journal, or else the one left last; without any its path is "". Free its bytes. */
journal_copy copy_journal(const bench *b);

/* Puts the first `size` bytes back where they came from, under a name that no engine would choose. */
void leave_journal(const journal_copy *copy, size_t size);

/* Replaces the workspace with a fresh one, and leaves its journal as a kill would have. */
void bench_crash(bench *b);
