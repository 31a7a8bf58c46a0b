#include "render/triangle_trees.h"

#include "base/index.h"

enum { MOST_IDLE_ROUNDS = 16 };

typedef struct kept_tree {
    struct kept_tree *next;
    uint64_t serial, last_round;
    sky_box_tree tree;
} kept_tree;

struct sky_triangle_trees {
    sky_index by_serial;
    kept_tree *first;
    uint64_t round; /* rises when the last user closes them */
    int users;
};

static void destroy(kept_tree *kept)
{
    sky_box_tree_free(&kept->tree);
    free(kept);
}

static void drop_unused_since(sky_triangle_trees *trees, uint64_t round)
{
    for (kept_tree **link = &trees->first; *link;) {
        kept_tree *kept = *link;
        if (kept->last_round >= round) {
            link = &kept->next;
            continue;
        }
        *link = kept->next;
        sky_index_remove(&trees->by_serial, kept->serial);
        destroy(kept);
    }
}

static void free_trees(void *made)
{
    sky_triangle_trees *trees = made;
    drop_unused_since(trees, UINT64_MAX);
    sky_index_free(&trees->by_serial);
}

sky_triangle_trees *sky_triangle_trees_open(const sky_project *project)
{
    static const sky_loader locker = {sizeof(sky_triangle_trees), .free = free_trees};
    sky_triangle_trees *trees = sky_shelf_locker(project, &locker);
    if (trees)
        trees->users++;
    return trees;
}

void sky_triangle_trees_close(sky_triangle_trees *trees)
{
    if (trees && --trees->users == 0 && ++trees->round > MOST_IDLE_ROUNDS)
        drop_unused_since(trees, trees->round - MOST_IDLE_ROUNDS);
}

static bool plant(sky_box_tree *tree, const sky_mesh_data *mesh)
{
    const size_t count = mesh->indices.count / 3;
    bool ok = sky_array_reserve(&tree->items, count);
    for (size_t i = 0; ok && i < count; i++) {
        sky_bounds bounds = SKY_BOUNDS_EMPTY;
        for (size_t corner = 0; corner < 3; corner++)
            sky_bounds_add(&bounds, sky_triangle_corner(mesh, i, corner));
        ok = sky_box_tree_add(tree, bounds);
    }
    return ok && sky_box_tree_finish(tree);
}

static kept_tree *add(sky_triangle_trees *trees, const sky_model_part *part)
{
    kept_tree *kept = malloc(sizeof *kept);
    if (!kept)
        return NULL;
    *kept = (kept_tree){trees->first, part->serial};
    if (plant(&kept->tree, &part->levels[0]) && sky_index_put(&trees->by_serial, part->serial, kept))
        return trees->first = kept;
    destroy(kept);
    return NULL;
}

sky_box_tree *sky_triangle_tree(sky_triangle_trees *trees, const sky_model_part *part)
{
    kept_tree *kept = sky_index_get(&trees->by_serial, part->serial);
    kept = kept ? kept : add(trees, part);
    if (!kept)
        return NULL;
    kept->last_round = trees->round;
    return &kept->tree;
}
