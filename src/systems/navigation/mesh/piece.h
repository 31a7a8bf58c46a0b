/* A prop's triangles in the world, kept for as long as it stays as it is. */
#pragma once
#include "systems/navigation/mesh/props.h"
#include "systems/navigation/mesh/recast.h"

/* In meters from the origin, along each axis. Floats grow too coarse to walk on beyond it. */
#define SKY_NAV_WORLD_EDGE 32768.0f

typedef struct sky_nav_piece {
    sky_ledger_entry entry;
    uint64_t signature; /* of what it was made from, in this process; 0 while it is not made */
    uint64_t digest;    /* of what it is, in any process */
    sky_nav_matter matter;
    sky_bounds bounds;
    double cells; /* about how many its triangles cover, each counted apart */
    sky_nav_triangle *triangles;
    size_t count; /* 0 for one that takes no part */

    /* A binary tree over runs of triangles in their own order, with its root at 1. NULL for a few. */
    sky_bounds *tree;
    size_t leaves;
} sky_nav_piece;

/* Makes it again if the prop or the recipe has changed. False, leaving it empty, without memory. */
SKY_MUST_CHECK bool sky_nav_piece_refresh(sky_nav_piece *piece, const sky_scene *scene,
                                          const sky_nav_prop *prop, const sky_nav_recipe *recipe);
void sky_nav_piece_release(void *piece);

/* In their order, the triangles whose bounds overlap the area as seen from above. */
typedef void sky_triangle_visitor(void *context, const sky_nav_triangle *triangle);
void sky_nav_piece_visit(const sky_nav_piece *piece, const sky_bounds *area, sky_triangle_visitor *visit,
                         void *context);
