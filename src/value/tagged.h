/* Values as JSON that loses nothing and that people can still read, for saved games.
 *
 * Lists are arrays and maps are objects, in which a key that starts with `$` gets a second one. The rest is
 * tagged: {"$vec": [1, 2, "inf"]}, {"$color": [1, 1, 1, 1]}, {"$entity": 4}, {"$number": "nan"}, and
 * {"$json": ...} for a var that still holds what a file gave it. */
#pragma once
#include "base/json.h"
#include "value/value.h"

#define SKY_ENTITY_TAG "$entity"

/* What values share is written out each time, so an arena that has passed this takes no more, and fails. */
#define SKY_LARGEST_TAGGED_TREE ((size_t)768 << 20)

sky_json *sky_value_to_tagged_json(sky_arena *arena, sky_value value);

/* Takes any JSON, and NULL for none: an object that is no tag is a map. False without memory. */
SKY_MUST_CHECK bool sky_value_from_tagged_json(sky_heap *heap, const sky_json *json, sky_value *out);

/* The same for a var, which alone can keep its JSON. */
SKY_MUST_CHECK bool sky_var_from_tagged_json(sky_heap *heap, const sky_json *json, sky_value *out);

/* These need no memory. Anything of another kind is the fallback, none, or zero. */
double sky_tagged_number(const sky_json *json, double fallback);
sky_value sky_tagged_entity(const sky_json *json);
sky_vec3 sky_tagged_vector(const sky_json *json);
