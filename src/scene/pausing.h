/* The groups that a running game holds still. They follow from components, and are found again as each step
 * starts, so they are no part of an edit, a file or the state hash. */
#pragma once
#include "scene/scene.h"

typedef struct sky_pauses {
    SKY_ARRAY(sky_id) groups;
    sky_index is_group; /* by id */
    uint64_t layout;    /* the scene's stamp when all of them were last known to be in it */
} sky_pauses;

void sky_pauses_free(sky_pauses *pauses);

/* Finds the groups: active entities whose pause_group is paused, then the roots that minigames pause. False
 * without memory, and then they are as they were. */
SKY_MUST_CHECK bool sky_scene_find_pauses(sky_scene *scene);

/* The groups that are still in the scene. */
const sky_pauses *sky_scene_pauses(sky_scene *scene);

/* Whether the entity or an ancestor is one of them. */
bool sky_entity_is_held(const sky_scene *scene, const sky_entity *entity);
