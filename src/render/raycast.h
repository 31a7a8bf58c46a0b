/* Rays against the triangles of a scene's meshes, in main memory. Both sides of a triangle stop a ray. */
#pragma once
#include "render/shape.h"

typedef struct sky_ray {
    sky_vec3 origin;
    sky_vec3 direction; /* of length 1 */
} sky_ray;

typedef struct sky_hit {
    sky_entity *entity;
    sky_vec3 point;
    sky_vec3 normal; /* of the triangle, on the side that the ray came from */
    float distance;
} sky_hit;

/* Moves `top` straight up or down until the bounds of its subtree rest `offset` above the mesh below it.
 * With nothing below, `rested` is false and nothing moves. False on failure. */
bool sky_rest_on_surface(sky_scene *scene, sky_entity *top, float offset, bool *rested, sky_error *err);
