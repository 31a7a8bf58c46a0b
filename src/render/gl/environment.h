/* The sky: what it looks like, and the light that it gives to surfaces. */
#pragma once
#include "render/frame.h"
#include "render/gl/geometry.h"
#include "render/gl/program.h"

/* Texture units from here on are the environment's, and keep what it binds throughout a picture. */
enum { SKY_GL_ENVIRONMENT_UNIT = 12 };

typedef struct sky_gl_environment {
    GLuint sky; /* a program */

    /* What a program puts before environment.glsl for this picture, and a number that stands for it. */
    char defines[128];
    unsigned variant;
} sky_gl_environment;

bool sky_gl_environment_start(sky_gl_environment *environment, sky_error *err);

/* The uniforms of fog.glsl, for the program in use. */
void sky_gl_set_fog(GLuint program, const sky_render_frame *frame);

/* Those of environment.glsl. */
void sky_gl_set_environment(const sky_gl_environment *pass, GLuint program, const sky_render_frame *frame);

/* Fills what nothing nearer covers. The depth test is on, and writing to it off. */
void sky_gl_draw_sky(const sky_gl_environment *environment, const sky_gl_geometry *geometry,
                     const sky_render_frame *frame, sky_gl_window window);
