/* The built-in shapes. Each is centered on the origin, and the round ones turn about Y. */
#pragma once
#include "assets/mesh.h"

typedef enum sky_primitive {
    SKY_PRIMITIVE_CUBE,
    SKY_PRIMITIVE_SPHERE,
    SKY_PRIMITIVE_PLANE,
    SKY_PRIMITIVE_CYLINDER,
    SKY_PRIMITIVE_CONE,
    SKY_PRIMITIVE_QUAD,
    SKY_PRIMITIVE_CAPSULE,
    SKY_PRIMITIVE_TORUS,
    SKY_PRIMITIVE_COUNT,
} sky_primitive;

/* Level 0 is the full shape. Each further one has about half as many segments in each direction. */
enum { SKY_DETAIL_LEVELS = 4 };

/* Half of the shape's size along each axis. */
sky_vec3 sky_primitive_extent(sky_primitive primitive);

/* True when the detail levels differ. */
bool sky_primitive_is_round(sky_primitive primitive);

/* Appends the shape to `mesh`. False without memory. */
SKY_MUST_CHECK bool sky_primitive_build(sky_mesh_data *mesh, sky_primitive primitive, int detail);
