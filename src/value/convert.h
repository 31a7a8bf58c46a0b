/* Values to and from JSON, and into a hash. */
#pragma once
#include "base/hash.h"
#include "base/json.h"
#include "value/value.h"

/* Reads JSON by its shape, at every depth: three numbers are a vector, four numbers or a hex string a
 * color, and {"$entity": id} an entity. False without memory. */
SKY_MUST_CHECK bool sky_value_from_json(sky_heap *heap, const sky_json *json, sky_value *out);

/* That reading loses things: the spelling of "#0F0", the digits of [0.1, 0.2, 0.3] beyond an f32. So a var
 * that came from a file or a tool keeps its JSON beside its reading until a script assigns it. */
typedef struct sky_stored {
    sky_object object;
    sky_value reading;
    struct sky_string *json;
} sky_stored;

/* A value for a var that gives exactly this JSON back. False without memory. */
SKY_MUST_CHECK bool sky_value_store_json(sky_heap *heap, const sky_json *json, sky_value *out);

/* What a script sees in a var, borrowed. */
static inline sky_value sky_var_reading(sky_value var)
{
    return var.kind == SKY_STORED ? var.stored->reading : var.kind == SKY_UNSET ? sky_none() : var;
}

/* These take stored values too. An arena that has passed 2 GiB takes no more, and has `failed`. */
sky_json *sky_value_to_json(sky_arena *arena, sky_value value);
void sky_value_hash(sky_hasher *hasher, sky_value value);
