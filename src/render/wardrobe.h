/* The materials of one picture, and the meshes dressed in them. Each material is read once, so the next
 * picture follows its edits. */
#pragma once
#include "scene/material.h"

/* Zero is none yet. */
typedef struct sky_wardrobe {
    sky_arena arena;
    sky_index by_reference;
    struct sky_loaded_material *loaded;
} sky_wardrobe;

/* The mesh to draw in place of `mesh`, which lives as long as both. When its material does not load, that is
 * `mesh` itself and `*problem` says why; else `*problem` is NULL. NULL without memory. */
const sky_mesh *sky_wardrobe_dress(sky_wardrobe *wardrobe, sky_scene *scene, const sky_mesh *mesh,
                                   const char **problem);
void sky_wardrobe_free(sky_wardrobe *wardrobe);
