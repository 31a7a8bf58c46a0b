/* Entities, components and the environment as JSON: the records of tool results and of scene files. */
#pragma once
#include "scene/link.h"
#include "scene/warnings.h"

/* Writing. As with any JSON, the arena has `failed` if memory ran out. */

/* {id, name, parent, enabled, tags, vars, components, unique?, prefab?, behaviors?}, and all that was kept.
 */
sky_json *sky_entity_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *entity);
sky_json *sky_entity_to_json_without_vars(sky_arena *arena, const sky_scene *scene, const sky_entity *entity);
sky_json *sky_environment_to_json(sky_arena *arena, const sky_scene *scene);

/* Replaces the value that a record gives for one of its entity's links. */
void sky_record_set_link(sky_arena *arena, sky_json *record, const sky_link_cursor *at, sky_json *value);

/* {name, intent, source or path, enabled}, and all that was kept. */
sky_json *sky_behavior_to_json(sky_arena *arena, const sky_behavior *behavior);

/* Every field of a component, or one. */
sky_json *sky_fields_to_json(sky_arena *arena, const sky_component_def *def, const void *data);
sky_json *sky_field_to_json(sky_arena *arena, const sky_field *field, const void *data);

/* The JSON Schema of a component or of the environment, with each field's meaning, default and range. */
sky_json *sky_component_schema(sky_arena *arena, const sky_component_def *def);

/* Reading the arguments of a tool call. `warnings` may be NULL. */

/* The entity that an id or a name refers to, with a warning that lists the ids when a name has several
 * matches. NULL on failure: not_found, with a hint, or invalid_value. */
sky_entity *sky_scene_find_json(sky_scene *scene, const sky_json *reference, sky_warnings *warnings,
                                sky_error *err);

/* Applies an object with any of these keys:
 *
 *   name, enabled, unique
 *   parent      an id or a name; 0 makes a root
 *   tags        replaces the list
 *   vars        a merge patch
 *   components  merges field by field, adds a missing component, and removes one that is null
 *   behaviors   replaces the list
 *
 * A number outside its range is clamped with a warning. An unknown key, component, field or primitive is an
 * error with a hint, except that null removes an unknown one that a file brought. A failure can leave part of
 * the patch applied, so apply it in a transaction. */
bool sky_entity_patch(sky_scene *scene, sky_entity *entity, const sky_json *patch, sky_warnings *warnings,
                      sky_error *err);

/* The same for an object of environment fields. */
bool sky_environment_patch(sky_scene *scene, const sky_json *patch, sky_warnings *warnings, sky_error *err);

/* Reading what sky_entity_to_json wrote. */

/* Gives the entity all that the record says and nothing else, by the rules of a file, except for `id` and
 * `parent`, which are the caller's. Links and membership of a prefab are taken as they stand, so records can
 * come in any order. A failure can leave the entity partly filled, so call it in a transaction. */
bool sky_entity_restore(sky_scene *scene, sky_entity *entity, const sky_json *record, sky_error *err);
