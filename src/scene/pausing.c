#include "scene/pausing.h"

#include "scene/parts.h"
#include "scene/store.h"

void sky_pauses_free(sky_pauses *pauses)
{
    sky_array_free(&pauses->groups);
    sky_index_free(&pauses->is_group);
}

/* Of the open minigames that pause the rest, the one with the lowest order. NULL when there is none. */
static const sky_minigame_root *lowest_pauser(sky_scene *scene)
{
    sky_entity_list marked = sky_scene_with_component(scene, &sky_minigame_root_def);
    const sky_minigame_root *lowest = NULL;
    for (size_t i = 0; i < marked.count; i++) {
        const sky_minigame_root *marker = sky_open_minigame(marked.items[i]);
        if (marker && marker->pauses_rest && (!lowest || marker->order < lowest->order))
            lowest = marker;
    }
    return lowest;
}

/* There must be room. */
static void hold(sky_pauses *pauses, const sky_entity *entity)
{
    if (sky_index_get(&pauses->is_group, entity->id))
        return;
    sky_index_put(&pauses->is_group, entity->id, pauses);
    pauses->groups.items[pauses->groups.count++] = entity->id;
}

static void hold_pause_groups(sky_pauses *pauses, sky_entity_list candidates)
{
    for (size_t i = 0; i < candidates.count; i++) {
        const sky_pause_group *group = sky_entity_component(candidates.items[i], &sky_pause_group_def);
        if (group->paused && candidates.items[i]->active)
            hold(pauses, candidates.items[i]);
    }
}

static void hold_roots_below(sky_pauses *pauses, const sky_scene *scene, int32_t order)
{
    SKY_SCENE_EACH(entity, scene) {
        const sky_minigame_root *marker = sky_open_minigame(entity);
        if (!entity->parent && (!marker || marker->order < order))
            hold(pauses, entity);
    }
}

bool sky_scene_find_pauses(sky_scene *scene)
{
    sky_store *store = scene->store;
    sky_pauses *pauses = &store->pauses;
    sky_entity_list candidates = sky_scene_with_component(scene, &sky_pause_group_def);
    const sky_minigame_root *pauser = lowest_pauser(scene);
    size_t before = pauses->groups.count,
           most = candidates.count + (pauser ? sky_child_count(scene, NULL) : 0);
    if (before + most == 0)
        return true;
    if (!sky_array_reserve(&pauses->groups, most) || !sky_index_reserve(&pauses->is_group, most))
        return false;

    while (pauses->groups.count)
        sky_index_remove(&pauses->is_group, pauses->groups.items[--pauses->groups.count]);
    hold_pause_groups(pauses, candidates);
    if (pauser)
        hold_roots_below(pauses, scene, pauser->order);
    pauses->layout = store->stamps.layout;
    store->stamps.activity += before + pauses->groups.count > 0;
    return true;
}

static void forget_the_gone(sky_pauses *pauses, const sky_scene *scene)
{
    size_t left = 0;
    for (size_t i = 0; i < pauses->groups.count; i++) {
        sky_id id = pauses->groups.items[i];
        if (sky_scene_get(scene, id))
            pauses->groups.items[left++] = id;
        else
            sky_index_remove(&pauses->is_group, id);
    }
    pauses->groups.count = left;
}

const sky_pauses *sky_scene_pauses(sky_scene *scene)
{
    sky_pauses *pauses = &scene->store->pauses;
    if (pauses->layout != scene->store->stamps.layout)
        forget_the_gone(pauses, scene);
    pauses->layout = scene->store->stamps.layout;
    return pauses;
}

bool sky_entity_is_held(const sky_scene *scene, const sky_entity *entity)
{
    const sky_pauses *pauses = &scene->store->pauses;
    for (; entity && pauses->groups.count; entity = entity->parent)
        if (sky_index_get(&pauses->is_group, entity->id))
            return true;
    return false;
}
