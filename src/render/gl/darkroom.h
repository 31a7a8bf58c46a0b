/* From an exposed film to a print in 8-bit sRGB. */
#pragma once
#include "render/gl/optics.h"
#include "render/gl/tiles.h"

typedef struct sky_gl_darkroom {
    sky_gl_target developed, retouched, enlarged;
    GLuint lut;
    uint64_t lut_serial;
} sky_gl_darkroom;

/* Prints a film that holds this tile, in the tile's size, and leaves the print bound. */
void sky_gl_darkroom_print(sky_gl_darkroom *darkroom, sky_gl_filters *filters, const sky_gl_film *film,
                           const sky_gl_optics *optics, const sky_render_frame *frame,
                           const sky_effects *effects, const sky_gl_tile *tile);

/* How many pixels around it go into a pixel of the print. */
int sky_gl_darkroom_reach(const sky_render_frame *frame, const sky_effects *effects);
