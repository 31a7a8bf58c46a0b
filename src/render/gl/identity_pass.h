/* Finds out which shapes a picture really shows. */
#pragma once
#include "render/gl/geometry.h"
#include "render/gl/renderer.h"
#include "render/gl/target.h"

typedef struct sky_gl_identity_pass {
    GLuint program;
    sky_gl_target target;
} sky_gl_identity_pass;

bool sky_gl_identity_pass_start(sky_gl_identity_pass *pass, sky_error *err);

/* As sky_renderer_map. */
bool sky_gl_identity_pass_read(sky_gl_identity_pass *pass, const sky_gl_geometry *geometry,
                               const sky_view *view, const sky_draw_list *list, sky_shape_map *map,
                               sky_error *err);

/* Sets `hidden` on each opaque shape that is in view and yet gets no pixel of a picture of this size. */
bool sky_gl_identity_pass_run(sky_gl_identity_pass *pass, const sky_gl_geometry *geometry,
                              sky_render_frame *frame, int width, int height, sky_error *err);
