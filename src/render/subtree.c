#include "render/subtree.h"

#include "render/shape.h"

sky_bounds sky_subtree_bounds(const sky_scene *scene, sky_entity *top)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (sky_entity *entity = top; entity; entity = sky_subtree_next(top, entity)) {
        const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
        sky_affine box;
        if (mesh && mesh->visible && entity->active == top->active &&
            sky_box_of(&box, scene->project, entity)) {
            sky_bounds part = sky_bounds_of_box(&box);
            sky_bounds_join(&bounds, &part);
        }
    }
    if (sky_bounds_is_empty(&bounds))
        bounds.min = bounds.max = sky_entity_world(top)->origin;
    return bounds;
}

static bool add_subtree(sky_index *set, sky_entity *top)
{
    if (sky_index_get(set, top->id))
        return true;
    for (sky_entity *entity = top; entity; entity = sky_subtree_next(top, entity)) {
        if (!sky_index_put(set, entity->id, entity))
            return false;
    }
    return true;
}

bool sky_index_subtrees(sky_index *members, sky_entity_list tops)
{
    for (size_t i = 0; i < tops.count; i++) {
        if (!add_subtree(members, tops.items[i]))
            return false;
    }
    return true;
}
