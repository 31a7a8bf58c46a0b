/* The scene's light as it reaches the eye: surfaces, the sky and the grid. */
#pragma once
#include "render/gl/program.h"
#include "render/gl/shadow_pass.h"

typedef struct sky_gl_scene_pass {
    GLuint surface, sky, grid; /* programs */
    GLuint lamp_buffer;
} sky_gl_scene_pass;

bool sky_gl_scene_pass_start(sky_gl_scene_pass *pass, sky_error *err);

/* Sends what stays the same for all of a frame's drawings. */
void sky_gl_scene_pass_prepare(const sky_gl_scene_pass *pass, const sky_gl_shadow_pass *shadows,
                               const sky_frame *frame);

/* Fills the bound target, which has a depth buffer. Drawings with different `rounds` have different noise. */
void sky_gl_scene_pass_draw(const sky_gl_scene_pass *pass, const sky_gl_geometry *geometry,
                            const sky_frame *frame, sky_gl_window window, int round);
