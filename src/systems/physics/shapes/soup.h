/* Triangles that need not enclose anything, sorted into a tree of boxes. Each has two sides. */
#pragma once
#include "base/array.h"
#include "base/bounds.h"
#include "systems/physics/shapes/convex.h"

typedef struct sky_soup_triangle {
    uint32_t corners[3];
    uint32_t place; /* along a curve that fills space, so that neighbors in the list are near each other */
} sky_soup_triangle;

/* Zero is the empty soup. */
typedef struct sky_soup {
    SKY_ARRAY(sky_vec3) points;
    SKY_ARRAY(sky_soup_triangle) triangles;
    sky_bounds *boxes; /* the root is at 1, and the two halves of each at twice its place */
    size_t leaf_count; /* a power of two */
} sky_soup;

/* Builds the tree, once there is at least one triangle and all are there. False without memory. */
SKY_MUST_CHECK bool sky_soup_finish(sky_soup *soup);
void sky_soup_free(sky_soup *soup);
sky_span sky_soup_span(const sky_soup *soup);

/* False ends the search. */
typedef bool sky_convex_visitor(void *context, const sky_convex *shape);

/* Visits the triangles near a beam, always in the same order. The soup is stretched in a frame, and the beam
 * and the triangles are in the space around that. False if a visit was. */
bool sky_soup_search(const sky_soup *soup, const sky_rigid_frame *frame, dvec scale, const sky_beam *beam,
                     sky_convex_visitor *visit, void *context);
