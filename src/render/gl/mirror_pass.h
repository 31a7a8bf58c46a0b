/* Screen-space reflections: what each smooth surface of a picture mirrors of the rest of that picture. */
#pragma once
#include "render/gl/filter.h"

typedef struct sky_gl_mirror_pass {
    sky_gl_target scene; /* the caller draws the whole picture here, in the size of its depths */
    sky_gl_target traced, smeared;
    sky_gl_target sharp, soft; /* for environment.glsl */
} sky_gl_mirror_pass;

void sky_gl_mirror_pass_draw(sky_gl_mirror_pass *pass, sky_gl_filters *filters, const sky_render_frame *frame,
                             const sky_gl_target *depths);
