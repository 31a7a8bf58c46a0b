/* The records are first folded into a plan, a list of the entities that the scene ends up with. So an entity
 * is read once, however often it was edited, and no state in between has to make sense. */
#include "scene/journal/replay.h"

#include <inttypes.h>

#include "scene/content.h"
#include "scene/edit.h"
#include "scene/journal/file.h"
#include "scene/link.h"
#include "scene/prefab/prefab.h"
#include "scene/read/reader.h"
#include "scene/store.h"

typedef struct planned {
    sky_id id;
    const sky_json *record;          /* NULL for an entity that stays as it is */
    const sky_json *baseline;        /* for the root of an instance */
    struct planned *previous, *next; /* NULL while it is not in the list */
} planned;

typedef struct plan {
    sky_scene *scene;
    sky_arena arena;
    planned ends; /* closes the list into a ring */
    sky_index by_id, awaited;
    sky_prefab_cache baselines;
    const sky_json *settings;
    sky_id next_id;
    sky_warnings *warnings;
    sky_error *err;
} plan;

/* 0 when it is no whole number. */
static sky_id whole_of(const sky_json *json)
{
    sky_id id;
    return json && sky_json_to_uint64(json, &id) ? id : 0;
}

/* Folding */

static planned *find_listed(const plan *p, sky_id id)
{
    planned *item = id ? sky_index_get(&p->by_id, id) : NULL;
    return item && item->next ? item : NULL;
}

static void take_out(plan *p, sky_id id)
{
    planned *item = find_listed(p, id);
    if (!item)
        return;
    item->previous->next = item->next;
    item->next->previous = item->previous;
    item->previous = item->next = NULL;
}

static bool put_after(plan *p, planned *previous, sky_id id, const sky_json *record)
{
    planned *item = sky_arena_new(&p->arena, planned);
    if (!item || !sky_index_put(&p->by_id, id, item))
        return sky_fail_memory(p->err);
    *item = (planned){id, record, NULL, previous, previous->next};
    item->previous->next = item->next->previous = item;
    return true;
}

static bool fold_entity(plan *p, const sky_json *record, const sky_json *after)
{
    sky_id id = whole_of(sky_json_get(record, "id"));
    if (!id || !after || find_listed(p, id))
        return sky_fail(p->err, SKY_ERR_INVALID_VALUE, "an entity lacks an id or a place of its own");
    planned *previous = whole_of(after) ? find_listed(p, whole_of(after)) : &p->ends;
    return put_after(p, previous ? previous : p->ends.previous, id, record);
}

static bool fold_baseline(plan *p, const sky_json *pair)
{
    const sky_json *text = sky_json_at(pair, 1);
    planned *root = find_listed(p, whole_of(sky_json_first(pair))), *sharer = find_listed(p, whole_of(text));
    if (!root)
        return sky_fail(p->err, SKY_ERR_INVALID_VALUE, "a baseline belongs to no entity");
    root->baseline = sharer ? sharer->baseline : text;
    return true;
}

static bool fold_record(plan *p, const sky_json *record)
{
    const sky_json *entities = sky_json_get(record, "entities"), *settings = sky_json_get(record, "settings");
    p->settings = settings ? settings : p->settings;
    p->next_id = whole_of(sky_json_get(record, "nextId"));
    SKY_JSON_EACH(id, sky_json_get(record, "gone"))
        take_out(p, whole_of(id));
    SKY_JSON_EACH(entity, entities)
        take_out(p, whole_of(sky_json_get(entity, "id")));

    const sky_json *after = sky_json_first(sky_json_get(record, "after"));
    SKY_JSON_EACH(entity, entities) {
        if (!fold_entity(p, entity, after))
            return false;
        after = after->next;
    }
    SKY_JSON_EACH(id, sky_json_get(record, "awaited"))
        if (whole_of(id) && !sky_index_put(&p->awaited, whole_of(id), id))
            return sky_fail_memory(p->err);
    SKY_JSON_EACH(pair, sky_json_get(record, "baselines"))
        if (!fold_baseline(p, pair))
            return false;
    return true;
}

static bool fold_scene(plan *p)
{
    SKY_SCENE_EACH(entity, p->scene)
        if (!put_after(p, p->ends.previous, entity->id, NULL))
            return false;
    return true;
}

static bool fold_lines(plan *p, sky_str records)
{
    for (sky_str text; sky_journal_line_take(&records, &text);) {
        const sky_json *record = sky_json_parse(&p->arena, text, p->err);
        if (!record || !fold_record(p, record))
            return false;
    }
    return true;
}

/* Carrying it out, pass by pass */

static sky_id parent_of(const planned *item)
{
    return whole_of(sky_json_get(item->record, "parent"));
}

static void warn_of_lost_parent(const plan *p, sky_id id, sky_id parent)
{
    sky_warn(p->warnings, "", "#%" PRIu64 " is now a root, since #%" PRIu64 " can no longer be its parent",
             id, parent);
}

/* Lets go of a parent that is about to change or to be destroyed. */
static bool leave_parent(plan *p, const planned *item)
{
    sky_entity *entity = sky_scene_get(p->scene, item->id);
    sky_id parent = entity && entity->parent ? entity->parent->id : 0;
    if (!parent || (find_listed(p, parent) && (!item->record || parent_of(item) == parent)))
        return true;
    if (!item->record)
        warn_of_lost_parent(p, item->id, parent);
    return sky_entity_set_parent(p->scene, entity, NULL, p->err);
}

static bool destroy_unlisted(plan *p)
{
    /* What is listed stays, so the walk can always go on from the last such entity. */
    sky_entity *kept = NULL;
    for (sky_entity *entity; (entity = kept ? kept->next : p->scene->first);) {
        if (find_listed(p, entity->id))
            kept = entity;
        else if (!sky_entity_destroy(p->scene, entity, p->err))
            return false;
    }
    return true;
}

static bool create(plan *p, const planned *item)
{
    return sky_scene_get(p->scene, item->id) ||
           sky_entity_create_with_id(p->scene, item->id, sky_str_of(""), p->err);
}

static bool join_parent(plan *p, const planned *item)
{
    sky_id id = parent_of(item);
    if (!id)
        return true;
    sky_entity *parent = sky_scene_get(p->scene, id);
    if (parent && sky_entity_set_parent(p->scene, sky_scene_get(p->scene, item->id), parent, p->err))
        return true;
    if (parent && p->err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    warn_of_lost_parent(p, item->id, id);
    return true;
}

/* A root keeps the baseline it has for the same source, so this spares it the prefab's present file. */
static bool give_baseline(plan *p, sky_entity *root, const planned *item)
{
    sky_heap *heap = p->scene->heap;
    sky_str source = sky_json_str(sky_json_get(sky_json_get(item->record, "prefab"), "source"));
    if (source.size == 0 || sky_json_str(item->baseline).size == 0)
        return sky_fail(p->err, SKY_ERR_INVALID_VALUE, "a baseline lacks its text or its prefab's path");
    if (!sky_barrier_content(p->scene, root, p->err))
        return false;
    if (!sky_string_assign(heap, &root->prefab.source, source) ||
        !sky_string_assign(heap, &root->prefab.baseline, sky_json_str(item->baseline)))
        return sky_fail_memory(p->err);
    return sky_prefab_baseline(&p->baselines, p->scene, root, p->err);
}

static bool restore(plan *p, const planned *item)
{
    sky_entity *entity = sky_scene_get(p->scene, item->id);
    if (!item->record)
        return true;
    if ((item->baseline && !give_baseline(p, entity, item)) ||
        !sky_entity_restore(p->scene, entity, item->record, p->err))
        return false;
    SKY_LINK_EACH(at, entity)
        at.link->awaited = at.link->id && sky_index_get(&p->awaited, at.link->id);
    return true;
}

/* Entities without a record are in the right order among themselves, and stay where they are. */
static bool put_in_order(plan *p)
{
    sky_entity *next = NULL;
    for (const planned *item = p->ends.previous; item != &p->ends; item = item->previous) {
        sky_entity *entity = sky_scene_get(p->scene, item->id);
        if (item->record && entity->next != next && !sky_entity_place_before(p->scene, entity, next, p->err))
            return false;
        next = entity;
    }
    return true;
}

static bool restore_settings(plan *p)
{
    sky_scene *scene = p->scene;
    const sky_json *environment = sky_json_get(p->settings, "environment");
    if (!environment)
        return true;
    sky_scene_set_seed(scene, whole_of(sky_json_get(p->settings, "seed")));
    sky_barrier_settings(scene);
    sky_string_replace(scene->heap, &scene->kept_environment, NULL);
    sky_reader reader = {.scene = scene, .file = "journal", .err = p->err};
    bool ok = sky_scene_set_name(scene, sky_json_str(sky_json_get(p->settings, "name")), p->err) &&
              sky_read_environment(&reader, environment);
    sky_arena_free(&reader.scratch);
    return ok;
}

/* What a whole journal replaces leaves no trace in the counter either. */
static void restore_counter(const plan *p, bool whole)
{
    sky_scene *scene = p->scene;
    scene->next_id = SKY_MAX(whole ? 1 : scene->next_id, p->next_id);
    SKY_SCENE_EACH(entity, scene)
        scene->next_id = SKY_MAX(scene->next_id, entity->id + 1);
}

static bool for_each(plan *p, bool (*pass)(plan *, const planned *))
{
    for (const planned *item = p->ends.next; item != &p->ends; item = item->next)
        if (!pass(p, item))
            return false;
    return true;
}

/* Frees the plan. */
static bool carry_out(plan *p, bool folded, bool whole)
{
    bool ok = folded && for_each(p, leave_parent) && destroy_unlisted(p) && for_each(p, create) &&
              for_each(p, join_parent) && for_each(p, restore) && put_in_order(p) && restore_settings(p);
    if (ok)
        restore_counter(p, whole);
    sky_prefab_cache_free(&p->baselines, p->scene->heap);
    sky_index_free(&p->awaited);
    sky_index_free(&p->by_id);
    sky_arena_free(&p->arena);
    return ok;
}

bool sky_journal_replay(sky_scene *scene, sky_str records, bool whole, sky_warnings *warnings, sky_error *err)
{
    assert(scene->txn);
    plan p = {scene, .ends = {.previous = &p.ends, .next = &p.ends}, .warnings = warnings, .err = err};
    return carry_out(&p, (whole || fold_scene(&p)) && fold_lines(&p, records), whole);
}

bool sky_journal_apply(sky_scene *scene, const sky_json *record, sky_error *err)
{
    assert(scene->txn);
    plan p = {scene, .ends = {.previous = &p.ends, .next = &p.ends}, .err = err};
    return carry_out(&p, fold_scene(&p) && fold_record(&p, record), false);
}
