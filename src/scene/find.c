/* Questions that the indexes answer. */
#include "base/number.h"
#include "scene/store.h"
#include "scene/tree.h"

sky_entity *sky_scene_get(const sky_scene *scene, sky_id id)
{
    return id ? sky_index_get(&scene->store->by_id, id) : NULL;
}

static sky_entity *find_by_id(const sky_scene *scene, sky_str reference)
{
    if (reference.size && reference.data[0] == '#')
        reference = sky_str_slice(reference, 1, reference.size);
    sky_id id;
    return sky_parse_uint64(reference, &id) ? sky_scene_get(scene, id) : NULL;
}

static size_t find_named(const sky_scene *scene, sky_group_key key, sky_str name, sky_entity **matches,
                         size_t capacity)
{
    const sky_groups *groups = &scene->store->groups;
    size_t members = sky_group_count(groups, key), seen = 0, found = 0;
    while (seen < members && found < capacity) {
        sky_entity *member = sky_group_at(groups, key, seen++);
        if (sky_str_equal_ignoring_case(sky_string_str(member->name), name))
            matches[found++] = member;
    }
    return found + (members - seen);
}

size_t sky_scene_find_all(const sky_scene *scene, sky_str reference, sky_entity **matches, size_t capacity)
{
    sky_entity *numbered = find_by_id(scene, reference);
    if (numbered) {
        if (capacity)
            matches[0] = numbered;
        return 1;
    }
    size_t exact =
        find_named(scene, sky_group_key_of_text(scene, SKY_BY_NAME, reference), reference, matches, capacity);
    return exact ? exact : find_named(scene, sky_folded_name_key(reference), reference, matches, capacity);
}

sky_entity *sky_scene_find(sky_scene *scene, sky_str reference)
{
    sky_entity *found = find_by_id(scene, reference);
    if (!found)
        found = sky_group_at(&scene->store->groups, sky_group_key_of_text(scene, SKY_BY_NAME, reference), 0);
    if (!found)
        find_named(scene, sky_folded_name_key(reference), reference, &found, 1);
    return found;
}

sky_entity *sky_scene_find_unique(sky_scene *scene, sky_str name)
{
    return sky_group_at(&scene->store->groups, sky_group_key_of_text(scene, SKY_BY_UNIQUE_NAME, name), 0);
}

static void add_match(sky_namesakes *matches, const sky_entity *entity)
{
    if (!matches->count++ || entity->order < matches->first->order)
        matches->first = (sky_entity *)entity;
}

sky_namesakes sky_subtree_find(const sky_scene *scene, const sky_entity *top, sky_str name, bool unique)
{
    enum { FEW = 16 };
    const sky_groups *groups = &scene->store->groups;
    const sky_string *interned = sky_string_find_interned(scene->heap, name);
    sky_group_key key = sky_group_key_of(unique ? SKY_BY_UNIQUE_NAME : SKY_BY_NAME, interned);
    size_t namesakes = sky_group_count(groups, key);
    sky_namesakes matches = {0};
    if (namesakes <= FEW) {
        for (size_t i = 0; i < namesakes; i++)
            if (sky_entity_is_within(sky_group_at(groups, key, i), top))
                add_match(&matches, sky_group_at(groups, key, i));
    } else {
        for (const sky_entity *each = top; each; each = sky_subtree_next(top, each))
            if (each->name == interned && (each->unique || !unique))
                add_match(&matches, each);
    }
    return matches;
}

sky_entity *sky_instance_root(const sky_entity *entity)
{
    sky_id root = entity->prefab.instance;
    for (; root && entity && entity->prefab.instance == root; entity = entity->parent)
        if (entity->id == root)
            return (sky_entity *)entity;
    return NULL;
}

sky_entity_list sky_scene_tagged(sky_scene *scene, sky_str tag)
{
    return sky_group_list(&scene->store->groups, sky_group_key_of_text(scene, SKY_BY_TAG, tag));
}

size_t sky_scene_count_tagged(const sky_scene *scene, sky_str tag)
{
    return sky_group_count(&scene->store->groups, sky_group_key_of_text(scene, SKY_BY_TAG, tag));
}

sky_entity_list sky_scene_with_component(sky_scene *scene, const sky_component_def *def)
{
    return sky_group_list(&scene->store->groups, sky_group_key_of(SKY_BY_COMPONENT, def));
}
