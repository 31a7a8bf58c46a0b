/* The params of a plan, in the scene that they are for. */
#pragma once
#include "engine/sweep/plan.h"
#include "scene/warnings.h"
#include "sim/sim.h"

/* Checks that each names an entity, and a param or var of it, and that its values suit that. `sim` only
 * compiles. Fails with invalid_arguments and a hint. */
bool sky_sweep_params_check(const sky_sweep_plan *plan, sky_scene *scene, sky_sim *sim,
                            sky_warnings *warnings, sky_error *err);

/* Gives a copy of that scene the seed and the params at the start of a row. Fails only without memory. */
bool sky_sweep_params_apply(const sky_sweep_plan *plan, const sky_json *row, sky_scene *scene,
                            sky_error *err);
