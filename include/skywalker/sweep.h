/* Sweeps: one scene played for many seeds and param values, with a row of results for each run.
 *
 *     create  [open]  start  wait...  summary  destroy
 *
 * To spread the runs over other processes instead, send them sky_sweep_pack, let them call sky_sweep_play,
 * and give what comes back to sky_sweep_add. The rows are the same either way.
 *
 * Call a sweep from one thread at a time, and destroy it before its engine. Paths are the host's own, as in
 * host.h. A null sweep is harmless. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SkySweep SkySweep;

/* One line of a plan. The names and values are those of the flags of `skywalker sweep`:
 *
 *   seeds    "100", "5..20" or "3,7,11"      until    an expression that ends a run
 *   param    "Hero.speed=1..4:0.5"; repeats  fail-if  one that fails a run, after any tick; repeats
 *   ticks    the most that a run may take    expect   one that must hold at the end; repeats
 *   collect  "EXPRESSION" or "NAME=EXPRESSION"; repeats */
typedef struct SkySweepSetting {
    const char *name, *value;
} SkySweepSetting;

/* Checks a plan against the scene that the engine is editing, and copies that scene and the project's scripts
 * and data, so that no later change reaches a run. A fault in the plan is "invalid_arguments", and one in a
 * behavior "compile_error". `*sweep` is NULL on failure. The JSON is {runs, columns}. The runs use native
 * code if wander_compile_native has switched `auto` on in the engine. */
SKY_API const SkyReply *sky_sweep_create(SkyEngine *engine, const SkySweepSetting *settings, size_t count,
                                         SkySweep **sweep);

/* Stops the workers and closes the results. */
SKY_API void sky_sweep_destroy(SkySweep *sweep);

typedef struct SkySweepProgress {
    uint64_t runs;         /* in the plan, numbered from 1 */
    uint64_t done, failed; /* of those that have their row */
} SkySweepProgress;

SKY_API SkySweepProgress sky_sweep_progress(const SkySweep *sweep);

/* Results. Rows come in the order of their runs. */

enum {
    SKY_SWEEP_RESUME = 1 << 0,    /* keep the rows that the file has, and go on after them */
    SKY_SWEEP_OVERWRITE = 1 << 1, /* replace earlier results; with neither flag they are an error, "exists" */
    SKY_SWEEP_JSON_LINES = 1 << 2, /* the form for standard output, in place of CSV */
    SKY_SWEEP_KEEP_ROWS = 1 << 3,  /* for sky_sweep_take_rows */
};

/* Says where the rows and the replays of failed runs go. Call it once, before the first row.
 *
 * `path` ends in .csv or .jsonl, or is "-" for standard output, or NULL for no file. A NULL `replay_folder`
 * is NAME.replays beside a file NAME.csv, and without a file means no replays, as "" always does. To resume,
 * the plan, the scene and the project must be what they were, or it fails with "file_changed". */
SKY_API const SkyReply *sky_sweep_open(SkySweep *sweep, const char *path, const char *replay_folder,
                                       unsigned flags);

/* The rows since the last call, resumed ones included, as JSON Lines. Free it with sky_string_free. */
SKY_API char *sky_sweep_take_rows(SkySweep *sweep);

/* Counts, statistics and the first failures of the rows so far: tables in the text, and in the JSON
 * {runs, done, failed, columns, groups, failures}. */
SKY_API const SkyReply *sky_sweep_summary(const SkySweep *sweep);

/* Running here */

/* Sets threads to work on the runs that are left; 0 `workers` is one for each core. They block signals. */
SKY_API const SkyReply *sky_sweep_start(SkySweep *sweep, int workers);

/* Waits for at most `seconds`, and writes the rows that are ready. Call it until all runs are done: workers
 * that get too far ahead of it rest. It fails when the disk or memory does, and never because a run has. */
SKY_API const SkyReply *sky_sweep_wait(SkySweep *sweep, double seconds);

/* Running elsewhere */

/* The plan, the scene and the project's files, as one text to free with sky_string_free. */
SKY_API char *sky_sweep_pack(const SkySweep *sweep);

/* The same sweep, from such a text, on an engine whose project may be an empty folder. Writes nothing. Fails
 * with "unsupported" for the text of another version of the library. */
SKY_API const SkyReply *sky_sweep_unpack(SkyEngine *engine, const char *pack, SkySweep **sweep);

typedef struct SkySweepRun {
    const char *row;    /* a JSON object on one line */
    const void *replay; /* NULL unless the run failed */
    size_t replay_size;
} SkySweepRun;

/* Plays one run on this thread. What `run` points to is the sweep's, until it plays another. */
SKY_API const SkyReply *sky_sweep_play(SkySweep *sweep, uint64_t number, SkySweepRun *run);

/* Writes the row of the next run, number `done + 1`, and its replay. */
SKY_API const SkyReply *sky_sweep_add(SkySweep *sweep, const SkySweepRun *run);

#ifdef __cplusplus
}
#endif
