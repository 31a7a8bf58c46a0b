#include "scene/store.h"

#include "scene/content.h"
#include "scene/edit.h"

/* Every entity has a transform, so that component's group is the scene order itself. */
static sky_group_key everyone(void)
{
    return sky_group_key_of(SKY_BY_COMPONENT, &sky_transform_def);
}

sky_group_key sky_folded_name_key(sky_str name)
{
    uint64_t hash = 0xcbf29ce484222325ULL; /* FNV-1a, which can fold case as it goes */
    for (size_t i = 0; i < name.size; i++)
        hash = (hash ^ (unsigned char)sky_lower(name.data[i])) * 0x100000001b3ULL;
    return hash << 3 | SKY_BY_FOLDED_NAME;
}

/* Memory */

static sky_entity *take_slot(sky_scene *scene)
{
    sky_store *store = scene->store;
    sky_entity *entity = store->spare;
    if (entity) {
        store->spare = entity->next;
        return entity;
    }
    if (!sky_array_reserve(&scene->slots, scene->slots.count + 1))
        return NULL;
    entity = sky_arena_new(&store->entities, sky_entity);
    if (!entity)
        return NULL;
    entity->slot = (uint32_t)scene->slots.count;
    scene->slots.items[scene->slots.count++] = NULL;
    return entity;
}

static bool check_capacity(const sky_scene *scene, sky_id id, sky_error *err)
{
    if (scene->count >= SKY_MAX_ENTITIES)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "a scene holds at most %d entities", SKY_MAX_ENTITIES);
    if (id == UINT64_MAX)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "the scene has run out of ids");
    return true;
}

sky_entity *sky_store_allocate(sky_scene *scene, sky_id id, sky_error *err)
{
    assert(id && !sky_scene_get(scene, id));
    if (!check_capacity(scene, id, err))
        return NULL;
    sky_entity *entity = take_slot(scene);
    if (!entity) {
        sky_fail_memory(err);
        return NULL;
    }
    scene->store->last_order += SKY_ORDER_GAP;
    *entity =
        (sky_entity){.id = id, .slot = entity->slot, .order = scene->store->last_order, .world_stale = true};
    return entity;
}

void sky_store_release(sky_scene *scene, sky_entity *entity)
{
    assert(!sky_store_is_present(scene, entity));
    sky_content_release(scene->heap, entity);
    *entity = (sky_entity){.slot = entity->slot, .next = scene->store->spare};
    scene->store->spare = entity;
}

void sky_store_free(sky_store *store, sky_heap *heap)
{
    sky_pauses_free(&store->pauses);
    sky_atlas_free(&store->atlas);
    sky_array_free(&store->found);
    sky_array_free(&store->changes.ids);
    sky_groups_free(&store->groups, heap);
    sky_index_free(&store->by_id);
    sky_arena_free(&store->entities);
    free(store);
}

/* Groups */

bool sky_store_reserve_listed(sky_scene *scene, sky_group_key key)
{
    sky_groups *groups = &scene->store->groups;
    return sky_groups_reserve(groups, 1) && sky_group_reserve_list(groups, scene->heap, key);
}

void sky_store_join(sky_scene *scene, sky_group_key key, sky_entity *entity)
{
    sky_group_join(&scene->store->groups, key, entity);
    sky_atlas_note_join(&scene->store->atlas, key, entity);
}

static void leave_for_a_moment(sky_scene *scene, sky_group_key key, sky_entity *entity)
{
    sky_store *store = scene->store;
    sky_group_leave(&store->groups, key, entity);
    sky_atlas_note_leave(&store->atlas, &store->groups, key, entity);
}

void sky_store_leave(sky_scene *scene, sky_group_key key, sky_entity *entity)
{
    sky_store *store = scene->store;
    leave_for_a_moment(scene, key, entity);

    /* Scripts can make up tags without end, so a list goes as soon as no edit could need it again. */
    if (!scene->txn && store->history_count == 0)
        sky_group_trim(&store->groups, scene->heap, key);
}

void sky_store_each_name_group(sky_scene *scene, sky_entity *entity, sky_membership_change *change)
{
    change(scene, sky_group_key_of(SKY_BY_NAME, entity->name), entity);
    change(scene, sky_folded_name_key(sky_string_str(entity->name)), entity);
    if (entity->unique)
        change(scene, sky_group_key_of(SKY_BY_UNIQUE_NAME, entity->name), entity);
}

static void each_group(sky_scene *scene, sky_entity *entity, sky_membership_change *change)
{
    change(scene, everyone(), entity);
    sky_store_each_name_group(scene, entity, change);
    for (size_t i = 0; i < entity->tags.count; i++)
        change(scene, sky_group_key_of(SKY_BY_TAG, entity->tags.items[i]), entity);
    SKY_EACH(component, entity->components)
        change(scene, sky_group_key_of(SKY_BY_COMPONENT, component->def), entity);
}

static bool make_room(sky_scene *scene, const sky_entity *entity)
{
    sky_store *store = scene->store;
    sky_groups *groups = &store->groups;
    size_t joins = 2 + SKY_NAME_GROUPS + entity->tags.count; /* the 2: scene order and siblings */

    bool ok = sky_group_reserve_list(groups, scene->heap, everyone());
    for (size_t i = 0; i < entity->tags.count; i++)
        ok = ok &&
             sky_group_reserve_list(groups, scene->heap, sky_group_key_of(SKY_BY_TAG, entity->tags.items[i]));
    SKY_EACH(component, entity->components) {
        ok = ok &&
             sky_group_reserve_list(groups, scene->heap, sky_group_key_of(SKY_BY_COMPONENT, component->def));
        joins++;
    }
    return ok && sky_groups_reserve(groups, joins) && sky_index_reserve(&store->by_id, scene->count + 1);
}

/* Links */

static void link_in_order(sky_scene *scene, sky_entity *entity)
{
    sky_entity *previous = scene->last;
    if (previous && previous->order > entity->order)
        previous = sky_group_before(&scene->store->groups, everyone(), entity);

    entity->previous = previous;
    entity->next = previous ? previous->next : scene->first;
    *(previous ? &previous->next : &scene->first) = entity;
    *(entity->next ? &entity->next->previous : &scene->last) = entity;
}

static void unlink_from_order(sky_scene *scene, const sky_entity *entity)
{
    *(entity->previous ? &entity->previous->next : &scene->first) = entity->next;
    *(entity->next ? &entity->next->previous : &scene->last) = entity->previous;
}

/* The link that leads to the entity's place among its parent's children. */
static sky_entity **sibling_link(sky_scene *scene, const sky_entity *entity)
{
    sky_group_key siblings = sky_group_key_of(SKY_BY_PARENT, entity->parent);
    sky_entity *elder = sky_group_before(&scene->store->groups, siblings, entity);
    return elder ? &elder->next_sibling : &entity->parent->first_child;
}

static void link_to_parent(sky_scene *scene, sky_entity *entity)
{
    if (entity->parent) {
        sky_entity **link = sibling_link(scene, entity);
        entity->next_sibling = *link;
        *link = entity;
    }
    scene->store->stamps.layout++;
    sky_store_join(scene, sky_group_key_of(SKY_BY_PARENT, entity->parent), entity);
}

static void unlink_from_parent(sky_scene *scene, sky_entity *entity)
{
    if (entity->parent)
        *sibling_link(scene, entity) = entity->next_sibling;
    entity->next_sibling = NULL;
    scene->store->stamps.layout++;
    sky_entity_moved(scene, entity);
    sky_store_leave(scene, sky_group_key_of(SKY_BY_PARENT, entity->parent), entity);
}

void sky_store_move(sky_scene *scene, sky_entity *entity, sky_entity *parent)
{
    unlink_from_parent(scene, entity);
    entity->parent = parent;
    link_to_parent(scene, entity);
}

void sky_store_reorder(sky_scene *scene, sky_entity *entity, uint64_t order)
{
    unlink_from_order(scene, entity);
    unlink_from_parent(scene, entity);
    each_group(scene, entity, leave_for_a_moment);
    entity->order = order;
    link_in_order(scene, entity);
    link_to_parent(scene, entity);
    each_group(scene, entity, sky_store_join);
    if (entity->behaviors.count)
        scene->script_version++;
}

/* Coming and going */

void sky_store_attach(sky_scene *scene, sky_entity *entity)
{
    sky_index_put(&scene->store->by_id, entity->id, entity);
    scene->slots.items[entity->slot] = entity;
    scene->count++;
    sky_store_note_change(scene, entity);
    link_in_order(scene, entity);
    link_to_parent(scene, entity);
    each_group(scene, entity, sky_store_join);
    if (entity->behaviors.count)
        scene->script_version++;
}

void sky_store_detach(sky_scene *scene, sky_entity *entity)
{
    sky_index_remove(&scene->store->by_id, entity->id);
    scene->slots.items[entity->slot] = NULL;
    scene->count--;
    sky_store_note_change(scene, entity);
    unlink_from_order(scene, entity);
    unlink_from_parent(scene, entity);
    each_group(scene, entity, sky_store_leave);
    if (entity->behaviors.count)
        scene->script_version++;
}

bool sky_store_admit(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    if (!make_room(scene, entity) || !sky_barrier_presence(scene, entity, err)) {
        sky_store_release(scene, entity);
        return sky_fail_memory(err);
    }
    sky_store_attach(scene, entity);
    sky_entity_inherit(entity);
    scene->next_id = SKY_MAX(scene->next_id, entity->id + 1);
    if (!entity->parent) /* a subtree comes top first, and counts once */
        sky_store_count_change(scene);
    return true;
}

sky_stamps *sky_scene_stamps(sky_scene *scene)
{
    return &scene->store->stamps;
}
