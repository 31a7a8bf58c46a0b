/* The directions in which a mesh swells for its outline. */
#pragma once
#include "assets/mesh.h"

/* For each vertex, the step that moves all faces which meet at its position outward by about 1. It is the
 * normal on a smooth mesh, and keeps the faces of a sharp edge together. False without memory. */
SKY_MUST_CHECK bool sky_find_miters(const sky_mesh_data *mesh, sky_vec3 *miters);
