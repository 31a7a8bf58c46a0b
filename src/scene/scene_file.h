/* The text of a .sky.json file. Paths and the disk are the caller's. */
#pragma once
#include "scene/scene.h"
#include "scene/warnings.h"

#define SKY_SCENE_FORMAT "skywalker.scene"
enum { SKY_SCENE_VERSION = 1 };

struct sky_prefab_cache;

/* A new scene from a file's raw bytes, in any encoding that sky_text_decode reads. `file` is what messages
 * call it, and `warnings` may be NULL. Behaviors are not compiled.
 *
 * NULL on failure: invalid_scene, duplicate_id, scene_too_new, limit_exceeded or out_of_memory. The message
 * starts with "FILE:LINE: " and names the field. */
sky_scene *sky_scene_load(sky_heap *heap, const sky_component_set *components, struct sky_project *project,
                          sky_str bytes, const char *file, sky_warnings *warnings, sky_error *err);

/* The same for the engine and the project of another scene, with the prefabs of a cache that the caller
 * keeps. */
sky_scene *sky_scene_load_beside(const sky_scene *other, struct sky_prefab_cache *prefabs, sky_str bytes,
                                 const char *file, sky_warnings *warnings, sky_error *err);

/* Appends the scene's text. Fails without memory, and with limit_exceeded when the text would be too large
 * to load again. */
bool sky_scene_save(const sky_scene *scene, sky_buf *text, sky_error *err);
