/* The debugger: it holds a tick before a statement, until the next sky_sim_tick goes on from there.
 *
 * It outlasts a play, and changes nothing in one. Unless it has something to look for, no tick is watched. */
#pragma once
#include "sim/sim.h"
#include "wander/vm/watcher.h"

enum { SKY_MAX_BREAKPOINTS = 1000 };

/* Which hits of a breakpoint count. Zero is all of them. */
typedef struct sky_hit_rule {
    enum { SKY_HITS_FROM, SKY_HITS_EXACTLY, SKY_HITS_EVERY } kind;
    uint64_t count;
} sky_hit_rule;

/* Its texts are "" when they were not given. */
typedef struct sky_breakpoint {
    const char *script; /* a behavior's name or path, or a module's path */
    const char *condition, *hit_count, *log;
    uint32_t line;
    sky_id entity; /* or 0 */

    /* The debugger's own */
    uint32_t id;
    sky_hit_rule rule;
    uint64_t hits; /* in this play, with the condition true */
    char *storage;
} sky_breakpoint;

typedef enum sky_stop_reason {
    SKY_AT_BREAKPOINT,
    SKY_AFTER_STEP,
    SKY_ON_REQUEST,
    SKY_AT_ERROR
} sky_stop_reason;
typedef enum sky_step_mode { SKY_STEP_OVER, SKY_STEP_INTO, SKY_STEP_OUT } sky_step_mode;

typedef struct sky_debugger {
    sky_watcher watcher;
    SKY_ARRAY(sky_breakpoint) breakpoints;
    uint32_t last_id;
    bool breaks_on_error, pause_requested;

    /* A step ends at a statement of another run, or at one in fewer calls than this. */
    bool is_stepping;
    uint64_t step_run;
    size_t step_depth;

    /* The latest stop */
    uint64_t stops; /* in this play */
    sky_stop_reason reason;
    uint32_t breakpoint;
    sky_error trouble; /* the run's error, or that of a condition; else its message is "" */
} sky_debugger;

sky_debugger *sky_sim_debugger(sky_sim *sim);

/* The watcher for the next tick, or NULL when there is nothing to look for. */
sky_watcher *sky_debugger_watcher(sky_debugger *debugger);

/* Forgets the hits, stops and requests of a play that has ended. */
void sky_debugger_reset(sky_debugger *debugger);
void sky_debugger_free(sky_debugger *debugger);

/* Makes the held tick stop again soon after it goes on. */
void sky_debugger_step(sky_sim *sim, sky_step_mode mode);

/* Breakpoints: breakpoints.c */

/* Copies `wanted`, unless there is one just like it. The result holds until the list changes. NULL on
 * failure. */
const sky_breakpoint *sky_breakpoint_add(sky_debugger *debugger, const sky_breakpoint *wanted,
                                         sky_error *err);
void sky_breakpoint_remove(sky_debugger *debugger, size_t index);

/* Whether `name` is the module's path, or with no module the behavior's name or path. */
bool sky_names_script(sky_str name, const sky_behavior *behavior, const char *module);

/* Whether a breakpoint's line and script mean this stop in this behavior's program. */
bool sky_breakpoint_covers(const sky_breakpoint *breakpoint, const sky_behavior *behavior,
                           const sky_statement *stop);

/* Counts a hit, and tells whether the rule lets it through. */
bool sky_breakpoint_hit(sky_breakpoint *breakpoint);
