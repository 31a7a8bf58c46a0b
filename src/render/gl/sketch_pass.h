/* Draws the strokes of a frame's sketch. */
#pragma once
#include "render/frame.h"
#include "render/gl/program.h"
#include "render/gl/textures.h"

enum { SKY_GL_MOST_BRUSHES = 32 };

/* Zero is a pass that has drawn nothing. A brush is compiled when it is first used. */
typedef struct sky_gl_sketch_pass {
    GLuint array, buffer, samplers[2]; /* filtered, and nearest */
    struct sky_gl_brush {
        const sky_brush *brush;
        bool on_screen;
        GLuint program;
    } brushes[SKY_GL_MOST_BRUSHES];
    sky_gl_textures *textures;
} sky_gl_sketch_pass;

/* Once for each picture. */
bool sky_gl_sketch_pass_prepare(sky_gl_sketch_pass *pass, sky_gl_textures *textures,
                                const sky_render_frame *frame, sky_error *err);

/* Those on the screen, or those in the world, into the bound target. */
void sky_gl_sketch_pass_draw(const sky_gl_sketch_pass *pass, const sky_render_frame *frame,
                             sky_gl_window window, bool on_screen);
