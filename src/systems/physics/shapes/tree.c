#include "systems/physics/shapes/tree.h"

#define LEEWAY 0.05 /* a leaf is this much larger than its item, so that small moves cost nothing */

static double area_of(sky_span span)
{
    const dvec size = sub(span.max, span.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/* There must be room for it. */
static uint32_t take_node(sky_span_tree *tree)
{
    const uint32_t node = tree->spare;
    if (!node)
        return (uint32_t)tree->nodes.count++;
    tree->spare = tree->nodes.items[node].parent;
    return node;
}

static void give_back(sky_span_tree *tree, uint32_t node)
{
    tree->nodes.items[node].parent = tree->spare;
    tree->spare = node;
}

static void join(sky_tree_node *nodes, uint32_t parent, uint32_t a, uint32_t b)
{
    nodes[parent] = (sky_tree_node){span_joined(nodes[a].span, nodes[b].span),
                                    nodes[parent].parent,
                                    {a, b},
                                    1 + SKY_MAX(nodes[a].height, nodes[b].height)};
    nodes[a].parent = nodes[b].parent = parent;
}

static void take_place_of(sky_span_tree *tree, uint32_t former, uint32_t node)
{
    sky_tree_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[node].parent = nodes[former].parent;
    if (parent)
        nodes[parent].children[nodes[parent].children[1] == former] = node;
    else
        tree->root = node;
}

static int taller_side(const sky_tree_node *nodes, uint32_t parent)
{
    return nodes[nodes[parent].children[1]].height > nodes[nodes[parent].children[0]].height;
}

/* Mends the boxes from a branch upward. A child that is too tall gives its taller half for its sibling. */
static void refit(sky_span_tree *tree, uint32_t branch)
{
    sky_tree_node *nodes = tree->nodes.items;
    for (; branch; branch = nodes[branch].parent) {
        const int side = taller_side(nodes, branch);
        const uint32_t tall = nodes[branch].children[side];
        uint32_t other = nodes[branch].children[!side];
        if (nodes[tall].height > nodes[other].height + 1) {
            const int inner = taller_side(nodes, tall);
            const uint32_t raised = nodes[tall].children[inner];
            join(nodes, tall, nodes[tall].children[!inner], other);
            other = raised;
        }
        join(nodes, branch, tall, other);
    }
}

static double cost_below(const sky_tree_node *node, sky_span span)
{
    return area_of(span_joined(node->span, span)) - (node->height > 0 ? area_of(node->span) : 0);
}

static void insert(sky_span_tree *tree, uint32_t leaf)
{
    sky_tree_node *nodes = tree->nodes.items;
    const sky_span span = nodes[leaf].span;
    uint32_t sibling = tree->root;
    if (!sibling) {
        nodes[tree->root = leaf].parent = 0;
        return;
    }
    while (nodes[sibling].height > 0) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[cost_below(&nodes[children[1]], span) < cost_below(&nodes[children[0]], span)];
    }
    const uint32_t branch = take_node(tree);
    take_place_of(tree, sibling, branch);
    join(nodes, branch, sibling, leaf);
    refit(tree, nodes[branch].parent);
}

static void extract(sky_span_tree *tree, uint32_t leaf)
{
    sky_tree_node *nodes = tree->nodes.items;
    const uint32_t branch = nodes[leaf].parent;
    if (!branch) {
        tree->root = 0;
        return;
    }
    const uint32_t sibling = nodes[branch].children[nodes[branch].children[0] == leaf];
    take_place_of(tree, branch, sibling);
    give_back(tree, branch);
    refit(tree, nodes[sibling].parent);
}

uint32_t sky_span_tree_add(sky_span_tree *tree, sky_span span, void *item)
{
    if (!sky_array_reserve(&tree->nodes, tree->nodes.count + 3))
        return 0;
    tree->nodes.count = SKY_MAX(tree->nodes.count, 1);
    const uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (sky_tree_node){span_grown(span, LEEWAY), .item = item};
    insert(tree, leaf);
    return leaf;
}

static bool holds(sky_span outer, sky_span inner)
{
    for (int i = 0; i < 3; i++)
        if (inner.min.at[i] < outer.min.at[i] || inner.max.at[i] > outer.max.at[i])
            return false;
    return true;
}

void sky_span_tree_move(sky_span_tree *tree, uint32_t leaf, sky_span span)
{
    sky_span *known = &tree->nodes.items[leaf].span;
    if (holds(*known, span) && holds(span_grown(span, 4 * LEEWAY), *known))
        return;
    extract(tree, leaf);
    *known = span_grown(span, LEEWAY);
    insert(tree, leaf);
}

void sky_span_tree_remove(sky_span_tree *tree, uint32_t leaf)
{
    extract(tree, leaf);
    give_back(tree, leaf);
}

void sky_span_tree_free(sky_span_tree *tree)
{
    sky_array_free(&tree->nodes);
    *tree = (sky_span_tree){0};
}

typedef struct search {
    const sky_tree_node *nodes;
    const sky_beam *beam;
    bool (*visit)(void *context, void *item);
    void *context;
} search;

static bool descend(const search *s, const sky_tree_node *node)
{
    if (!beam_meets(s->beam, &node->span))
        return true;
    return node->height == 0
               ? s->visit(s->context, node->item)
               : descend(s, &s->nodes[node->children[0]]) && descend(s, &s->nodes[node->children[1]]);
}

bool sky_span_tree_search(const sky_span_tree *tree, const sky_beam *beam,
                          bool (*visit)(void *context, void *item), void *context)
{
    return !tree->root ||
           descend(&(search){tree->nodes.items, beam, visit, context}, &tree->nodes.items[tree->root]);
}
