/* The scene's light as it reaches the eye: surfaces, the sky and the grid. */
#pragma once
#include "render/gl/environment.h"
#include "render/gl/program.h"
#include "render/gl/shadow_pass.h"
#include "render/gl/textures.h"

typedef struct sky_gl_scene_pass {
    GLuint surface, grid; /* programs */
    GLuint lamp_buffer;

    /* The renderer sets these before it starts the pass. */
    const sky_gl_environment *environment;
    sky_gl_textures *textures;
} sky_gl_scene_pass;

bool sky_gl_scene_pass_start(sky_gl_scene_pass *pass, sky_error *err);
void sky_gl_scene_pass_free(sky_gl_scene_pass *pass);

/* Builds those of the frame's programs that no earlier frame needed. */
bool sky_gl_scene_pass_compile(sky_gl_scene_pass *pass, const sky_render_frame *frame, sky_error *err);

/* Sends what stays the same for all of a frame's drawings. */
void sky_gl_scene_pass_prepare(const sky_gl_scene_pass *pass, const sky_gl_shadow_pass *shadows,
                               const sky_render_frame *frame);

/* Fills the bound target, which has a depth buffer. Drawings with different `rounds` have different noise. */
void sky_gl_scene_pass_draw(const sky_gl_scene_pass *pass, const sky_gl_geometry *geometry,
                            const sky_render_frame *frame, sky_gl_window window, int round);
