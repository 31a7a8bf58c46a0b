#include "render/box_tree.h"

enum { LEAF_SIZE = 4 };

/* Boxes grow by this share of their coordinates, so that rounding cannot cost a hit. */
#define SLACK 1e-5f

bool sky_box_tree_add(sky_box_tree *tree, sky_bounds bounds)
{
    sky_box_item item = {bounds, (uint32_t)tree->items.count};
    return sky_array_push(&tree->items, item);
}

static void add_node(sky_box_tree *tree, uint32_t first, uint32_t count)
{
    sky_box_node node = {SKY_BOUNDS_EMPTY, first, count};
    for (uint32_t i = first; i < first + count; i++)
        sky_bounds_join(&node.bounds, &tree->items.items[i].bounds);
    assert(tree->nodes.count < tree->nodes.capacity);
    tree->nodes.items[tree->nodes.count++] = node;
}

bool sky_box_tree_finish(sky_box_tree *tree)
{
    if (tree->items.count == 0)
        return true;
    /* Room for the whole tree, so that a search cannot fail. */
    if (!sky_array_reserve(&tree->nodes, 2 * tree->items.count))
        return false;
    add_node(tree, 0, (uint32_t)tree->items.count);
    return true;
}

void sky_box_tree_free(sky_box_tree *tree)
{
    sky_array_free(&tree->items);
    sky_array_free(&tree->nodes);
}

static sky_vec3 longest_axis(sky_vec3 size)
{
    if (size.x >= size.y && size.x >= size.z)
        return (sky_vec3){1, 0, 0};
    return size.y >= size.z ? (sky_vec3){0, 1, 0} : (sky_vec3){0, 0, 1};
}

/* Moves the items on one side of their middle to the front. Returns how many: neither none nor all. */
static uint32_t partition(sky_box_item *items, uint32_t count)
{
    sky_bounds centers = SKY_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        sky_bounds_add(&centers, sky_bounds_center(&items[i].bounds));
    sky_vec3 axis = longest_axis(sky_bounds_size(&centers));
    float middle = sky_vec3_dot(sky_bounds_center(&centers), axis);

    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        sky_box_item item = items[i];
        if (sky_vec3_dot(sky_bounds_center(&item.bounds), axis) < middle) {
            items[i] = items[front];
            items[front++] = item;
        }
    }
    return front > 0 && front < count ? front : count / 2;
}

static void split(sky_box_tree *tree, sky_box_node *node)
{
    uint32_t front = partition(tree->items.items + node->first, node->count);
    node->children = (uint32_t)tree->nodes.count;
    add_node(tree, node->first, front);
    add_node(tree, node->first + front, node->count - front);
}

/* A stretch of a ray. */
typedef struct span {
    double from, to;
} span;

static void clip_to_slab(span *inside, double origin, double direction, float low, float high)
{
    double slack = SLACK * (fabsf(low) + fabsf(high));
    double to_low = low - slack - origin, to_high = high + slack - origin;
    if (direction != 0) {
        inside->from = fmax(inside->from, (direction > 0 ? to_low : to_high) / direction);
        inside->to = fmin(inside->to, (direction > 0 ? to_high : to_low) / direction);
    } else if (to_low > 0 || to_high < 0) {
        inside->to = -1;
    }
}

/* How far along the ray a box begins. INFINITY when the ray misses it. */
static double entry_distance(const sky_box_search *search, const sky_bounds *local)
{
    sky_bounds box = sky_bounds_place(local, search->placement);
    sky_vec3 origin = search->ray.origin, direction = search->ray.direction;
    span inside = {0, INFINITY};
    clip_to_slab(&inside, origin.x, direction.x, box.min.x, box.max.x);
    clip_to_slab(&inside, origin.y, direction.y, box.min.y, box.max.y);
    clip_to_slab(&inside, origin.z, direction.z, box.min.z, box.max.z);
    return inside.from <= inside.to ? inside.from : INFINITY;
}

static bool is_reached(const sky_box_search *search, double distance)
{
    return distance < INFINITY && distance <= *search->reach;
}

static void search_leaf(const sky_box_tree *tree, const sky_box_node *node, const sky_box_search *search)
{
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        const sky_box_item *item = &tree->items.items[i];
        if (is_reached(search, entry_distance(search, &item->bounds)))
            search->visit(search->context, item->number);
    }
}

static void search_node(sky_box_tree *tree, sky_box_node *node, const sky_box_search *search)
{
    if (node->count <= LEAF_SIZE) {
        search_leaf(tree, node, search);
        return;
    }
    if (!node->children)
        split(tree, node);

    sky_box_node *children = &tree->nodes.items[node->children];
    double entry[] = {entry_distance(search, &children[0].bounds),
                      entry_distance(search, &children[1].bounds)};
    int nearer = entry[1] < entry[0];
    if (is_reached(search, entry[nearer]))
        search_node(tree, &children[nearer], search);
    if (is_reached(search, entry[!nearer]))
        search_node(tree, &children[!nearer], search);
}

void sky_box_tree_search(sky_box_tree *tree, const sky_box_search *search)
{
    if (tree->nodes.count > 0)
        search_node(tree, tree->nodes.items, search);
}
