/* Points in space that come, go and move, and the search for those near a place. Zero is the empty tree.
 *
 * It is a crit-bit tree over the interleaved bits of the coordinates: an octree without its empty levels. So
 * it has no cell size to choose, never needs balancing, and a change touches one path. Searches go by each
 * node's exact box, so the rounding of coordinates to bits can cost time but never changes an answer. */
#pragma once
#include "base/geometry.h"

typedef struct sky_point_node {
    sky_vec3 low, high;                 /* the box around the points below */
    uint64_t rank;                      /* the least of theirs */
    struct sky_point_node *children[2]; /* NULL in a leaf */
    struct sky_point_node *parent;
    int bit;          /* the highest in which their keys differ; -1 in a leaf */
    uint64_t cell[3]; /* of one of them, so it has the bits that they all share */
} sky_point_node;

typedef struct sky_point_tree {
    sky_point_node *root;
} sky_point_tree;

/* The caller owns the memory: a leaf for each point, and as many nodes again in a list of `spare` ones, which
 * are linked through `parent`. */

/* Adds a leaf that is zero or was removed, or moves one of the tree's. No two may have the same rank, and the
 * point has no NaN. */
void sky_point_tree_put(sky_point_tree *tree, sky_point_node *leaf, sky_vec3 point, uint64_t rank,
                        sky_point_node **spare);

/* Does nothing when the leaf is not in the tree. */
void sky_point_tree_remove(sky_point_tree *tree, sky_point_node *leaf, sky_point_node **spare);

typedef struct sky_point_search {
    sky_vec3 center; /* finite */
    float reach;
    uint64_t rank; /* a point at exactly `reach` is found when its rank is below this */

    /* Hears of each point that is found, and may lower those two for the rest of the search. */
    void (*found)(struct sky_point_search *search, const sky_point_node *leaf, float distance);
} sky_point_search;

static inline bool sky_point_search_admits(const sky_point_search *search, float distance, uint64_t rank)
{
    return distance < search->reach || (distance == search->reach && rank < search->rank);
}

/* Distances are those of sky_vec3_distance, to the last bit. */
void sky_point_tree_search(const sky_point_tree *tree, sky_point_search *search);
