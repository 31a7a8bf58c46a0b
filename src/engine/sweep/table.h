/* The file that a sweep's rows go to, as CSV or JSON Lines. It only ever grows at its end, so whenever the
 * process is killed it holds whole rows, and at most the beginning of one more. */
#pragma once
#include "engine/sweep/player.h"

/* Zero is no file: rows are dropped. */
typedef struct sky_sweep_table {
    char *path;
    int file;
    bool is_csv, is_stream;
    bool is_unused; /* we made the file and have not begun it, so closing removes it */
    sky_buf pending;
} sky_sweep_table;

/* Takes "-" for standard output. Changes nothing in a file yet, but locks it against other sweeps. `flags`
 * are those of sky_sweep_open. */
bool sky_sweep_table_open(sky_sweep_table *table, const char *path, unsigned flags, sky_error *err);
bool sky_sweep_table_is_empty(const sky_sweep_table *table);

/* One of these two comes next. The first empties the file. */
bool sky_sweep_table_begin(sky_sweep_table *table, const sky_sweep_setup *setup, sky_error *err);

/* Gets a row that is borrowed for the call. */
typedef void sky_row_fn(void *context, const sky_json *row);

/* Passes on the rows that the file has, and cuts off a torn one. Fails with file_changed, and leaves the file
 * as it is, when they are not the first rows of this sweep. */
bool sky_sweep_table_resume(sky_sweep_table *table, const sky_sweep_setup *setup, sky_row_fn *on_row,
                            void *context, sky_error *err);

/* Rows wait in memory until a flush. */
void sky_sweep_table_add(sky_sweep_table *table, const sky_json *row);
bool sky_sweep_table_flush(sky_sweep_table *table, sky_error *err);
void sky_sweep_table_close(sky_sweep_table *table);
