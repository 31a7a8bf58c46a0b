/* All that was read from a glTF, GLB, OBJ, PLY or STL file, under the `import` settings of its .meta file. */
#pragma once
#include "base/arena.h"
#include "media/model.h"
#include "media/rig/library.h"

enum { SKY_MODEL_MAX_TRIANGLES = 10000000, SKY_MODEL_MAX_PARTS = 4096, SKY_MODEL_MAX_FLAWS = 8 };

typedef struct sky_model_file {
    sky_arena arena;
    sky_model whole;
    sky_model_part *parts; /* one for each material, with names that differ; none in a file of clips alone */
    sky_model *alone;      /* each of those as a model, where it lies in the whole */
    sky_model_surface *surfaces;
    sky_texture *textures;
    size_t part_count, surface_count, texture_count;

    bool rigged;                            /* it has a skin */
    sky_clip_library library;               /* zero when it has no bones */
    const char *flaws[SKY_MODEL_MAX_FLAWS]; /* what was missing or left out, up to a NULL or the end */
} sky_model_file;

/* As sky_shelf_get, and ignores a #part. A file that cannot be read is invalid_asset or limit_exceeded. */
const sky_model_file *sky_model_file_get(const sky_project *project, sky_str reference, sky_error *err);

/* The whole, or the #part that has this name or else this number. */
const sky_model *sky_model_file_part(const sky_project *project, sky_str reference, sky_error *err);

/* The image that FILE#PART.MAP names. */
const sky_texture *sky_model_file_image(const sky_project *project, sky_str reference, sky_error *err);
