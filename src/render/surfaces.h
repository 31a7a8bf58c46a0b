/* The surfaces of one picture: meshes with their materials applied. Each material is read once, so the next
 * picture follows its edits. */
#pragma once
#include "scene/material.h"

/* Zero is none yet. */
typedef struct sky_surfaces {
    sky_arena arena;
    sky_index by_reference;
    struct sky_loaded_material *loaded;
} sky_surfaces;

/* The mesh to draw in place of `mesh`, which lives as long as both. When its material does not load, that is
 * `mesh` itself and `*problem` says why; else `*problem` is NULL. NULL without memory. */
const sky_mesh *sky_surfaces_dress(sky_surfaces *surfaces, sky_scene *scene, const sky_mesh *mesh,
                                   const char **problem);
void sky_surfaces_free(sky_surfaces *surfaces);
