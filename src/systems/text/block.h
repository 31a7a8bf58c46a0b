/* What a block is made of, which typeset.h hides. */
#pragma once
#include "systems/text/typeset.h"

/* What tags do to the ink's color. */
typedef struct sky_text_tint {
    sky_color color; /* its alpha always counts */
    bool recolors;
} sky_text_tint;

/* A glyph, or else an underline or a strike. */
typedef struct sky_set_glyph {
    const struct sky_font *font; /* NULL for such a bar */
    uint32_t id;
    bool thickened, slanted;
    float size;
    float x, baseline;
    float drop;  /* below the baseline: of a glyph's origin, or of a bar's middle */
    float width; /* of a bar */
    sky_text_tint tint;
    uint32_t offset; /* of its first letter in the text */
} sky_set_glyph;

/* A place where the caret can stand. They are in the order of the text, and each line has one. */
typedef struct sky_text_stop {
    uint32_t offset, line;
    float x;
} sky_text_stop;
