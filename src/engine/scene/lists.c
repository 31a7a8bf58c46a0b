/* Kept and "now" lists. They are the same snapshots, and differ in who holds them: the program holds a kept
 * one, and the scene holds one that it has lent until nobody may be reading it. */
#include "engine/scene/handles.h"
#include "engine/scene/matches.h"
#include "scene/pausing.h"
#include "scene/tree.h"

enum { FILTER_COUNT = SKY_LIST_RUNNING + 1, STEPS_ON_LOAN = 2 };

typedef struct snapshot {
    SkyList view;
    size_t holds;
    SKY_ARRAY(SkyEntity *) entities;
    SKY_ARRAY(const SkyComponentType *) types;
    bool lent;
    uint64_t replaced_at; /* the scene's age */
    struct snapshot *next;
} snapshot;

/* One question that a program asks: a type and a filter. */
typedef struct query {
    snapshot *current;
    uint64_t visit, layout, activity; /* when `current` was last found right */
    snapshot *oldest, *newest;        /* those that were lent and then replaced */
} query;

typedef struct sky_lists {
    SKY_ARRAY(query) queries; /* by the type's number, then by filter */
    snapshot *early;          /* lent and replaced before the first step, and never filled again */
    sky_matches matches;
} sky_lists;

/* Snapshots */

static void empty(snapshot *list)
{
    while (list->view.count)
        sky_entity_release(list->entities.items[--list->view.count]);
    list->lent = false;
}

static void let_go(snapshot *list)
{
    if (!list || --list->holds > 0)
        return;
    empty(list);
    sky_array_free(&list->entities);
    sky_array_free(&list->types);
    free(list);
}

static void let_go_of_chain(snapshot *list)
{
    for (snapshot *next; list; list = next) {
        next = list->next;
        let_go(list);
    }
}

void sky_lists_free(sky_lists *lists)
{
    if (!lists)
        return;
    for (size_t i = 0; i < lists->queries.count; i++) {
        let_go(lists->queries.items[i].current);
        let_go_of_chain(lists->queries.items[i].oldest);
    }
    let_go_of_chain(lists->early);
    sky_array_free(&lists->queries);
    sky_array_free(&lists->matches);
    free(lists);
}

static bool shows(const snapshot *list, const SkyScene *scene, const sky_matches *matches)
{
    if (!list || list->view.count != matches->count)
        return false;
    for (size_t i = 0; i < matches->count; i++) {
        const SkyEntity *handle = list->entities.items[i];
        if (handle->home != scene || handle->id != matches->items[i].entity->id ||
            list->types.items[i] != matches->items[i].type)
            return false;
    }
    return true;
}

static bool fill(snapshot *list, SkyScene *scene, const sky_matches *matches, size_t room)
{
    empty(list);
    if (!sky_array_reserve(&list->entities, room) || !sky_array_reserve(&list->types, room))
        return false;
    list->view = (SkyList){0, list->entities.items, list->types.items};
    for (size_t i = 0; i < matches->count; i++) {
        list->entities.items[i] = sky_entity_retain(sky_handle_of(scene, matches->items[i].entity));
        list->types.items[i] = matches->items[i].type;
        if (!list->entities.items[i])
            return false;
        list->view.count++;
    }
    return true;
}

/* Storage that goes round */

static void keep_on_loan(SkyScene *scene, query *q, snapshot *list)
{
    list->replaced_at = scene->age;
    if (scene->age == 0) {
        list->next = scene->lists->early;
        scene->lists->early = list;
    } else {
        list->next = NULL;
        *(q->oldest ? &q->newest->next : &q->oldest) = list;
        q->newest = list;
    }
}

/* Gives up the scene's hold, unless it is the only one and the list is free to be filled again. */
static snapshot *reclaim(snapshot *list)
{
    if (list && list->holds == 1)
        return list;
    let_go(list);
    return NULL;
}

/* Retires the current list, and gives one to fill in its place. NULL without memory. */
static snapshot *next_storage(SkyScene *scene, query *q)
{
    snapshot *list = NULL;
    if (q->current && q->current->lent)
        keep_on_loan(scene, q, q->current);
    else
        list = reclaim(q->current);
    q->current = NULL;

    while (!list && q->oldest && q->oldest->replaced_at + STEPS_ON_LOAN <= scene->age) {
        snapshot *oldest = q->oldest;
        q->oldest = oldest->next;
        list = reclaim(oldest);
    }
    if (!list)
        list = calloc(1, sizeof *list);
    if (list)
        list->holds = 1;
    return list;
}

/* Answering */

static query *query_for(SkyScene *scene, const SkyComponentType *type, sky_list_filter filter)
{
    if (!scene->lists)
        scene->lists = calloc(1, sizeof *scene->lists);
    sky_lists *lists = scene->lists;
    size_t index = type->number * FILTER_COUNT + filter;
    while (lists && lists->queries.count <= index)
        if (!sky_array_push(&lists->queries, (query){0}))
            return NULL;
    return lists ? &lists->queries.items[index] : NULL;
}

static bool refresh(SkyScene *scene, query *q, const SkyComponentType *type, sky_list_filter filter)
{
    sky_matches *matches = &scene->lists->matches;
    size_t room; /* for all of them, so that enabling and resuming never make a list grow */
    if (!sky_find_matches(scene->content, type, filter, matches, &room))
        return false;
    if (shows(q->current, scene, matches))
        return true;
    snapshot *list = next_storage(scene, q);
    if (list && fill(list, scene, matches, room))
        q->current = list;
    else
        let_go(list);
    return q->current;
}

static snapshot *answer(SkyScene *scene, const SkyComponentType *type, sky_list_filter filter)
{
    sky_scene *content = sky_content_of(scene);
    if (!content || !type || type->engine != scene->engine)
        return NULL;
    if (filter == SKY_LIST_RUNNING && sky_scene_pauses(content)->groups.count == 0)
        filter = SKY_LIST_ACTIVE;
    query *q = query_for(scene, type, filter);
    if (!q)
        return NULL;

    const sky_stamps *stamps = sky_scene_stamps(content);
    bool is_fresh = q->current && q->visit == scene->visit && q->layout == stamps->layout &&
                    (filter == SKY_LIST_ALL || q->activity == stamps->activity);
    if (!is_fresh && !refresh(scene, q, type, filter))
        return NULL;
    q->visit = scene->visit;
    q->layout = stamps->layout;
    q->activity = stamps->activity;
    return q->current;
}

static const SkyList *keep(snapshot *list)
{
    if (!list)
        return NULL;
    list->holds++;
    return &list->view;
}

static const SkyList *lend(snapshot *list)
{
    if (!list)
        return NULL;
    list->lent = true;
    return &list->view;
}

/* Every entity has a transform, which is an engine's first type. */
static snapshot *all_entities(SkyScene *scene)
{
    return scene && scene->engine ? answer(scene, scene->engine->types.types.items[0], SKY_LIST_ALL) : NULL;
}

const SkyList *sky_scene_entities(SkyScene *scene)
{
    return keep(all_entities(scene));
}

const SkyList *sky_scene_all(SkyScene *scene, const SkyComponentType *type)
{
    return keep(answer(scene, type, SKY_LIST_ALL));
}

const SkyList *sky_scene_active(SkyScene *scene, const SkyComponentType *type)
{
    return keep(answer(scene, type, SKY_LIST_ACTIVE));
}

const SkyList *sky_scene_running(SkyScene *scene, const SkyComponentType *type)
{
    return keep(answer(scene, type, SKY_LIST_RUNNING));
}

void sky_list_release(const SkyList *list)
{
    let_go((snapshot *)list);
}

const SkyList *sky_scene_entities_now(SkyScene *scene)
{
    return lend(all_entities(scene));
}

const SkyList *sky_scene_all_now(SkyScene *scene, const SkyComponentType *type)
{
    return lend(answer(scene, type, SKY_LIST_ALL));
}

const SkyList *sky_scene_active_now(SkyScene *scene, const SkyComponentType *type)
{
    return lend(answer(scene, type, SKY_LIST_ACTIVE));
}

const SkyList *sky_scene_running_now(SkyScene *scene, const SkyComponentType *type)
{
    return lend(answer(scene, type, SKY_LIST_RUNNING));
}
