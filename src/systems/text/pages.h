/* The distance fields that have been needed so far, packed into textures. */
#pragma once
#include "media/texture.h"
#include "systems/text/distance.h"

typedef struct sky_glyph_cell {
    const sky_texture *page; /* NULL when there is nothing to draw */
    int x, y;                /* on the page */
    int left, top, width, height;
} sky_glyph_cell;

typedef struct sky_glyph_pages sky_glyph_pages;

/* The project's. NULL without memory. */
sky_glyph_pages *sky_glyph_pages_of(const sky_project *project);

/* Makes the field if need be. NULL without memory. */
const sky_glyph_cell *sky_glyph_pages_find(sky_glyph_pages *pages, const sky_glyph_request *request);

/* Whether so many are filled that it is time to start afresh. There is room for as many again, after which
 * glyphs are left out. */
bool sky_glyph_pages_are_crowded(const sky_glyph_pages *pages);

/* Only between two pictures. */
void sky_glyph_pages_clear(sky_glyph_pages *pages);
