/* Where a scene's entities live, and how they enter and leave its indexes. Private to this layer.
 *
 * An entity is present while it is in the scene. One that a transaction destroyed, or an undo took back, is
 * absent but keeps its memory and its content until no edit can return it. */
#pragma once
#include "scene/atlas.h"
#include "scene/changes.h"
#include "scene/groups.h"
#include "scene/history.h"
#include "scene/pausing.h"
#include "scene/tree.h"

/* New entities are this far apart in `order`, which leaves room to move others between them. */
#define SKY_ORDER_GAP ((uint64_t)1 << 24)

typedef struct sky_store {
    sky_arena entities;
    sky_entity *spare;   /* released entities, linked through `next` */
    uint64_t last_order; /* no entity has a higher order */
    sky_index by_id;
    sky_groups groups;
    sky_atlas atlas;
    SKY_ARRAY(sky_entity *) found; /* by the latest sky_scene_within */
    sky_stamps stamps;
    sky_changes changes;
    sky_pauses pauses;

    struct sky_edit *history[SKY_HISTORY_CAPACITY];
    size_t history_count, history_done; /* those from `history_done` on are undone */
    uint64_t last_serial;
    bool is_touching_up; /* see passing.h */
} sky_store;

/* Group keys. Most are an address, whose alignment leaves the low bits free to tell the kinds apart. */

enum { SKY_BY_COMPONENT, SKY_BY_PARENT, SKY_BY_TAG, SKY_BY_NAME, SKY_BY_UNIQUE_NAME, SKY_BY_FOLDED_NAME };

static inline sky_group_key sky_group_key_of(unsigned kind, const void *address)
{
    return sky_address_key(address) | kind;
}

/* A text that was never interned is no one's name or tag: its key, made from NULL, has no members. */
static inline sky_group_key sky_group_key_of_text(const sky_scene *scene, unsigned kind, sky_str text)
{
    return sky_group_key_of(kind, sky_string_find_interned(scene->heap, text));
}

/* A hash, so names that differ in more than case may share it. */
sky_group_key sky_folded_name_key(sky_str name);

static inline bool sky_store_is_present(const sky_scene *scene, const sky_entity *entity)
{
    return scene->slots.items[entity->slot] == entity;
}

static inline void sky_store_note_change(sky_scene *scene, const sky_entity *entity)
{
    if (SKY_UNLIKELY(scene->store->changes.watcher != NULL))
        sky_changes_note(&scene->store->changes, scene, entity->id);
}

/* Frees the store of a scene whose entities have no content left. */
void sky_store_free(sky_store *store, sky_heap *heap);

/* Raises the version for a subtree that came, went or moved, unless a transaction is going to. */
static inline void sky_store_count_change(sky_scene *scene)
{
    scene->store->stamps.version += !scene->txn;
}

/* Raises it for all such subtrees of a sealed edit that has just been committed, undone or redone. */
void sky_store_count_edit(sky_scene *scene, const struct sky_edit *edit);

/* An absent entity without content, ordered after all others. NULL on failure. */
sky_entity *sky_store_allocate(sky_scene *scene, sky_id id, sky_error *err);

/* Takes back an absent entity, with its content. */
void sky_store_release(sky_scene *scene, sky_entity *entity);

/* Makes a newly allocated entity present, through the barrier. On failure it releases the entity. */
bool sky_store_admit(sky_scene *scene, sky_entity *entity, sky_error *err);

/* The bare steps, past the barrier. They leave the entity's children alone, and attaching needs room. */
void sky_store_attach(sky_scene *scene, sky_entity *entity);
void sky_store_detach(sky_scene *scene, sky_entity *entity);

/* Makes room for one join of a group that has a list: a tag's or a component's. */
SKY_MUST_CHECK bool sky_store_reserve_listed(sky_scene *scene, sky_group_key key);
void sky_store_join(sky_scene *scene, sky_group_key key, sky_entity *entity);
void sky_store_leave(sky_scene *scene, sky_group_key key, sky_entity *entity);

/* Applies one of the two above to each group that the entity's name puts it in. */
enum { SKY_NAME_GROUPS = 3 };
typedef void sky_membership_change(sky_scene *scene, sky_group_key key, sky_entity *entity);
void sky_store_each_name_group(sky_scene *scene, sky_entity *entity, sky_membership_change *change);

/* Moves a present entity among another parent's children, and nothing more. Needs room for one join. */
void sky_store_move(sky_scene *scene, sky_entity *entity, sky_entity *parent);

/* Gives a present entity an `order` that no other has. Needs no memory. */
void sky_store_reorder(sky_scene *scene, sky_entity *entity, uint64_t order);

/* Passes `active` and `depth` down from the entity's parent, as far as they change. */
void sky_entity_inherit(sky_entity *entity);

/* Makes the world matrices of the subtree stale, and tells the atlas. */
void sky_entity_moved(sky_scene *scene, sky_entity *entity);

/* sky_entity_create with a chosen id, which must be free. */
sky_entity *sky_entity_create_with_id(sky_scene *scene, sky_id id, sky_str name, sky_error *err);

/* Sets the behavior at `index`, or appends one at the count. `kept` takes the place of `text->extra`. */
bool sky_entity_put_behavior(sky_scene *scene, sky_entity *entity, size_t index,
                             const sky_behavior_text *text, sky_string *kept, sky_error *err);
