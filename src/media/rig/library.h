/* Libraries: a skeleton with its clips, from a model or from a .anim file. */
#pragma once
#include "assets/project.h"
#include "media/rig/clip.h"

typedef struct sky_clip_library {
    sky_skeleton skeleton;
    const sky_bone_clip *clips; /* in the file's order; there may be none */
    size_t clip_count;
} sky_clip_library;

/* Takes a .anim file or a model, as a path, asset:PATH or guid:HEX, and ignores what follows a #. So a mesh
 * component's `mesh` will do, and so does FILE.anim#Clip. Borrowed as by sky_shelf_get.
 *
 * Where a .anim file is missing or foreign, the model of that name beside it is taken. A model without bones
 * is not_found, and a damaged file invalid_asset. To learn whether a mesh has bones, look at `library` in
 * what sky_model_get gives. */
const sky_clip_library *sky_clip_library_get(const sky_project *project, sky_str reference, sky_error *err);

/* The clip with just this name; else the first that matches without case and without a prefix such as
 * `Armature|`; else NULL. The empty name gives the first. */
const sky_bone_clip *sky_clip_library_find(const sky_clip_library *library, sky_str name);

/* The same, but a miss is not_found with a hint. */
const sky_bone_clip *sky_clip_library_require(const sky_clip_library *library, sky_str name, sky_error *err);
