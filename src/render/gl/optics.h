/* Light that a lens spreads over the picture: bloom, and what is out of focus.
 *
 * Both are made from a film that holds the whole picture, and serve each of its tiles. */
#pragma once
#include "render/effects.h"
#include "render/gl/film.h"

enum { SKY_GL_BLOOM_LEVELS = 8 };

typedef struct sky_gl_optics {
    sky_gl_target bloom[SKY_GL_BLOOM_LEVELS]; /* each half the size of the last */
    const sky_gl_target *glow;                /* the one that holds the finished bloom */
    sky_gl_target blurred, gathered;          /* see focus.glsl; the first is finished */
} sky_gl_optics;

void sky_gl_optics_bloom(sky_gl_optics *optics, sky_gl_filters *filters, const sky_gl_film *film,
                         const sky_environment *environment);

/* `depths` are of half the film's size, and are read only for depth of field. */
void sky_gl_optics_defocus(sky_gl_optics *optics, sky_gl_filters *filters, const sky_gl_film *film,
                           const sky_gl_target *depths, const sky_render_frame *frame,
                           const sky_effects *effects);
