/* Writing a prefab's file. */
#pragma once
#include "scene/prefab/instance.h"

/* Each of these appends the file's text. They fail without memory, and with invalid_prefab for a tree that
 * holds an instance whose prefab is missing. */

/* The whole tree of `top`, with any instances in it flattened, and its root at the origin. `former`, which
 * may be NULL, pairs the tree with the file that it replaces, whose pids and unknown keys then carry over. */
bool sky_prefab_write_tree(sky_arena *arena, const sky_scene *scene, const sky_entity *top,
                           const sky_instance *former, sky_buf *text, sky_error *err);

/* The same for the tree of an instance, but the prefab's root keeps its name and its transform. */
bool sky_prefab_write_instance(sky_arena *arena, const sky_instance *instance, sky_buf *text, sky_error *err);

/* The instance's prefab, changed only by these of its overrides. */
bool sky_prefab_write_overrides(sky_arena *arena, const sky_instance *instance, const sky_json *overrides,
                                sky_buf *text, sky_error *err);

/* Makes the tree an instance of the prefab that was written from it. */
bool sky_prefab_link_tree(sky_arena *arena, sky_scene *scene, const sky_prefab *prefab, sky_entity *top,
                          sky_error *err);
