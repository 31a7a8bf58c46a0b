/* Convex shapes in the world, and what two of them have to do with each other. */
#pragma once
#include "systems/physics/shapes/hull.h"

typedef enum sky_convex_kind { SKY_BOX, SKY_CYLINDER, SKY_HULL, SKY_TRIANGLE } sky_convex_kind;

/* A core, and all within `radius` of it. A sphere's core is a box that is a point, and a capsule's a line. */
typedef struct sky_convex {
    sky_convex_kind kind;
    sky_rigid_frame frame; /* a triangle's axes are its corners, from the origin */
    dvec size; /* half of a box's sides; a cylinder's radius and half height in x and y; a hull's scale */
    double radius;
    const sky_hull *hull;
} sky_convex;

/* The point of the core that is farthest in a direction. */
dvec sky_convex_farthest(const sky_convex *shape, dvec direction);
sky_span sky_convex_span(const sky_convex *shape);

/* Adds its bulk, as seen from `origin`. Not for a triangle. */
void sky_convex_add_bulk(const sky_convex *shape, dvec origin, sky_bulk *sum);

/* About so much thinner all round, but no less than half as thick. Not for a triangle. */
sky_convex sky_convex_shrunk(const sky_convex *shape, double by);

/* A polygon, or for a round shape a line or a point. */
typedef struct sky_face {
    dvec normal;
    int count;
    dvec corners[2 * SKY_MOST_FACE_CORNERS];
} sky_face;

/* The part of its surface that faces most nearly along a direction of length 1. */
void sky_convex_face(const sky_convex *shape, dvec direction, sky_face *face);

/* Two shapes: gap.c */

typedef struct sky_gap {
    double width; /* negative when they overlap: the least move that parts them */
    dvec normal;  /* from b toward a */
    dvec point;   /* on b */
} sky_gap;

/* False when the gap is wider than `most`. */
bool sky_convex_gap(const sky_convex *a, const sky_convex *b, double most, sky_gap *gap);

typedef struct sky_impact {
    double time;
    sky_gap gap; /* at that time */
} sky_impact;

/* When `a`, going at `motion`, meets `b`, if that is no later than `latest`. Shapes that touch or overlap at
 * the start meet at 0 if it moves further in, or if `inside_counts` and they overlap; else never. */
bool sky_convex_cast(const sky_convex *a, dvec motion, const sky_convex *b, double latest, bool inside_counts,
                     sky_impact *impact);

/* Where they touch: patch.c */

enum { SKY_PATCH_POINTS = 4 };

typedef struct sky_spot {
    dvec at;
    double gap;
} sky_spot;

typedef struct sky_patch {
    dvec normal; /* from b toward a */
    int count;
    sky_spot spots[SKY_PATCH_POINTS]; /* the first is the deepest */
} sky_patch;

/* Enough points for one to rest on the other. False when the gap is wider than `most`. */
bool sky_convex_patch(const sky_convex *a, const sky_convex *b, double most, sky_patch *patch);

/* Keeps the deepest of at least one spot, and those that span the most with it. */
void sky_patch_choose(sky_patch *patch, const sky_spot *spots, int count);
