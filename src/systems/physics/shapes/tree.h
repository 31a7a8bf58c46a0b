/* A balanced tree of boxes, for things that come, move and go. Zero is the empty tree.
 *
 * Its shape depends on its history, and with it the order of a search and the near misses in it. Whoever
 * needs the same answer after a rewind tests the true boxes and sorts. */
#pragma once
#include "base/array.h"
#include "systems/physics/shapes/space.h"

typedef struct sky_tree_node {
    sky_span span;
    uint32_t parent, children[2]; /* 0 for none */
    int32_t height;               /* 0 for a leaf */
    void *item;
} sky_tree_node;

typedef struct sky_span_tree {
    SKY_ARRAY(sky_tree_node) nodes;
    uint32_t root, spare; /* spare nodes are linked through `parent` */
} sky_span_tree;

/* Gives the item's leaf, or 0 without memory. */
uint32_t sky_span_tree_add(sky_span_tree *tree, sky_span span, void *item);
void sky_span_tree_move(sky_span_tree *tree, uint32_t leaf, sky_span span);
void sky_span_tree_remove(sky_span_tree *tree, uint32_t leaf);
void sky_span_tree_free(sky_span_tree *tree);

/* Visits all that a beam meets and some that it nearly does, until a visit is false. Then it is false too. */
bool sky_span_tree_search(const sky_span_tree *tree, const sky_beam *beam,
                          bool (*visit)(void *context, void *item), void *context);
