/* Links: the fields of components that refer to entities.
 *
 * A link means the entity with its id. Without one it means an entity with its name: the first in the
 * holder's prefab instance, else below the holder, else below the holder's parent, else in the scene. Binding
 * gives the link that entity's id, unless the name is shared and none of its bearers is near. */
#pragma once
#include "scene/scene.h"

/* NULL for none. `holder` is the entity whose component has the link. */
sky_entity *sky_link_target(const sky_scene *scene, const sky_entity *holder, const sky_link *link);

/* The same, but NULL also where binding would leave the link as it is. */
sky_entity *sky_link_sure_target(const sky_scene *scene, const sky_entity *holder, const sky_link *link);

/* The same, but NULL wherever the answer depends on the scene's order. */
sky_entity *sky_link_only_target(const sky_scene *scene, const sky_entity *holder, const sky_link *link);

/* {id, name} of the target, {name} when that is all there is to go by, or null. */
sky_json *sky_link_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *holder,
                           const sky_link *link);

/* What the link itself holds, in the same form. */
sky_json *sky_link_stored_json(sky_arena *arena, const sky_link *link);

typedef struct sky_link_cursor {
    sky_component *component;
    const sky_field *field;
    sky_link *link;
} sky_link_cursor;

/* Moves to the entity's next link. False when there is no more. */
bool sky_link_advance(sky_link_cursor *at);

#define SKY_LINK_EACH(at, entity) \
    for (sky_link_cursor at = {(entity)->components}; sky_link_advance(&(at));) // NOLINT

/* Changing. The holder must have passed the barrier. */

/* NULL makes it none. */
void sky_link_point(sky_heap *heap, sky_link *link, const sky_entity *target);

/* Sets both parts, and does not bind. False, changing nothing, without memory. */
SKY_MUST_CHECK bool sky_link_set(sky_heap *heap, sky_link *link, sky_id id, sky_str name);

void sky_link_bind(const sky_scene *scene, const sky_entity *holder, sky_link *link);
void sky_links_bind(const sky_scene *scene, const sky_entity *holder);

/* From a script's entity, name or none. Fails, changing nothing, with type_mismatch or destroyed_entity. */
bool sky_link_set_value(const sky_scene *scene, const sky_entity *holder, const sky_field *field, void *data,
                        sky_value value, sky_error *err);

typedef struct sky_rename_effect {
    size_t following; /* links that hold the entity's id */
    size_t broken;    /* links that hold only its former name */
} sky_rename_effect;

/* After a rename: gives the links that follow the entity its new name to fall back on, and counts them. */
bool sky_links_follow_rename(sky_scene *scene, const sky_entity *entity, sky_str former,
                             sky_rename_effect *effect, sky_error *err);
