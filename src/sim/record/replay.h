/* Replays: the record of a play as a file. docs/replays.md has the format. */
#pragma once
#include "sim/sim.h"

#define SKY_REPLAY_FORMAT "skywalker.replay"
enum { SKY_REPLAY_VERSION = 1 };

/* Appends the replay of the play so far, which stays as it is. The play is run a second time for this, to
 * take its digests and to prove that the replay gives it back. Fails with invalid_state, unsupported or
 * out_of_memory. */
bool sky_replay_write(sky_sim *sim, sky_buf *out, sky_error *err);

/* Starts a paused play from a replay, and runs it until `last_frame`, its end, or the first tick that
 * differs. The simulation must be editing, and is again after a failure: invalid_replay, with the line in
 * `err`, or out_of_memory.
 *
 * Gives {ticks, matches, changedFiles: [{path, change}], difference?: {tick, firstPossibleTick, what,
 * entity?, name?, suspects?}}. */
sky_json *sky_replay_play(sky_sim *sim, sky_str text, uint64_t last_frame, sky_arena *arena, sky_error *err);

/* The same a tick at a time, for one who looks at each. It lives in the arena, and ends with the play. */
typedef struct sky_replay sky_replay;

/* Fails as sky_replay_play does. */
sky_replay *sky_replay_open(sky_sim *sim, sky_str text, sky_arena *arena, sky_error *err);
uint64_t sky_replay_ticks(const sky_replay *replay);

/* Runs the next of those. Fails with invalid_replay, replay_differs or out_of_memory. */
bool sky_replay_tick(sky_replay *replay, sky_error *err);
