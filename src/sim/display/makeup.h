/* Changes to a scene that last for one frame: what each component was before, to put back after it. */
#pragma once
#include "scene/scene.h"

typedef struct sky_original {
    sky_entity *entity;
    const sky_component_def *def;
    void *data;
} sky_original;

/* Zero is none. Its memory is kept from frame to frame. */
typedef struct sky_makeup {
    SKY_ARRAY(sky_original) originals;
    sky_index is_kept; /* by the address of a component */
    sky_arena arena;
} sky_makeup;

/* The component, which the entity must have, to write to. NULL without memory. */
void *sky_makeup_apply(sky_makeup *makeup, sky_scene *scene, sky_entity *entity, const sky_component_def *def,
                       sky_error *err);

/* Puts everything back. No entity or component may have left the scene in between. Cannot fail. */
void sky_makeup_remove(sky_makeup *makeup, sky_scene *scene);
void sky_makeup_free(sky_makeup *makeup);
