/* Values as JSON that loses nothing, for replays.
 *
 * None, bools, finite numbers and strings stand for themselves. All else is an array that starts with its
 * kind:
 * ["number", "nan"], ["vec", 1, 2, "inf"], ["color", 1, 1, 1, 1], ["entity", 4], ["list", ...],
 * ["map", key, value, ...], ["stored", "JSON text"] and ["unset"]. */
#pragma once
#include "base/json.h"
#include "value/value.h"

sky_json *sky_value_to_exact_json(sky_arena *arena, sky_value value);

/* Takes the kinds that only a var has too. Fails with invalid_value or out_of_memory. */
bool sky_value_from_exact_json(sky_heap *heap, const sky_json *json, sky_value *out, sky_error *err);

/* The same for one number: itself, or "nan", "inf" or "-inf". */
sky_json *sky_float_to_exact_json(sky_arena *arena, float number);
bool sky_number_from_exact_json(const sky_json *json, double *number);
