/* A scene: entities in a stable order, their hierarchy, and the environment.
 *
 * The structs are open for reading. Every change goes through a function here, and each of those passes
 * the write barrier, which feeds the open transaction and marks indexes stale. A function that fails
 * changes nothing. */
#pragma once
#include "base/array.h"
#include "base/hash.h"
#include "base/json.h"
#include "scene/components.h"
#include "value/table.h"

enum { SKY_MAX_ENTITIES = 1000000, SKY_MAX_HIERARCHY_DEPTH = 1000, SKY_MAX_TAGS = 4096 };

/* Members named `kept` hold what a file had and this engine does not read, as the text of a JSON object, to
 * be saved back. They are NULL when there was nothing. */

/* One entry of an entity's `behaviors`. Its strings are interned. */
typedef struct sky_behavior {
    sky_string *name, *intent, *source;
    sky_string *path; /* or NULL; sky_behavior_file tells whether it counts */
    bool enabled;
    sky_string *kept;
} sky_behavior;

/* The project file that holds a behavior's code, or NULL when its `source` does. */
static inline sky_string *sky_behavior_file(const sky_behavior *behavior)
{
    return sky_string_str(behavior->source).size == 0 ? behavior->path : NULL;
}

/* A component other than the transform. */
typedef struct sky_component {
    const sky_component_def *def;
    struct sky_component *next;
    sky_string *kept;
    uint64_t data[]; /* the struct that `def` describes */
} sky_component;

/* An entity's part in an instance of a prefab. All zero for one that has none. */
typedef struct sky_membership {
    sky_id instance;    /* the id of the instance's root, which names itself */
    sky_id pid;         /* its node in the prefab; 0 for a root whose prefab was missing at the load */
    sky_id lost_parent; /* for a child of such a root: the member that the file gave as its parent */

    /* Only a root has these. They are interned. */
    sky_string *source, *guid;
    sky_string *baseline; /* the prefab's text as the instance last saw it; what differs is an override */
    sky_string *kept;
} sky_membership;

/* Its address holds for as long as it stays in the scene. */
typedef struct sky_entity {
    /* What a tick reads comes first, to share a cache line. */
    sky_id id;
    uint32_t slot; /* its place in the scene's `slots` */
    bool enabled;
    bool active; /* it and all its ancestors are enabled */
    bool unique;
    bool world_stale;
    sky_table vars; /* keys are interned; a var whose value is SKY_UNSET does not exist */
    struct sky_entity *parent;
    sky_transform transform;
    uint32_t depth; /* 1 for a root */
    sky_component *components;

    uint64_t order; /* rises along the scene order */
    struct sky_entity *previous, *next;
    struct sky_entity *first_child, *next_sibling; /* children are in scene order too */
    sky_string *name;                              /* never NULL */
    SKY_ARRAY(sky_string *) tags;
    SKY_ARRAY(sky_behavior) behaviors;
    sky_string *kept, *kept_components, *kept_transform;
    sky_membership prefab;
    /* The children whose `world` is not stale, so that a move visits no others. */
    struct sky_entity *first_fresh, *next_fresh, **fresh_link;
    sky_affine world; /* read it through sky_entity_world */
} sky_entity;

typedef struct sky_scene {
    sky_heap *heap;
    const sky_component_set *components;
    struct sky_project *project; /* where its prefabs and materials are; may be NULL */
    sky_string *path;            /* of its file, for a play to tell; or NULL. In no hash and no file. */
    sky_string *name;
    uint64_t seed;
    sky_environment environment;
    sky_string *kept, *kept_environment;

    sky_entity *first, *last; /* scene order */
    size_t count;
    sky_id next_id;
    SKY_ARRAY(sky_entity *) slots; /* NULL where free */

    /* Rises when running scripts must be matched with the scene again: an entity with behaviors came or went
     * or got another address; behaviors, a parent or a `process` component changed; a `ui_canvas` came or
     * went; a var was removed; a transaction was rolled back; a play's Wander file changed. Adding a var,
     * enabling, and creating or destroying entities without behaviors leave it alone. */
    uint64_t script_version;

    struct sky_edit *txn;    /* the open transaction, or NULL */
    struct sky_trail *trail; /* hears of each move during a tick that will be shown; else NULL */
    struct sky_store *store; /* memory, indexes and history, which only this layer sees */
} sky_scene;

#define SKY_SCENE_EACH(entity, scene) SKY_EACH(entity, (scene)->first)

/* The heap and the set must outlive the scene. NULL without memory. */
sky_scene *sky_scene_create(sky_heap *heap, const sky_component_set *components);

/* An independent copy, with the same ids and id counter. A play runs on one. NULL without memory. */
sky_scene *sky_scene_clone(const sky_scene *scene);

/* A scene with default settings and a copy of that one entity, as a root and with its id. NULL without
 * memory. */
sky_scene *sky_scene_of_one(const sky_scene *scene, const sky_entity *entity);
void sky_scene_destroy(sky_scene *scene);

/* Everything in the scene that can affect a tick, but for the code of its behaviors, which the play adds. */
void sky_scene_hash(const sky_scene *scene, sky_hasher *hasher);

/* One entity without its behaviors. Replays store this, so it has to stay the same in later versions. */
void sky_entity_hash_visible(const sky_entity *entity, const sky_component_set *components,
                             sky_hasher *hasher);

bool sky_scene_set_name(sky_scene *scene, sky_str name, sky_error *err);
bool sky_scene_set_path(sky_scene *scene, sky_str path, sky_error *err);
void sky_scene_set_seed(sky_scene *scene, uint64_t seed);

/* The environment, to write to at once. */
sky_environment *sky_scene_edit_environment(sky_scene *scene);

/* Finding. None of these slows down with the size of the scene, and none can fail. */

sky_entity *sky_scene_get(const sky_scene *scene, sky_id id);

/* An existing id ("12" or "#12"), else the first exact name, else the first name ignoring case. */
sky_entity *sky_scene_find(sky_scene *scene, sky_str reference);

/* How many entities the reference could mean, by the first of those three rules that matches. The first
 * `capacity` of them go to `matches`, in scene order. */
size_t sky_scene_find_all(const sky_scene *scene, sky_str reference, sky_entity **matches, size_t capacity);

/* The first entity with exactly this name that is marked `unique`. */
sky_entity *sky_scene_find_unique(sky_scene *scene, sky_str name);

typedef struct sky_namesakes {
    sky_entity *first; /* in scene order; NULL for none */
    size_t count;
} sky_namesakes;

/* Those with exactly this name among `top` and its descendants, or only those of them that are `unique`. It
 * takes longer only when the name is common and the subtree is large. */
sky_namesakes sky_subtree_find(const sky_scene *scene, const sky_entity *top, sky_str name, bool unique);

/* The root of the prefab instance that the entity is a member or the root of. NULL when there is none, and
 * for a member that was moved out of it. */
sky_entity *sky_instance_root(const sky_entity *entity);

typedef struct sky_entity_list {
    sky_entity *const *items;
    size_t count;
} sky_entity_list;

/* The entities with a tag, active or not, in scene order. Borrowed until the scene changes. */
sky_entity_list sky_scene_tagged(sky_scene *scene, sky_str tag);
size_t sky_scene_count_tagged(const sky_scene *scene, sky_str tag);

/* The entities with a component, active or not, in scene order. Borrowed until the scene changes. */
sky_entity_list sky_scene_with_component(sky_scene *scene, const sky_component_def *def);

/* Walks a subtree depth first: the entity after `entity` among `top` and its descendants, or NULL. */
sky_entity *sky_subtree_next(const sky_entity *top, const sky_entity *entity);

/* The entity and its descendants. */
size_t sky_subtree_count(const sky_entity *top);

static inline sky_value sky_entity_value(const sky_entity *entity)
{
    return sky_entity_reference(entity->id, entity->slot);
}

/* The entity that a value refers to, or NULL when it is gone. */
static inline sky_entity *sky_scene_resolve(const sky_scene *scene, sky_value reference)
{
    assert(reference.kind == SKY_ENTITY);
    sky_entity *guess = reference.slot < scene->slots.count ? scene->slots.items[reference.slot] : NULL;
    return guess && guess->id == reference.id ? guess : sky_scene_get(scene, reference.id);
}

/* Entities */

/* A root with the next id, last in scene order. An empty name becomes "Entity ID". NULL on failure. */
sky_entity *sky_entity_create(sky_scene *scene, sky_str name, sky_error *err);

/* Copies the entity, under the same parent and with a new name, and its descendants. The copies come last in
 * scene order, depth first. Links among the originals become links among the copies, and the copy of an
 * instance is another instance. NULL on failure. */
sky_entity *sky_entity_duplicate(sky_scene *scene, sky_entity *entity, sky_str name, sky_error *err);

/* Does the same for links that lead from one of several duplicated subtrees into another. `copies` are the
 * unchanged duplicates of `originals`, made in the open transaction if there is one. */
bool sky_copies_link_up(sky_scene *scene, sky_entity *const *originals, sky_entity *const *copies,
                        size_t count, sky_error *err);

/* Removes the entity and its descendants. Outside a transaction it cannot fail. */
bool sky_entity_destroy(sky_scene *scene, sky_entity *entity, sky_error *err);

bool sky_entity_set_name(sky_scene *scene, sky_entity *entity, sky_str name, sky_error *err);
bool sky_entity_set_enabled(sky_scene *scene, sky_entity *entity, bool enabled, sky_error *err);
bool sky_entity_set_unique(sky_scene *scene, sky_entity *entity, bool unique, sky_error *err);

/* Keeps the local transform. NULL makes a root. Fails with invalid_hierarchy or limit_exceeded. */
bool sky_entity_set_parent(sky_scene *scene, sky_entity *entity, sky_entity *parent, sky_error *err);

bool sky_entity_has_tag(const sky_entity *entity, sky_str tag);
bool sky_entity_add_tag(sky_scene *scene, sky_entity *entity, sky_str tag, sky_error *err);
bool sky_entity_remove_tag(sky_scene *scene, sky_entity *entity, sky_str tag, sky_error *err);

/* Vars. No index depends on them and no transaction is open during a tick, so a running script adds to
 * `vars` and writes its slots directly. */

/* NULL when there is no such var. */
sky_json *sky_entity_var_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *entity,
                                 sky_str name);

/* Null removes the var. One that already has this JSON keeps its live value. */
bool sky_entity_set_var(sky_scene *scene, sky_entity *entity, sky_str name, const sky_json *json,
                        sky_error *err);

/* Behaviors */

typedef struct sky_behavior_text {
    sky_str name, intent, source;
    bool enabled;
    const sky_json *extra; /* NULL, or an object of further keys (`spec`, `graph`) to set; null removes one */
    sky_str path;          /* empty for none */
} sky_behavior_text;

/* All of a behavior, to change and set again. Borrowed until the entity's behaviors change. */
sky_behavior_text sky_behavior_text_of(const sky_behavior *behavior);

/* The first one with this name, or NULL. */
const sky_behavior *sky_entity_find_behavior(const sky_entity *entity, sky_str name);

/* Replaces the first one with that name, keeping its further keys, or appends. */
bool sky_entity_set_behavior(sky_scene *scene, sky_entity *entity, const sky_behavior_text *text,
                             sky_error *err);

/* By its place in the list, since a file may give several the same name. */
bool sky_entity_set_behavior_path(sky_scene *scene, sky_entity *entity, size_t index, sky_str path,
                                  sky_error *err);

/* Fails with not_found when there is none. */
bool sky_entity_remove_behavior(sky_scene *scene, sky_entity *entity, sky_str name, sky_error *err);

/* Components */

/* NULL when the entity lacks it. Every entity has a transform. */
const void *sky_entity_component(const sky_entity *entity, const sky_component_def *def);

/* The component that an entity's `color` is in: its mesh, else its light, else one that `gives_color`,
 * else the mesh that it lacks. */
const sky_component_def *sky_colored_component(const sky_entity *entity);

/* The component, to write to at once. A missing one is added with its defaults. NULL on failure. */
void *sky_entity_edit_component(sky_scene *scene, sky_entity *entity, const sky_component_def *def,
                                sky_error *err);

/* For the barrier, before a change of the transform. See trail.h. */
void sky_trail_note(struct sky_trail *trail, const sky_entity *entity);

/* sky_entity_edit_component for the transform. Scripts call it for every move, so the usual case is inline.
 */
static inline sky_transform *sky_entity_edit_transform(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    if (SKY_UNLIKELY(!entity->world_stale || scene->txn))
        return sky_entity_edit_component(scene, entity, &sky_transform_def, err);
    if (SKY_UNLIKELY(scene->trail != NULL))
        sky_trail_note(scene->trail, entity);
    return &entity->transform;
}

/* Does nothing when the entity lacks it. Fails with invalid_value for the transform. */
bool sky_entity_remove_component(sky_scene *scene, sky_entity *entity, const sky_component_def *def,
                                 sky_error *err);

/* Local space to world space. Cached until the entity or an ancestor moves. */
const sky_affine *sky_entity_world(sky_entity *entity);

static inline sky_vec3 sky_entity_world_position(sky_entity *entity)
{
    return entity->parent ? sky_affine_point(sky_entity_world(entity->parent), entity->transform.position)
                          : entity->transform.position;
}
