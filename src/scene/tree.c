#include "scene/tree.h"

#include <inttypes.h>

#include "scene/content.h"
#include "scene/edit.h"
#include "scene/record.h"
#include "scene/store.h"

static sky_group_key children_of(const sky_entity *parent)
{
    return sky_group_key_of(SKY_BY_PARENT, parent);
}

size_t sky_child_count(const sky_scene *scene, const sky_entity *parent)
{
    return sky_group_count(&scene->store->groups, children_of(parent));
}

sky_entity *sky_child_at(const sky_scene *scene, const sky_entity *parent, size_t index)
{
    return sky_group_at(&scene->store->groups, children_of(parent), index);
}

size_t sky_sibling_index(const sky_scene *scene, const sky_entity *entity)
{
    return sky_group_rank(&scene->store->groups, children_of(entity->parent), entity);
}

bool sky_entity_precedes(const sky_entity *a, const sky_entity *b)
{
    bool a_is_higher = a->depth < b->depth;
    while (a->depth > b->depth)
        a = a->parent;
    while (b->depth > a->depth)
        b = b->parent;
    if (a == b)
        return a_is_higher;
    while (a->parent != b->parent) {
        a = a->parent;
        b = b->parent;
    }
    return a->order < b->order;
}

/* Places in the scene order */

static uint64_t order_before(const sky_entity *entity)
{
    return entity->previous ? entity->previous->order : 0;
}

/* Makes a gap before `first` by spreading out the shortest run from it on whose range is wider than the
 * square of its length. That keeps the work logarithmic on average (Dietz and Sleator). No entity passes
 * another, so the groups stay in order. */
static bool make_gap(sky_scene *scene, sky_entity *first, sky_error *err)
{
    uint64_t order = order_before(first), length = 1, step = SKY_ORDER_GAP;
    sky_entity *end = first;
    for (; end && end->order - order <= 2 * length * length; end = end->next, length++)
        if (!sky_barrier_content(scene, end, err))
            return false;
    if (end)
        step = (end->order - order) / length;

    for (sky_entity *each = first; each != end; each = each->next)
        each->order = order += step;
    sky_atlas_free(&scene->store->atlas); /* it breaks ties by the old numbers */
    scene->store->last_order = SKY_MAX(scene->store->last_order, order);
    return true;
}

bool sky_entity_place_before(sky_scene *scene, sky_entity *entity, sky_entity *next, sky_error *err)
{
    if (next == entity || next == entity->next)
        return true;
    if (!sky_barrier_content(scene, entity, err) || (next && !make_gap(scene, next, err)))
        return false;

    uint64_t order = next ? next->order - (next->order - order_before(next)) / 2
                          : (scene->store->last_order += SKY_ORDER_GAP);
    sky_store_reorder(scene, entity, order);
    sky_store_count_change(scene);
    return true;
}

bool sky_entity_set_index(sky_scene *scene, sky_entity *entity, size_t index, sky_error *err)
{
    size_t last = sky_child_count(scene, entity->parent) - 1;
    sky_entity *occupant = sky_child_at(scene, entity->parent, SKY_MIN(index, last));
    sky_entity *next = entity->order < occupant->order ? occupant->next : occupant;
    return sky_entity_place_before(scene, entity, next, err);
}

/* Copies from another scene */

static sky_entity *copy_content(sky_scene *scene, const sky_entity *original, sky_entity *parent,
                                sky_error *err)
{
    sky_entity *copy = sky_store_allocate(scene, original->id, err);
    if (!copy)
        return NULL;
    if (!sky_content_copy(scene->heap, copy, original)) {
        sky_store_release(scene, copy);
        sky_fail_memory(err);
        return NULL;
    }
    copy->parent = parent;
    return sky_store_admit(scene, copy, err) ? copy : NULL;
}

/* Engines share neither memory nor component types, so between them an entity travels as its record. */
static sky_entity *copy_record(sky_scene *scene, const sky_scene *from, const sky_entity *original,
                               sky_entity *parent, sky_error *err)
{
    sky_entity *copy = sky_entity_create_with_id(scene, original->id, sky_string_str(original->name), err);
    if (!copy || !sky_entity_set_parent(scene, copy, parent, err))
        return NULL;
    sky_arena arena = {0};
    const sky_json *record = sky_entity_to_json(&arena, from, original);
    bool ok = arena.failed ? sky_fail_memory(err) : sky_entity_restore(scene, copy, record, err);
    sky_arena_free(&arena);
    return ok ? copy : NULL;
}

static bool graft_one(sky_scene *scene, const sky_scene *from, const sky_entity *original, sky_entity *parent,
                      sky_error *err)
{
    if (sky_scene_get(scene, original->id))
        return sky_fail(err, SKY_ERR_DUPLICATE_ID, "the scene already has an entity #%" PRIu64, original->id);
    return scene->heap == from->heap ? copy_content(scene, original, parent, err)
                                     : copy_record(scene, from, original, parent, err);
}

sky_entity *sky_scene_graft(sky_scene *scene, const sky_scene *from, const sky_entity *top, sky_error *err)
{
    assert(top);
    for (const sky_entity *each = top; each; each = sky_subtree_next(top, each))
        if (!graft_one(scene, from, each, each == top ? NULL : sky_scene_get(scene, each->parent->id), err))
            return NULL;
    return sky_scene_get(scene, top->id);
}

/* The version */

static bool came_or_went(const sky_image *image)
{
    return image->present != image->present_now;
}

static void show_arrivals(sky_scene *scene, const sky_edit *edit, bool shown)
{
    SKY_EACH(image, edit->first)
        if (came_or_went(image) && image->present_now)
            scene->slots.items[image->entity->slot] = shown ? image->entity : NULL;
}

void sky_store_count_edit(sky_scene *scene, const sky_edit *edit)
{
    size_t subtrees = 0;
    bool reordered = false; /* one move may renumber many neighbors */

    /* While those that came are hidden, a parent that is present was there on both sides of the edit. */
    show_arrivals(scene, edit, false);
    SKY_EACH(image, edit->first) {
        const sky_entity *entity = image->entity;
        if (came_or_went(image)) {
            subtrees += !entity->parent || sky_store_is_present(scene, entity->parent);
        } else if (image->content) {
            subtrees += image->content->parent != entity->parent;
            reordered |= image->content->order != entity->order;
        }
    }
    show_arrivals(scene, edit, true);
    scene->store->stamps.version += subtrees ? subtrees : reordered;
}
