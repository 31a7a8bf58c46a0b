/* Finding entities by where they are in the world. */
#pragma once
#include "scene/scene.h"

/* The active entities with a tag whose sky_vec3_distance from the center is at most the radius. */
typedef struct sky_vicinity {
    sky_str tag;
    sky_vec3 center;
    float radius;
    const sky_entity *except; /* or NULL */
} sky_vicinity;

/* The closest of them, and of several as close the first in scene order. NULL for none. */
sky_entity *sky_scene_nearest(sky_scene *scene, const sky_vicinity *vicinity);

/* All of them, in scene order. Borrowed until the next call. False without memory. */
SKY_MUST_CHECK bool sky_scene_within(sky_scene *scene, const sky_vicinity *vicinity, sky_entity_list *found);
