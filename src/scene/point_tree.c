/* A leaf's key is the bits of its cell, interleaved, and then those of its rank, which tell apart the points
 * that share a cell. The length of a key is what bounds the recursion here. */
#include "scene/point_tree.h"

enum { RANK_BITS = 64, NO_BIT = -1 };

/* Keys */

/* The origin is a third of the way along, so that the ground is not the boundary of the largest cells. */
static uint64_t cell_of(float coordinate)
{
    const float farthest = 0x1p37f, cells_a_meter = 0x1p24f;
    float clamped = SKY_MAX(-farthest, SKY_MIN(coordinate, farthest));
    return (uint64_t)(int64_t)(clamped * cells_a_meter) + UINT64_MAX / 3;
}

static int highest_bit(uint64_t bits)
{
    return bits ? 63 - __builtin_clzll(bits) : NO_BIT;
}

static int highest_difference(const sky_point_node *a, const sky_point_node *b)
{
    uint64_t x = a->cell[0] ^ b->cell[0], y = a->cell[1] ^ b->cell[1], z = a->cell[2] ^ b->cell[2];
    if (!(x | y | z))
        return highest_bit(a->rank ^ b->rank);
    int level = highest_bit(x | y | z);
    return RANK_BITS + 3 * level + (z >> level ? 2 : (int)(y >> level));
}

static unsigned side_of(const sky_point_node *leaf, int bit)
{
    if (bit < RANK_BITS)
        return leaf->rank >> bit & 1;
    unsigned cell_bit = (unsigned)(bit - RANK_BITS);
    return leaf->cell[cell_bit % 3] >> cell_bit / 3 & 1;
}

static bool belongs_under(const sky_point_node *leaf, const sky_point_node *node)
{
    return highest_difference(leaf, node) <= node->bit;
}

/* Changes */

/* Fits a branch to its children, and tells whether that changed it. */
static bool fit(sky_point_node *branch)
{
    const sky_point_node *a = branch->children[0], *b = branch->children[1];
    sky_vec3 low = {SKY_MIN(a->low.x, b->low.x), SKY_MIN(a->low.y, b->low.y), SKY_MIN(a->low.z, b->low.z)};
    sky_vec3 high = {SKY_MAX(a->high.x, b->high.x), SKY_MAX(a->high.y, b->high.y),
                     SKY_MAX(a->high.z, b->high.z)};
    uint64_t rank = SKY_MIN(a->rank, b->rank);
    if (rank == branch->rank && sky_vec3_equal(low, branch->low) && sky_vec3_equal(high, branch->high))
        return false;
    branch->low = low;
    branch->high = high;
    branch->rank = rank;
    return true;
}

static void fit_upward(sky_point_node *branch)
{
    while (branch && fit(branch))
        branch = branch->parent;
}

static void replace(sky_point_tree *tree, const sky_point_node *old, sky_point_node *node)
{
    sky_point_node *parent = old->parent;
    *(parent ? &parent->children[parent->children[1] == old] : &tree->root) = node;
    node->parent = parent;
    fit_upward(parent);
}

/* Gives the node that took the place of its branch, or NULL. */
static sky_point_node *take_out(sky_point_tree *tree, sky_point_node *leaf, sky_point_node **spare)
{
    sky_point_node *branch = leaf->parent;
    if (tree->root == leaf)
        tree->root = NULL;
    if (!branch)
        return NULL;
    sky_point_node *sibling = branch->children[branch->children[0] == leaf];
    replace(tree, branch, sibling);
    leaf->parent = NULL;
    branch->parent = *spare;
    *spare = branch;
    return sibling;
}

void sky_point_tree_remove(sky_point_tree *tree, sky_point_node *leaf, sky_point_node **spare)
{
    take_out(tree, leaf, spare);
}

/* The node that the leaf becomes the sibling of. Most moves are short, so the way there starts `from` where
 * the leaf was. */
static sky_point_node *find_sibling(const sky_point_node *leaf, sky_point_node *from)
{
    sky_point_node *node = from;
    while (node->parent && !belongs_under(leaf, node))
        node = node->parent;
    while (belongs_under(leaf, node))
        node = node->children[side_of(leaf, node->bit)];
    return node;
}

void sky_point_tree_put(sky_point_tree *tree, sky_point_node *leaf, sky_vec3 point, uint64_t rank,
                        sky_point_node **spare)
{
    sky_point_node *neighbor = take_out(tree, leaf, spare);
    *leaf = (sky_point_node){point, point, rank, .bit = NO_BIT,
                             .cell = {cell_of(point.x), cell_of(point.y), cell_of(point.z)}};
    if (!tree->root) {
        tree->root = leaf;
        return;
    }
    sky_point_node *sibling = find_sibling(leaf, neighbor ? neighbor : tree->root), *branch = *spare;
    *spare = branch->parent;
    *branch = *leaf;
    branch->bit = highest_difference(leaf, sibling);
    unsigned side = side_of(leaf, branch->bit);
    branch->children[side] = leaf;
    branch->children[!side] = sibling;
    fit(branch);
    replace(tree, sibling, branch);
    leaf->parent = sibling->parent = branch;
}

/* Searching */

static inline float clamp(float value, float low, float high)
{
    float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/* Each operation of a distance rounds monotonically, so no point in the box can come out nearer than this. */
static inline float distance_to(const sky_point_node *node, sky_vec3 from)
{
    sky_vec3 closest = {clamp(from.x, node->low.x, node->high.x), clamp(from.y, node->low.y, node->high.y),
                        clamp(from.z, node->low.z, node->high.z)};
    return sky_vec3_distance(from, closest);
}

static void search_below(const sky_point_node *node, float distance, sky_point_search *search)
{
    while (sky_point_search_admits(search, distance, node->rank)) {
        const sky_point_node *a = node->children[0], *b = node->children[1];
        if (!a) {
            search->found(search, node, distance);
            return;
        }
        float to_a = distance_to(a, search->center), to_b = distance_to(b, search->center);
        bool a_is_first = to_a < to_b || (to_a == to_b && a->rank < b->rank);
        search_below(a_is_first ? a : b, a_is_first ? to_a : to_b, search);
        node = a_is_first ? b : a;
        distance = a_is_first ? to_b : to_a;
    }
}

void sky_point_tree_search(const sky_point_tree *tree, sky_point_search *search)
{
    assert(sky_vec3_is_finite(search->center));
    if (tree->root)
        search_below(tree->root, distance_to(tree->root, search->center), search);
}
