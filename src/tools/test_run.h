/* A run of tests: those of one behavior, or all that a file or a folder holds. */
#pragma once
#include "sim/testing/trial.h"
#include "tools/workspace.h"

/* One source and its tests. A file that could not be read is one too, with that as its only diagnostic. */
typedef struct sky_suite {
    struct sky_suite *next;
    const char *name; /* "scripts/door.wander", "scenes/main.sky.json: Door/Hinge", or "" */
    const char *file; /* the source's own, or NULL */
    sky_str source;
    sky_diagnostic_list diagnostics;
    sky_json *tests; /* as sky_trial_run gives them */
    size_t passed, failed;
} sky_suite;

/* Start one with the members up to `arena`, which gets all of the results, and zero for the rest. */
typedef struct sky_test_run {
    sky_workspace *workspace;
    sky_str filter;
    double max_seconds;
    bool measures_coverage;
    sky_arena *arena;

    sky_suite *suites, *last;
    size_t passed, failed, filtered_out, broken; /* that last counts the suites with errors */
    sky_coverage coverage;
} sky_test_run;

/* `name` must last as long as the arena. Fails only when the sandbox cannot be made. */
bool sky_test_subject(sky_test_run *run, const sky_subject *subject, const char *name, sky_error *err);

/* Adds a suite for what could not be read. Fails when that was for a lack of memory. */
bool sky_test_unreadable(sky_test_run *run, const char *name, const sky_error *problem);

/* Tests a Wander file, a scene, a prefab, or a folder of the project. `shown` is what results call it. */
bool sky_test_path(sky_test_run *run, const char *absolute, const char *shown,
                   sky_error *err); /* test_search.c */

void sky_test_run_free(sky_test_run *run);

/* Reports: test_report.c */

/* {compiled, passed, failed, total, tests, diagnostics, coverage?}, with `suite` on each test and diagnostic
 * whose suite has a name. */
sky_json *sky_test_run_json(const sky_test_run *run);

/* "3 passed, 1 failed, 2 left out by the filter" */
void sky_put_test_totals(sky_buf *out, const sky_test_run *run);

/* A count or a line in one of these results. */
static inline unsigned sky_test_number(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_get(object, key);
    return member ? (unsigned)member->number : 0;
}

/* What to call the source that a failure's line is in. */
const char *sky_failure_origin(const sky_suite *suite, const sky_json *failure);

/* "door.wander:12: expected open: left side was ...", without the end of the line. */
void sky_put_failure(sky_buf *out, const sky_suite *suite, const sky_json *failure);

/* A line for each source of that JSON's `coverage`, and one for all of them. */
void sky_put_coverage(sky_buf *out, const sky_json *coverage);

/* The XML that CI servers read: junit.c */
void sky_put_junit(sky_buf *out, const sky_test_run *run);
