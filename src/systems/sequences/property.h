/* Property tracks: the field that one sets, and its value at a time. */
#pragma once
#include "systems/sequences/sequence.h"

typedef struct sky_keyed_field {
    const sky_component_def *def; /* may be the environment's */
    const sky_field *field;
} sky_keyed_field;

/* Fails with unknown_component or unknown_field, and a hint. */
bool sky_keyed_field_find(sky_keyed_field *keyed, const sky_component_set *set, sky_str component,
                          sky_str field, sky_error *err);

/* Fails with invalid_value when the key's value is none for the field. */
bool sky_key_check(const sky_key *key, const sky_keyed_field *keyed, sky_error *err);

/* Sets the field in `data` to its value at a time. The track must have a key. */
bool sky_property_write(sky_heap *heap, const sky_track *track, const sky_keyed_field *keyed, double time,
                        void *data, sky_error *err);

/* The same value, as JSON. NULL on failure. */
sky_json *sky_property_json(sky_arena *arena, const sky_track *track, const sky_keyed_field *keyed,
                            double time, sky_error *err);
