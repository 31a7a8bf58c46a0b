/* What a sweep is to do: its runs, when each ends or fails, and the columns of its rows. Once read, a plan
 * never changes, so threads share it. */
#pragma once
#include "engine/sweep/values.h"

/* The columns that are not the user's. */
#define SKY_COLUMN_RUN "run"
#define SKY_COLUMN_SEED "seed"
#define SKY_COLUMN_STATUS "status"
#define SKY_COLUMN_REACHED "reached"
#define SKY_COLUMN_TICKS "ticks"
#define SKY_COLUMN_HASH "hash"
#define SKY_COLUMN_PROBLEM "problem"

#define SKY_STATUS_PASSED "passed"
#define SKY_STATUS_FAILED "failed"
#define SKY_STATUS_ERROR "error"

typedef struct sky_sweep_param {
    const char *column; /* ENTITY.NAME */
    sky_str entity, name;
    sky_sweep_values values;
} sky_sweep_param;

typedef enum sky_question_role {
    SKY_ASK_FAIL_IF,
    SKY_ASK_UNTIL,
    SKY_ASK_EXPECT,
    SKY_ASK_COLLECT,
} sky_question_role;

/* An expression that each run is asked. */
typedef struct sky_sweep_question {
    sky_question_role role;
    const char *setting; /* the name of the one it came from */
    const char *expression;
    const char *column; /* for one that is collected */
} sky_sweep_question;

typedef struct sky_sweep_plan {
    sky_sweep_values seeds;
    SKY_ARRAY(sky_sweep_param) params;
    SKY_ARRAY(sky_sweep_question) questions;
    uint64_t ticks;

    uint64_t grid_size; /* the combinations of param values. Each seed goes through all before the next */
    uint64_t runs;
    SKY_ARRAY(const char *) columns;
    size_t first_measure, measure_count; /* among the columns: what a run measures, for the summary */
    sky_arena arena;
} sky_sweep_plan;

/* `settings` is an array of [name, value], and must outlive the plan, which starts as zero. A plan without
 * seeds has only `scene_seed`. Fails with invalid_arguments. */
bool sky_sweep_plan_read(sky_sweep_plan *plan, const sky_json *settings, uint64_t scene_seed, sky_error *err);
void sky_sweep_plan_free(sky_sweep_plan *plan);

bool sky_sweep_plan_asks(const sky_sweep_plan *plan, sky_question_role role);

/* The start of a run's row: its number, from 1, its seed and its params. */
sky_json *sky_sweep_plan_row(const sky_sweep_plan *plan, uint64_t run, sky_arena *arena);

/* Whether an object has the plan's columns and a status, and starts as the row of that run. */
bool sky_sweep_plan_owns(const sky_sweep_plan *plan, uint64_t run, const sky_json *row, sky_arena *arena);

static inline bool sky_sweep_row_failed(const sky_json *row)
{
    return !sky_str_is(sky_json_str(sky_json_get(row, SKY_COLUMN_STATUS)), SKY_STATUS_PASSED);
}
