/* A picture of a navmesh from above, with north (-Z) at the top. */
#pragma once
#include "assets/image.h"
#include "systems/navigation/mesh/map.h"

typedef struct sky_nav_chart {
    sky_image image; /* to be freed */
    sky_bounds bounds;
    float pixels_per_meter;
} sky_nav_chart;

/* The polygons, in lighter blue the higher they lie. The longer side gets `size` pixels. */
bool sky_nav_chart_draw(sky_nav_chart *chart, const sky_nav_map *map, sky_bounds bounds, int size,
                        sky_error *err);

/* These draw over it, and take any numbers. */
void sky_nav_chart_line(sky_nav_chart *chart, sky_vec3 from, sky_vec3 to, sky_pixel color);
void sky_nav_chart_ring(sky_nav_chart *chart, sky_vec3 center, float radius, sky_pixel color);
