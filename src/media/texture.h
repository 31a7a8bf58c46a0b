/* Images to draw with: the project's PNG, JPEG and Radiance HDR files, and those that the engine makes. */
#pragma once
#include "assets/shelf.h"

typedef enum sky_texel_format {
    SKY_TEXELS_RGBA,  /* four bytes; the color is not multiplied by alpha */
    SKY_TEXELS_GREY,  /* one byte, which a shader reads as red */
    SKY_TEXELS_FLOAT, /* four floats, linear */
} sky_texel_format;

typedef struct sky_texture {
    int width, height;
    sky_texel_format format;
    void *texels;   /* in rows from the top */
    bool has_alpha; /* some texel is not opaque */

    /* A renderer keeps its copy for as long as these stay the same. The serial comes from the shelf, or is 0
     * for a texture that lasts one picture. */
    uint64_t serial, revision;
} sky_texture;

/* As sky_shelf_get. A file that is no image is invalid_asset, and too long a side limit_exceeded. It
 * also finds the images in a model, as FILE#PART.MAP. */
const sky_texture *sky_texture_get(const sky_project *project, sky_str reference, sky_error *err);

/* Fills a texture that is zero, but for its serial, from a file's bytes. Messages start with `name`. */
bool sky_texture_decode(sky_texture *texture, sky_str bytes, const char *name, sky_error *err);
void sky_texture_free(sky_texture *texture);
