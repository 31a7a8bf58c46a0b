/* The lamps of a frame and their clusters, on the device. */
#pragma once
#include <epoxy/gl.h>

#include "render/frame.h"

/* Zero is none yet. */
typedef struct sky_gl_lamps {
    struct sky_gl_table {
        GLuint buffer, texture;
    } lamps, clusters;
} sky_gl_lamps;

void sky_gl_lamps_upload(sky_gl_lamps *lamps, const sky_render_frame *frame);

/* Sets the uniforms of lamps.glsl in the program in use, except for those of the atlas. */
void sky_gl_lamps_expose(const sky_gl_lamps *lamps, GLuint program, const sky_render_frame *frame);
