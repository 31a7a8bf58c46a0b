/* Where the steps and the time of a stretch of ticks go: by system, by handler and by line.
 *
 * It only looks on, so a play goes the same way with it and without. The clock is the caller's, and nothing
 * that a script can see depends on it. */
#pragma once
#include "sim/sim.h"
#include "wander/vm/watcher.h"

/* A system, a handler or a line. The copies of a text that several programs hold share their rows. */
typedef struct sky_profile_row {
    double seconds;
    uint64_t steps;
    uint64_t runs;     /* of a handler; a run that goes on after a wait counts again */
    const char *name;  /* of a system; else the file that the code is in, or else its behavior */
    sky_id entity;     /* the first that ran code which is in no file; else 0 */
    const char *title; /* of a handler: `on tick in Chase` */
    sky_str source;    /* that `line` is in, borrowed until Stop */
    uint32_t line;
} sky_profile_row;

typedef SKY_ARRAY(sky_profile_row *) sky_profile_rows;

/* Fill in the first two members, and leave the rest zero. */
typedef struct sky_profile {
    double (*clock)(void); /* seconds */
    bool watches_scripts;  /* without this it only times the systems, which slows nothing down */

    sky_profile_rows systems, handlers, lines; /* each in the order of first appearance */
    uint64_t ticks, steps;
    double seconds, slowest_seconds;
    uint64_t slowest_frame;
    sky_arena arena; /* when it has failed, rows are missing */

    sky_index by_address, by_content; /* handlers and lines */
    double tick_began, lap_began;
} sky_profile;

/* Measures the ticks of a play until sky_profile_end, which must come before Stop. The debugger stops none of
 * them. False without memory. */
SKY_MUST_CHECK bool sky_profile_begin(sky_profile *profile, sky_sim *sim);
void sky_profile_end(sky_sim *sim);
void sky_profile_free(sky_profile *profile);

/* For the tick. A lap gives a system the time since the last one, or since the tick began. */
void sky_profile_begin_tick(sky_profile *profile);
void sky_profile_lap(sky_profile *profile, const char *system);
void sky_profile_end_tick(sky_profile *profile, const sky_vm *vm);

/* For the meter: a new row at the end of `rows`, or NULL without memory. */
sky_profile_row *sky_profile_add_row(sky_profile *profile, sky_profile_rows *rows, sky_profile_row row);

/* The watcher that fills in handlers and lines. It lives in the profile's arena. NULL without memory. */
sky_watcher *sky_script_meter_create(sky_profile *profile);
