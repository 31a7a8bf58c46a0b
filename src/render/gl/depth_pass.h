/* The depths of a whole picture's solid meshes, and the ambient occlusion that follows from them. */
#pragma once
#include "render/gl/filter.h"
#include "render/gl/painter.h"

typedef struct sky_gl_depth_pass {
    sky_gl_target depths;            /* in meters */
    sky_gl_target occlusion, across; /* see occlusion.glsl; the second is half blurred */
    sky_gl_painter painter;          /* the renderer frees it */
    sky_gl_textures *textures;       /* the renderer sets this */
} sky_gl_depth_pass;

void sky_gl_depth_pass_draw(sky_gl_depth_pass *pass, sky_gl_filters *filters, const sky_render_frame *frame,
                            int width, int height);

/* From the latest depths. Gives the texture. */
GLuint sky_gl_depth_pass_occlude(sky_gl_depth_pass *pass, sky_gl_filters *filters,
                                 const sky_render_frame *frame);
