/* Places and paths on a map whose survey has succeeded. Any numbers may be given. */
#pragma once
#include "systems/navigation/mesh/map.h"

/* The spot that a point stands for: within about 2 m sideways and 4 m up or down, or else nowhere. */
sky_nav_spot sky_nav_locate(const sky_nav_map *map, sky_vec3 point);

/* The point on the props' own triangles that one on the mesh stands for, whose height is only a cell's. */
sky_vec3 sky_nav_ground(const sky_nav_map *map, sky_vec3 point);

/* Whether a straight walk leads to a point of the mesh, and not just over or under it. */
bool sky_nav_sees(const sky_nav_map *map, sky_nav_spot from, sky_vec3 point);

/* The corners are on the ground, and last until the next path. */
sky_nav_route sky_nav_path(const sky_nav_map *map, sky_nav_spot from, sky_vec3 goal);

float sky_nav_route_length(sky_nav_route route, size_t first_corner);

/* As seen from above. */
static inline sky_vec3 sky_level(sky_vec3 v)
{
    return (sky_vec3){v.x, 0, v.z};
}

static inline float sky_level_distance(sky_vec3 a, sky_vec3 b)
{
    return sky_vec3_length(sky_level(sky_vec3_sub(a, b)));
}
