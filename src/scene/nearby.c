#include "scene/nearby.h"

#include "scene/store.h"

/* When more than one in this many are found, looking at each in scene order is quicker than sorting them. */
enum { MOST_SORTED_SHARE = 16 };

typedef struct search {
    sky_point_search points;
    sky_store *store;
    sky_group_key tag;
    const sky_entity *except;
    sky_entity *nearest;
    size_t room; /* for more finds */
} search;

static search begin_search(sky_scene *scene, const sky_vicinity *vicinity)
{
    return (search){{vicinity->center, vicinity->radius, UINT64_MAX},
                    scene->store,
                    sky_group_key_of_text(scene, SKY_BY_TAG, vicinity->tag),
                    vicinity->except};
}

/* False when there is no chart to search. */
static bool search_chart(search *s)
{
    const sky_point_tree *chart = sky_vec3_is_finite(s->points.center)
                                      ? sky_atlas_consult(&s->store->atlas, &s->store->groups, s->tag)
                                      : NULL;
    if (chart)
        sky_point_tree_search(chart, &s->points);
    return chart != NULL;
}

/* NaN for one that does not count. */
static inline float distance_of(const search *s, sky_entity *entity)
{
    return entity->active && entity != s->except
               ? sky_vec3_distance(s->points.center, sky_entity_world_position(entity))
               : NAN;
}

/* The nearest */

static void close_in(sky_point_search *points, const sky_point_node *leaf, float distance)
{
    search *s = (search *)points;
    if (sky_atlas_entity(leaf) == s->except)
        return;
    s->nearest = sky_atlas_entity(leaf);
    points->reach = distance;
    points->rank = leaf->rank;
}

sky_entity *sky_scene_nearest(sky_scene *scene, const sky_vicinity *vicinity)
{
    search s = begin_search(scene, vicinity);
    s.points.found = close_in;
    if (search_chart(&s))
        return s.nearest;

    sky_entity_list tagged = sky_group_list(&s.store->groups, s.tag);
    sky_entity *nearest = NULL;
    float least = vicinity->radius;
    for (size_t i = 0; i < tagged.count; i++) {
        float distance = distance_of(&s, tagged.items[i]);
        if (nearest ? distance < least : distance <= least) {
            nearest = tagged.items[i];
            least = distance;
        }
    }
    return nearest;
}

/* All within a radius */

static void collect(sky_point_search *points, const sky_point_node *leaf, float distance)
{
    (void)distance;
    search *s = (search *)points;
    if (sky_atlas_entity(leaf) == s->except)
        return;
    s->store->found.items[s->store->found.count++] = sky_atlas_entity(leaf);
    if (--s->room == 0)
        points->reach = -1; /* which ends the search */
}

/* A Shell sort, since qsort may call malloc and most lists here are short. */
static void sort_in_scene_order(sky_entity **entities, size_t count)
{
    size_t gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            sky_entity *entity = entities[i];
            size_t place = i;
            for (; place >= gap && entities[place - gap]->order > entity->order; place -= gap)
                entities[place] = entities[place - gap];
            entities[place] = entity;
        }
    }
}

static void look_at_each(const search *s, float radius)
{
    sky_store *store = s->store;
    sky_entity_list tagged = sky_group_list(&store->groups, s->tag);
    size_t count = 0;
    for (size_t i = 0; i < tagged.count; i++)
        if (distance_of(s, tagged.items[i]) <= radius)
            store->found.items[count++] = tagged.items[i];
    store->found.count = count;
}

bool sky_scene_within(sky_scene *scene, const sky_vicinity *vicinity, sky_entity_list *found)
{
    sky_store *store = scene->store;
    search s = begin_search(scene, vicinity);
    size_t members = sky_group_count(&store->groups, s.tag);
    if (!sky_array_reserve(&store->found, members))
        return false;
    store->found.count = 0;
    s.points.found = collect;
    s.room = members / MOST_SORTED_SHARE + 1;
    if (search_chart(&s) && s.room > 0)
        sort_in_scene_order(store->found.items, store->found.count);
    else
        look_at_each(&s, vicinity->radius);
    *found = (sky_entity_list){store->found.items, store->found.count};
    return true;
}
