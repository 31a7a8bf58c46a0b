/* Finds the boxes that a ray passes through, without trying them all.
 *
 * A node is split when a ray first enters it. So one ray costs about as much as a plain search, and many rays
 * build just the part of the tree that they need. */
#pragma once
#include "base/array.h"
#include "render/bounds.h"

typedef struct sky_ray {
    sky_vec3 origin;
    sky_vec3 direction; /* of length 1 */
} sky_ray;

typedef struct sky_box_item {
    sky_bounds bounds;
    uint32_t number; /* in the order of adding, from 0 */
} sky_box_item;

typedef struct sky_box_node {
    sky_bounds bounds;
    uint32_t first, count; /* of the tree's items */
    uint32_t children;     /* the first of two neighbors; 0 until it is split */
} sky_box_node;

/* Zero is the empty tree. */
typedef struct sky_box_tree {
    SKY_ARRAY(sky_box_item) items;
    SKY_ARRAY(sky_box_node) nodes;
} sky_box_tree;

/* Add finite boxes, then finish once. Both are false without memory. */
SKY_MUST_CHECK bool sky_box_tree_add(sky_box_tree *tree, sky_bounds bounds);
SKY_MUST_CHECK bool sky_box_tree_finish(sky_box_tree *tree);
void sky_box_tree_free(sky_box_tree *tree);

typedef struct sky_box_search {
    sky_ray ray;
    const sky_affine *placement; /* takes the boxes into the ray's space; it may be flat */
    const double *reach;         /* farther boxes are skipped; a visit may shorten it */
    void (*visit)(void *context, uint32_t number);
    void *context;
} sky_box_search;

/* Visits every box on the ray, roughly from near to far, and perhaps some close to it. */
void sky_box_tree_search(sky_box_tree *tree, const sky_box_search *search);
