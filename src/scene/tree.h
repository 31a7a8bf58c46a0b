/* The scene as a tree. Siblings are in scene order, and "hierarchy order" is depth first. Where a function
 * takes a parent, NULL stands for the roots. */
#pragma once
#include "scene/scene.h"

/* What tells a reader that the scene is no longer as it last saw it. */
typedef struct sky_stamps {
    /* One for each subtree that was added, removed or moved. Outside a transaction each such call counts
     * itself; a transaction counts what it amounts to, when it is committed, undone or redone. */
    uint64_t version;
    uint64_t layout;   /* rises when entities or components come, go or change places */
    uint64_t activity; /* rises when entities may have been enabled, disabled, paused or resumed */
    uint64_t reader;   /* the reader's own mark, to know the scene again; 0 in a new scene and in a clone */
} sky_stamps;

sky_stamps *sky_scene_stamps(sky_scene *scene);

size_t sky_child_count(const sky_scene *scene, const sky_entity *parent);

/* NULL past the last. */
sky_entity *sky_child_at(const sky_scene *scene, const sky_entity *parent, size_t index);
size_t sky_sibling_index(const sky_scene *scene, const sky_entity *entity);

/* Whether the entity is `top` or one of its descendants. */
bool sky_entity_is_within(const sky_entity *entity, const sky_entity *top);

/* Whether `a` comes before `b` in hierarchy order. */
bool sky_entity_precedes(const sky_entity *a, const sky_entity *b);

/* Moves the entity alone in the scene order: to just before `next`, or to the end for NULL. */
bool sky_entity_place_before(sky_scene *scene, sky_entity *entity, sky_entity *next, sky_error *err);

/* Moves it in the scene order as little as gives it this place among its siblings, or else the last. */
bool sky_entity_set_index(sky_scene *scene, sky_entity *entity, size_t index, sky_error *err);

/* Copies a subtree, ids and all, from another scene. The copy of `top`, which it returns, is the last root.
 * NULL on failure, such as duplicate_id. That may leave a part behind, so call it in a transaction. */
sky_entity *sky_scene_graft(sky_scene *scene, const sky_scene *from, const sky_entity *top, sky_error *err);
