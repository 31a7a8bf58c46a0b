/* Looking into a game: its values, its scripts, and the frames of a tick that is held. */
#pragma once
#include "sim/sim.h"
#include "wander/probe.h"

/* Appends the printed form, stopping soon after `out` has grown past `limit`. */
void sky_value_show(const sky_scene *scene, sky_value value, size_t limit, sky_buf *out);

/* Evaluates a read-only expression on `scene`, which is the play's if there is one. `self` may be NULL. The
 * value is the caller's to release. Fails with eval_error. */
bool sky_sim_eval(sky_sim *sim, sky_scene *scene, sky_entity *self, sky_str expression, sky_value *value,
                  sky_error *err);

/* The same without a `self`, for many times. A query may be compiled while editing, and runs in any play. */
sky_query *sky_sim_compile_query(sky_sim *sim, sky_str expression, sky_error *err);
bool sky_sim_run_query(sky_sim *sim, sky_query *query, sky_value *value, sky_error *err);
bool sky_sim_query_holds(sky_sim *sim, sky_query *query, bool *holds, sky_error *err);

/* [{script, started, behaviors: [{name, state?, state_time?, waiting?}]}] */
sky_json *sky_sim_inspect(const sky_sim *sim, const sky_entity *entity, sky_arena *arena);

/* The frames of the run that is held, or that the debugger is looking at. Frame 0 is the innermost. */

size_t sky_sim_frame_count(const sky_sim *sim);
const sky_entity *sky_sim_held_entity(const sky_sim *sim);
float sky_sim_held_dt(const sky_sim *sim);

/* {frame, function, script, line, column, file?, entity, behavior?, state?} */
sky_json *sky_sim_frame_json(const sky_sim *sim, size_t frame, sky_arena *arena);

/* Adds `args`, `locals` and `self` to that. */
void sky_sim_add_variables(const sky_sim *sim, size_t frame, sky_arena *arena, sky_json *json);

/* The text of the frame's line. */
sky_str sky_sim_frame_line(const sky_sim *sim, size_t frame);

bool sky_sim_eval_in_frame(sky_sim *sim, size_t frame, sky_str expression, sky_value *value, sky_error *err);

/* Sets a local of the frame, or else a var of its entity, retaining `value`. Fails with unknown_variable or
 * invalid_argument. */
bool sky_sim_set_variable(sky_sim *sim, size_t frame, sky_str name, sky_value value, sky_error *err);
