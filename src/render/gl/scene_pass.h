/* The scene's light as it reaches the eye: surfaces, the sky and the grid. */
#pragma once
#include "render/gl/environment.h"
#include "render/gl/lamps.h"
#include "render/gl/shadow_pass.h"

typedef struct sky_gl_scene_pass {
    sky_gl_painter painter;
    GLuint grid; /* a program */
    sky_gl_lamps lamps;
    const sky_gl_shadow_pass *shadows;

    /* The renderer sets these before it starts the pass. */
    const sky_gl_environment *environment;
    sky_gl_textures *textures;
} sky_gl_scene_pass;

bool sky_gl_scene_pass_start(sky_gl_scene_pass *pass, sky_error *err);
void sky_gl_scene_pass_free(sky_gl_scene_pass *pass);

/* Builds those of the frame's programs that no earlier frame needed. The environment must be ready. */
bool sky_gl_scene_pass_compile(sky_gl_scene_pass *pass, const sky_render_frame *frame, sky_error *err);

/* Sends what stays the same for all of a frame's drawings. */
void sky_gl_scene_pass_prepare(sky_gl_scene_pass *pass, const sky_gl_shadow_pass *shadows,
                               const sky_render_frame *frame);

/* Fills the bound target, which has a depth buffer. Drawings with different `rounds` have different noise. */
void sky_gl_scene_pass_draw(sky_gl_scene_pass *pass, const sky_gl_geometry *geometry,
                            const sky_render_frame *frame, sky_gl_window window, int round);
