/* Triangle meshes in main memory. */
#pragma once
#include "base/array.h"
#include "base/geometry.h"

typedef struct sky_vertex {
    sky_vec3 position;
    sky_vec3 normal; /* of length 1 */
    float u, v;      /* v = 0 is an image's top row */
} sky_vertex;

/* Three indices make a triangle, counter-clockwise from the front. Zero is the empty mesh. */
typedef struct sky_mesh_data {
    SKY_ARRAY(sky_vertex) vertices;
    SKY_ARRAY(uint32_t) indices;
} sky_mesh_data;

static inline void sky_mesh_data_free(sky_mesh_data *mesh)
{
    sky_array_free(&mesh->vertices);
    sky_array_free(&mesh->indices);
}
