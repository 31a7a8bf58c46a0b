/* A convex solid of triangles that grows from inside toward some convex set. That builds hulls, and finds how
 * deep two shapes overlap. */
#pragma once
#include "systems/physics/shapes/space.h"

enum { SKY_MOST_CORNERS = 128, SKY_MOST_FACETS = 2 * SKY_MOST_CORNERS };

typedef struct sky_corner {
    dvec at;
    dvec source; /* whatever the set wants to remember of it */
} sky_corner;

/* The set, as its farthest point in any direction. */
typedef struct sky_convex_set {
    sky_corner (*farthest)(const void *context, dvec direction);
    const void *context;
} sky_convex_set;

typedef struct sky_facet {
    dvec normal;
    double offset;
    double beyond;      /* how far the set reaches past it; negative until that is known */
    uint8_t corners[3]; /* counter-clockwise from outside */
} sky_facet;

typedef struct sky_polytope {
    int corner_count, facet_count;
    sky_corner corners[SKY_MOST_CORNERS];
    sky_facet facets[SKY_MOST_FACETS];
} sky_polytope;

/* Makes a tetrahedron of the one to four corners that it has, and others of the set. False when the set has
 * no volume: `flat` is then a direction in which it has no width. */
bool sky_polytope_begin(sky_polytope *polytope, const sky_convex_set *set, dvec *flat);

/* Takes in a point outside. False, with nothing changed, when it is full or rounding is in the way. */
bool sky_polytope_grow(sky_polytope *polytope, sky_corner corner);

/* Makes one that is within `tolerance` of the set. It always takes in the point that is farthest outside, so
 * one that runs out of corners is still close. False, with no facets, when the set has no volume. */
bool sky_polytope_wrap(sky_polytope *polytope, const sky_convex_set *set, double tolerance);
