/* Distance fields of glyphs, measured from their outlines. */
#pragma once
#include "systems/text/fonts.h"

/* A byte of 0 lies this many texels outside the edge, and one of 255 as many inside. */
enum { SKY_FIELD_RANGE = 4 };

typedef struct sky_glyph_request {
    const sky_font *font;
    uint32_t id;
    int texels_per_em;
    int growth; /* moves the edge outward by so many texels */
    bool slanted;
} sky_glyph_request;

typedef struct sky_glyph_field {
    int left, top; /* from the glyph's origin, with y down */
    int width, height;
    uint8_t *texels; /* to free(); NULL for a glyph that is blank, or has a side above the limit */
} sky_glyph_field;

/* False without memory. */
SKY_MUST_CHECK bool sky_glyph_field_make(sky_glyph_field *field, const sky_glyph_request *request,
                                         int longest_side);
