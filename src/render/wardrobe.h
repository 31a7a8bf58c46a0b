/* The project's materials, and the meshes dressed in them. */
#pragma once
#include "scene/material.h"

/* As sky_shelf_get. */
const sky_material *sky_material_get(const sky_project *project, sky_str reference, sky_error *err);

/* Zero is none yet. */
typedef struct sky_wardrobe {
    sky_arena arena;
} sky_wardrobe;

/* The mesh to draw in place of `mesh`, which borrows from it, the wardrobe and the shelf. When its material
 * does not load, that is `mesh` itself and `*problem` says why; else `*problem` is NULL. NULL without memory.
 */
const sky_mesh *sky_wardrobe_dress(sky_wardrobe *wardrobe, sky_scene *scene, const sky_mesh *mesh,
                                   const char **problem);
void sky_wardrobe_free(sky_wardrobe *wardrobe);
