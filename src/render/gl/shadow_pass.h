/* The sun's shadow maps. */
#pragma once
#include "render/frame.h"
#include "render/gl/geometry.h"
#include "render/gl/textures.h"

typedef struct sky_gl_shadow_pass {
    GLuint program, framebuffer;
    GLuint maps; /* a layer for each cascade */
    GLuint comparing_sampler, plain_sampler;
    int size, layers;

    sky_gl_textures *textures; /* the renderer sets this before it starts the pass */
} sky_gl_shadow_pass;

bool sky_gl_shadow_pass_start(sky_gl_shadow_pass *pass, sky_error *err);
bool sky_gl_shadow_pass_draw(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                             const sky_render_frame *frame, sky_error *err);

/* Sets the uniforms of shadow.glsl in the program in use. */
void sky_gl_shadow_pass_expose(const sky_gl_shadow_pass *pass, GLuint program, const sky_render_frame *frame);
