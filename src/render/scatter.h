/* Choosing random spots for many copies of something. The same scene and rules give the same spots. */
#pragma once
#include "render/raycast.h"

enum { SKY_SCATTER_TRIES = 40 /* for each spot that is wanted */ };

/* Either end may be the larger. */
typedef struct sky_range {
    float from, to;
} sky_range;

typedef struct sky_scatter_rules {
    size_t count;
    uint64_t seed;
    sky_vec3 center; /* within SKY_DRAWING_REACH, as the sizes are */
    float width, depth;
    bool round;         /* the area is the ellipse inside that rectangle */
    float min_distance; /* seen from above */
    sky_range yaw, scale;

    sky_surfaces *surfaces;    /* a spot lies on the highest of them; NULL puts it level with the center */
    const sky_entity *only_on; /* NULL, or the subtree that this surface must belong to */
} sky_scatter_rules;

typedef struct sky_spot {
    sky_vec3 position;
    float yaw, scale;
} sky_spot;

/* Zero is the empty result. */
typedef struct sky_scattering {
    SKY_ARRAY(sky_spot) spots;
    size_t crowded, unsupported; /* tries that came too near another spot, or found no surface */
} sky_scattering;

/* Fills an empty result, whose `spots` the caller frees, also after a failure: a lack of memory. */
SKY_MUST_CHECK bool sky_scatter(sky_scattering *result, const sky_scatter_rules *rules);
