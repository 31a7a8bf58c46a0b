/* Comparing and merging scene files.
 *
 * Both work on what a file means: each side is loaded and saved again first, so layout, key order and fields
 * left at their defaults do not count. Prefabs are not expanded, so neither needs the project. */
#pragma once
#include "scene/scene.h"

/* A file's raw bytes, and what messages call it. */
typedef struct sky_scene_text {
    const char *file;
    sky_str bytes;
} sky_scene_text;

/* The caller fills the first three members and frees `text`. */
typedef struct sky_comparison {
    sky_heap *heap;
    const sky_component_set *components;
    sky_arena *arena;

    sky_json *findings; /* an array, in the arena: the differences, or the conflicts */
    sky_buf text;       /* the same for a reader, in whole lines */
} sky_comparison;

/* Finds {entity?, name?, path, change, from?, to?} for each difference. An empty file is an empty scene.
 * Fails when a side does not load. */
bool sky_scene_diff(sky_comparison *comparison, sky_scene_text before, sky_scene_text after, sky_error *err);

/* Merges field by field, and finds {entity?, name?, path, reason} for each conflict. Where two changes
 * conflict, ours stays; where a change meets a deletion, the change does. `merged` gets the text of a scene
 * that loads, or stays empty when ours needs no change. Only the base may be an empty file. */
bool sky_scene_merge(sky_comparison *comparison, sky_scene_text base, sky_scene_text ours,
                     sky_scene_text theirs, sky_buf *merged, sky_error *err);
