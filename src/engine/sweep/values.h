/* The values that a sweep tries for a seed or a param, as in `1,2,5..50:5` or `easy,"very hard"`. A range is
 * never spelled out, so its length costs nothing. */
#pragma once
#include "base/array.h"
#include "base/json.h"

/* One item of the list. A range counts in units of 1/scale, so that its values are exact decimals. */
typedef struct sky_value_span {
    uint64_t start;        /* the place of its first value among all */
    const sky_json *value; /* NULL for a range */
    int64_t first, step;
    double scale;
} sky_value_span;

/* Zero is no values. */
typedef struct sky_sweep_values {
    SKY_ARRAY(sky_value_span) spans;
    uint64_t count;
} sky_sweep_values;

/* An item is a range, a JSON value, or else a word. The values live in `arena`. */
bool sky_sweep_values_parse(sky_sweep_values *values, sky_arena *arena, sky_str text, sky_error *err);
sky_json *sky_sweep_values_at(const sky_sweep_values *values, uint64_t index, sky_arena *arena);

/* Whether all are whole numbers from 0. */
bool sky_sweep_values_are_seeds(const sky_sweep_values *values);
void sky_sweep_values_free(sky_sweep_values *values);
