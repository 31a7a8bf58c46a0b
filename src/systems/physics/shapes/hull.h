/* The convex hull of some points. */
#pragma once
#include "systems/physics/shapes/bulk.h"
#include "systems/physics/shapes/polytope.h"

enum { SKY_MOST_FACE_CORNERS = 16 };

/* Facets that lie in one plane, joined. */
typedef struct sky_hull_face {
    dvec normal;
    uint8_t count, corners[SKY_MOST_FACE_CORNERS]; /* in order round it */
} sky_hull_face;

typedef struct sky_hull {
    sky_polytope polytope;
    int face_count;
    sky_hull_face faces[SKY_MOST_FACETS];
    sky_span span;
    sky_bulk bulk;
} sky_hull;

/* Of at least one point, all finite. It keeps the corners that matter most, and gives flat points a
 * thickness. */
void sky_hull_build(sky_hull *hull, const sky_vec3 *points, size_t count);
