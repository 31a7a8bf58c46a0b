/* The game's pause and speed. Requests gather during a tick or between two, and the next one puts them in
 * force, so every script of a tick sees the same pace. */
#pragma once
#include "sim/sim.h"

typedef struct sky_hit_stop {
    double seconds; /* of real time */
    double scale;
} sky_hit_stop;

/* Plain data. The frame and the game time are the VM's. */
typedef struct sky_game_clock {
    sky_pace requested, in_force;
    sky_hit_stop requested_stop, stop;
    double unscaled_time;
} sky_game_clock;

#define SKY_CLOCK_AT_START ((sky_game_clock){.requested.scale = 1, .in_force.scale = 1})

/* The events that tell of a change of pause. They reach scripts that are stopped, too. */
#define SKY_PAUSE_EVENT "pause"
#define SKY_RESUME_EVENT "resume"

/* The one of them that the next tick brings, or NULL. */
const char *sky_clock_notice(const sky_game_clock *clock);

void sky_clock_begin_tick(sky_game_clock *clock);

/* Gives the game seconds that the tick has lasted. */
double sky_clock_end_tick(sky_game_clock *clock);

void sky_clock_hash(const sky_game_clock *clock, sky_hasher *hasher);
