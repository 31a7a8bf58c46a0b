/* The trees that rays search a model's triangles by. The project keeps them from call to call, for as long as
 * they are asked for now and then. */
#pragma once
#include "media/model.h"
#include "render/box_tree.h"

typedef struct sky_triangle_trees sky_triangle_trees;

/* No tree is dropped until all who opened them have closed them. NULL without memory, which closing takes. */
sky_triangle_trees *sky_triangle_trees_open(const sky_project *project);
void sky_triangle_trees_close(sky_triangle_trees *trees);

/* Numbers the triangles of the part's first level. NULL without memory, but only the first time. */
sky_box_tree *sky_triangle_tree(sky_triangle_trees *trees, const sky_model_part *part);

static inline sky_vec3 sky_triangle_corner(const sky_mesh_data *mesh, size_t triangle, size_t corner)
{
    return mesh->vertices.items[mesh->indices.items[3 * triangle + corner]].position;
}
