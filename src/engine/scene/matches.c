#include "engine/scene/matches.h"

#include "scene/pausing.h"
#include "scene/tree.h"

/* When one entity in this many has a match, walking the tree costs less than sorting. */
enum { WALK_RATIO = 8 };

static bool passes(const sky_scene *scene, const sky_entity *entity, sky_list_filter filter)
{
    return filter == SKY_LIST_ALL ||
           (entity->active && (filter == SKY_LIST_ACTIVE || !sky_entity_is_held(scene, entity)));
}

static void take_components(sky_matches *matches, const sky_entity *entity, const SkyComponentType *type)
{
    for (size_t i = 0; i < type->kind_count; i++)
        if (sky_entity_component(entity, type->kinds[i]->def))
            matches->items[matches->count++] = (sky_match){entity, type->kinds[i]};
}

static void walk_tree(const sky_scene *scene, const SkyComponentType *type, sky_list_filter filter,
                      sky_matches *matches)
{
    SKY_SCENE_EACH(root, scene) {
        if (root->parent)
            continue;
        for (const sky_entity *each = root; each; each = sky_subtree_next(root, each))
            if (passes(scene, each, filter))
                take_components(matches, each, type);
    }
}

static bool precedes(sky_match a, sky_match b)
{
    return a.entity == b.entity ? a.type->number < b.type->number : sky_entity_precedes(a.entity, b.entity);
}

/* A Shell sort, since qsort allocates. */
static void sort(sky_match *items, size_t count)
{
    for (size_t gap = count; gap > 1;) {
        gap = gap / 3 | 1;
        for (size_t i = gap; i < count; i++) {
            sky_match item = items[i];
            size_t place = i;
            for (; place >= gap && precedes(item, items[place - gap]); place -= gap)
                items[place] = items[place - gap];
            items[place] = item;
        }
    }
}

static void ask_indexes(sky_scene *scene, const SkyComponentType *type, sky_list_filter filter,
                        sky_matches *matches)
{
    for (size_t kind = 0; kind < type->kind_count; kind++) {
        sky_entity_list owners = sky_scene_with_component(scene, type->kinds[kind]->def);
        for (size_t i = 0; i < owners.count; i++)
            if (passes(scene, owners.items[i], filter))
                matches->items[matches->count++] = (sky_match){owners.items[i], type->kinds[kind]};
    }
    sort(matches->items, matches->count);
}

bool sky_find_matches(sky_scene *scene, const SkyComponentType *type, sky_list_filter filter,
                      sky_matches *matches, size_t *unfiltered)
{
    size_t most = 0;
    for (size_t i = 0; i < type->kind_count; i++)
        most += sky_scene_with_component(scene, type->kinds[i]->def).count;
    if (!sky_array_reserve(matches, most))
        return false;

    *unfiltered = most;
    matches->count = 0;
    if (most * WALK_RATIO > scene->count)
        walk_tree(scene, type, filter, matches);
    else
        ask_indexes(scene, type, filter, matches);
    return true;
}
