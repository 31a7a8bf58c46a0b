/* Prefabs: trees of entities in .prefab.json files, which scenes place as instances. */
#pragma once
#include "base/index.h"
#include "scene/scene.h"
#include "scene/warnings.h"

#define SKY_PREFAB_FORMAT "skywalker.prefab"
enum { SKY_PREFAB_VERSION = 2 };

/* One version of a prefab's file. It never changes, and instances do not point to it. */
typedef struct sky_prefab {
    sky_string *source, *guid; /* its path in the project, and its identity; NULL when only parsed */
    sky_string *text;          /* the file, as compact JSON */
    sky_scene *nodes;          /* depth first, so `nodes->first` is the root; a node's id is its pid */
} sky_prefab;

/* The prefab that a path or a `prefab:`, `asset:` or `guid:` reference names in the scene's project.
 * `warnings` may be NULL. NULL on failure: not_found, invalid_path, or as for sky_prefab_parse. */
sky_prefab *sky_prefab_load(const sky_scene *scene, sky_str reference, sky_warnings *warnings,
                            sky_error *err);

/* The same from a file's raw bytes. The scene lends its heap and its components. NULL on failure:
 * invalid_prefab, limit_exceeded or out_of_memory, with a message that starts with "FILE:LINE: ". */
sky_prefab *sky_prefab_parse(const sky_scene *scene, sky_str bytes, const char *file, sky_warnings *warnings,
                             sky_error *err);

/* Takes NULL too. */
void sky_prefab_free(sky_prefab *prefab);

/* Prefabs that a load, a save, a call or a play has read. Zero is the empty cache. */
typedef struct sky_prefab_cache {
    sky_index entries;
} sky_prefab_cache;

/* The prefab with this guid, which may be empty, or else as sky_prefab_load. Each file is read once, and a
 * failure is remembered too. The cache owns the result. */
const sky_prefab *sky_prefab_cached(sky_prefab_cache *cache, const sky_scene *scene, sky_str guid,
                                    sky_str reference, sky_warnings *warnings, sky_error *err);

/* The prefab as an instance last saw it, from the `baseline` of its root. NULL without memory. */
const sky_prefab *sky_prefab_baseline(sky_prefab_cache *cache, const sky_scene *scene, const sky_entity *root,
                                      sky_error *err);

/* Goes through the files that were asked for, from a cursor of 0. `text` is NULL for one that gave no prefab.
 */
bool sky_prefab_cache_next(const sky_prefab_cache *cache, size_t *cursor, const sky_string **path,
                           const sky_string **text);

void sky_prefab_cache_free(sky_prefab_cache *cache, sky_heap *heap);

/* Adds an instance, last in scene order, and returns its root, which has the prefab's own transform. An empty
 * name takes the prefab root's, and `parent` may be NULL. NULL on failure. */
sky_entity *sky_prefab_instantiate(sky_scene *scene, const sky_prefab *prefab, sky_str name,
                                   sky_entity *parent, sky_error *err);

/* Tells the instances of the prefab at the path `from` that it now lies at `to` and has this guid, and adds
 * their number to `*count`. A failure can leave some of them changed, so call it in a transaction. */
bool sky_instances_repoint(sky_scene *scene, sky_str from, sky_str to, sky_str guid, size_t *count,
                           sky_error *err);
