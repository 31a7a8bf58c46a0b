/* What a movie shows: a copy of a scene that stands still, a play of its own, a cutscene, or a replay.
 * Nothing that happens in it reaches the workspace. */
#pragma once
#include "sim/display/display.h"
#include "sim/record/replay.h"
#include "tools/workspace.h"

/* Zero is closed. Its address must stay the same while it is open. */
typedef struct sky_take {
    sky_sim *sim;            /* editing, for a scene that stands still */
    sky_scene *copy;         /* NULL for a replay */
    sky_replay *replay;      /* or NULL */
    const char *path;        /* of the replay */
    double cutscene_seconds; /* or 0 */
    sky_warnings *warnings;  /* hear of the errors of scripts */
} sky_take;

/* Opens a take that has its `warnings`, whose arena it uses, as the arguments `simulate` and `replay` say.
 * `cutscene` may be NULL. Close it after a failure too. */
bool sky_take_open(sky_take *take, sky_call *call, const sky_json *cutscene, bool may_leave_project,
                   sky_error *err);
void sky_take_close(sky_take *take);

static inline bool sky_take_moves(const sky_take *take)
{
    return sky_sim_state(take->sim) != SKY_EDITING;
}

static inline sky_scene *sky_take_scene(const sky_take *take)
{
    return sky_take_moves(take) ? sky_sim_scene(take->sim) : take->copy;
}

/* Whether it has run all the ticks that it needs to show this time. Times must not go back. */
bool sky_take_has_reached(const sky_take *take, double seconds);

/* Runs a tick on the way there. Fails without memory, and for a replay as sky_replay_tick does. */
bool sky_take_tick(sky_take *take, double seconds, sky_error *err);

/* How far into its latest tick a time lies that it has reached. */
double sky_take_alpha(const sky_take *take, double seconds);
