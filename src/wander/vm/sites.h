/* The places in a program where a script keeps state: its waits and its timers.
 *
 * A site is named by what the source says, so that the name outlives changes of the compiler, and most
 * changes of the source. */
#pragma once
#include "wander/program.h"

/* A `for` or a `repeat` around a wait. */
typedef struct sky_site_loop {
    const sky_instruction *start; /* its RANGE_START or EACH_START */
    const struct sky_site_loop *outer;
} sky_site_loop;

typedef struct sky_site {
    const sky_instruction *at;
    const sky_site_loop *loop; /* the innermost, or NULL */
    sky_str body;              /* "Guard / Patrol / on tick" */
    sky_str line;              /* its text */
    uint32_t twins_before;     /* in the body, with the same line */
    uint32_t place, count;     /* among those of the body */
} sky_site;

/* The waits of a program, or its timers. */
typedef struct sky_sites {
    sky_site *items; /* by the number in their instruction */
    sky_index by_name;
} sky_sites;

/* These fill `sites`, which is zero. False without memory. Free `by_name` in any case. */
bool sky_sites_of_waits(sky_sites *sites, const sky_program *program, sky_arena *arena);
bool sky_sites_of_timers(sky_sites *sites, const sky_program *program, sky_arena *arena);

/* {in, line, twin?, place: [nth, of]}, to add more to. */
sky_json *sky_site_to_json(const sky_site *site, sky_arena *arena);

/* The site in that body with that line. Else the one in that place, if the body has as many as it had. */
const sky_site *sky_site_find(const sky_sites *sites, const sky_json *name);

/* Whether a run that goes on from a wait could still read a local that is in scope there. */
bool sky_site_needs(const sky_program *program, const sky_site *wait, const sky_local *local);
