/* The trees are treaps: ordered by scene order, and balanced by a priority that is a hash of it. */
#include "scene/groups.h"

typedef struct sky_group_node {
    struct sky_group_node *left, *right;
    sky_entity *entity;
    uint32_t size; /* of the subtree */
    uint32_t priority;
} tree_node;

typedef struct member_list {
    size_t capacity;
    bool stale;
    sky_entity *items[];
} member_list;

static uint32_t priority_of(uint64_t order)
{
    uint64_t bits = order * 0x9e3779b97f4a7c15ULL;
    return (uint32_t)((bits ^ bits >> 32) * 0xd6e8feb86659fd93ULL >> 32);
}

static size_t size_of(const tree_node *tree)
{
    return tree ? tree->size : 0;
}

static tree_node *recount(tree_node *tree)
{
    tree->size = (uint32_t)(size_of(tree->left) + 1 + size_of(tree->right));
    return tree;
}

static void split(tree_node *tree, uint64_t order, tree_node **before, tree_node **after)
{
    if (!tree) {
        *before = *after = NULL;
    } else if (tree->entity->order < order) {
        split(tree->right, order, &tree->right, after);
        *before = recount(tree);
    } else {
        split(tree->left, order, before, &tree->left);
        *after = recount(tree);
    }
}

static tree_node *merge(tree_node *before, tree_node *after)
{
    if (!before || !after)
        return before ? before : after;
    if (before->priority > after->priority) {
        before->right = merge(before->right, after);
        return recount(before);
    }
    after->left = merge(before, after->left);
    return recount(after);
}

static tree_node **branch_toward(tree_node *tree, const sky_entity *entity)
{
    return entity->order < tree->entity->order ? &tree->left : &tree->right;
}

static void keep_spare(sky_groups *groups, tree_node *node)
{
    node->left = groups->spare;
    groups->spare = node;
    groups->spare_count++;
}

static tree_node *take_spare(sky_groups *groups)
{
    tree_node *node = groups->spare;
    assert(node);
    groups->spare = node->left;
    groups->spare_count--;
    return node;
}

static void publish(sky_groups *groups, sky_group_key key, tree_node *root)
{
    if (root)
        sky_index_put(&groups->trees, key, root);
    else
        sky_index_remove(&groups->trees, key);

    member_list *list = sky_index_get(&groups->lists, key);
    if (list)
        list->stale = true;
}

bool sky_groups_reserve(sky_groups *groups, size_t joins)
{
    while (groups->spare_count < joins) {
        tree_node *node = sky_arena_new(&groups->nodes, tree_node);
        if (!node)
            return false;
        keep_spare(groups, node);
    }
    return sky_index_reserve(&groups->trees, groups->trees.count + joins);
}

void sky_group_join(sky_groups *groups, sky_group_key key, sky_entity *entity)
{
    tree_node *node = take_spare(groups);
    *node = (tree_node){.entity = entity, .priority = priority_of(entity->order)};

    tree_node *root = sky_index_get(&groups->trees, key), **place = &root;
    for (; *place && (*place)->priority > node->priority; place = branch_toward(*place, entity))
        (*place)->size++;
    split(*place, entity->order, &node->left, &node->right);
    *place = recount(node);
    publish(groups, key, root);
}

void sky_group_leave(sky_groups *groups, sky_group_key key, const sky_entity *entity)
{
    tree_node *root = sky_index_get(&groups->trees, key), **place = &root;
    for (; (*place)->entity != entity; place = branch_toward(*place, entity))
        (*place)->size--;

    tree_node *node = *place;
    *place = merge(node->left, node->right);
    keep_spare(groups, node);
    publish(groups, key, root);
}

size_t sky_group_count(const sky_groups *groups, sky_group_key key)
{
    return size_of(sky_index_get(&groups->trees, key));
}

sky_entity *sky_group_at(const sky_groups *groups, sky_group_key key, size_t index)
{
    const tree_node *tree = sky_index_get(&groups->trees, key);
    while (tree) {
        size_t earlier = size_of(tree->left);
        if (index == earlier)
            return tree->entity;
        if (index < earlier) {
            tree = tree->left;
        } else {
            index -= earlier + 1;
            tree = tree->right;
        }
    }
    return NULL;
}

size_t sky_group_rank(const sky_groups *groups, sky_group_key key, const sky_entity *entity)
{
    size_t rank = 0;
    const tree_node *tree = sky_index_get(&groups->trees, key);
    while (tree) {
        if (tree->entity->order < entity->order) {
            rank += size_of(tree->left) + 1;
            tree = tree->right;
        } else {
            tree = tree->left;
        }
    }
    return rank;
}

sky_entity *sky_group_before(const sky_groups *groups, sky_group_key key, const sky_entity *entity)
{
    sky_entity *nearest = NULL;
    const tree_node *tree = sky_index_get(&groups->trees, key);
    while (tree) {
        if (tree->entity->order < entity->order) {
            nearest = tree->entity;
            tree = tree->right;
        } else {
            tree = tree->left;
        }
    }
    return nearest;
}

static size_t list_bytes(size_t capacity)
{
    return sizeof(member_list) + capacity * sizeof(sky_entity *);
}

static void release_list(sky_heap *heap, member_list *list)
{
    if (list)
        sky_heap_release(heap, list, list_bytes(list->capacity));
}

bool sky_group_reserve_list(sky_groups *groups, sky_heap *heap, sky_group_key key)
{
    size_t wanted = sky_group_count(groups, key) + 1;
    member_list *old = sky_index_get(&groups->lists, key);
    if (old && old->capacity >= wanted)
        return true;

    member_list *list = sky_heap_alloc(heap, list_bytes(2 * wanted));
    if (!list)
        return false;
    list->capacity = 2 * wanted;
    list->stale = true;

    bool listed = sky_index_put(&groups->lists, key, list);
    release_list(heap, listed ? old : list);
    return listed;
}

void sky_group_trim(sky_groups *groups, sky_heap *heap, sky_group_key key)
{
    member_list *list = sky_index_get(&groups->lists, key);
    if (list && sky_group_count(groups, key) == 0) {
        sky_index_remove(&groups->lists, key);
        release_list(heap, list);
    }
}

static sky_entity **flatten(const tree_node *tree, sky_entity **out)
{
    for (; tree; tree = tree->right) {
        out = flatten(tree->left, out);
        *out++ = tree->entity;
    }
    return out;
}

sky_entity_list sky_group_list(sky_groups *groups, sky_group_key key)
{
    const tree_node *root = sky_index_get(&groups->trees, key);
    if (!root)
        return (sky_entity_list){0};

    member_list *list = sky_index_get(&groups->lists, key);
    assert(list && list->capacity >= root->size);
    if (list->stale)
        flatten(root, list->items);
    list->stale = false;
    return (sky_entity_list){list->items, root->size};
}

void sky_groups_free(sky_groups *groups, sky_heap *heap)
{
    for (size_t i = 0; i < groups->lists.capacity; i++)
        if (groups->lists.entries[i].key)
            release_list(heap, groups->lists.entries[i].value);
    sky_index_free(&groups->lists);
    sky_index_free(&groups->trees);
    sky_arena_free(&groups->nodes);
}
