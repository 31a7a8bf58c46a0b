/* Pieces of images: a whole one, a cell of a sheet, or a frame of an .atlas.json file. */
#pragma once
#include "base/index.h"
#include "base/json.h"
#include "media/texture.h"

/* In pixels, from the top left. */
typedef struct sky_area {
    float x, y, width, height;
} sky_area;

typedef struct sky_cutout {
    const sky_texture *texture; /* borrowed from the shelf */
    sky_area area;              /* in the texture */

    /* Where `area` lay in the picture before its empty edges were trimmed, and that picture's size. */
    float left, top, whole_width, whole_height;
    const char *normal_map; /* the path of the atlas's own, or NULL */
} sky_cutout;

/* What "IMAGE", "ATLAS#frame" or "ATLAS" shows; the last is its first frame. Fails as sky_texture_get does,
 * and with not_found and a hint for a frame that the atlas lacks. */
bool sky_cutout_find(const sky_project *project, sky_str reference, sky_cutout *cutout, sky_error *err);

/* The same for a frame by its name, else by its index; an empty name is the first. */
bool sky_cutout_from_atlas(const sky_project *project, sky_str reference, sky_str name, sky_cutout *cutout,
                           sky_error *err);

/* All of an area, with nothing trimmed. */
sky_cutout sky_cutout_of(const sky_texture *texture, sky_area area);

/* The corners of its area in the texture, as a quad's `uv` has them. */
sky_vec4 sky_cutout_uv(const sky_cutout *cutout);

/* Atlas files */

typedef struct sky_atlas_frame {
    sky_str name;
    sky_area area;
    float offset[2], source[2];
} sky_atlas_frame;

typedef struct sky_sprite_atlas {
    sky_arena arena;
    const char *path, *image, *normal_map; /* relative to the project; the last may be NULL */
    sky_atlas_frame *frames;               /* in the order of the file; at least one */
    size_t count;
    sky_index by_name; /* by its hash */
} sky_sprite_atlas;

/* Told by the ending. */
bool sky_names_atlas(sky_str reference);

/* Fills an atlas that is zero, and is to be freed after a failure too. */
bool sky_sprite_atlas_read(sky_sprite_atlas *atlas, const char *path, sky_str bytes, sky_error *err);
void sky_sprite_atlas_free(sky_sprite_atlas *atlas);

/* As sky_shelf_get. */
const sky_sprite_atlas *sky_sprite_atlas_get(const sky_project *project, sky_str reference, sky_error *err);
