/* The sky: what it looks like, and the light that it gives to surfaces. */
#pragma once
#include "render/atmosphere.h"
#include "render/clouds.h"
#include "render/effects.h"
#include "render/gl/filter.h"

/* Texture units from here on are the environment's and the filters'. */
enum { SKY_GL_ENVIRONMENT_UNIT = 12 };

/* Zero is one that has prepared no picture. */
typedef struct sky_gl_environment {
    /* What a program puts before environment.glsl for this picture, and a number that stands for it. */
    char defines[128];
    unsigned variant;

    GLuint sky; /* a program */
    sky_vec3 top, horizon, ground, sun_disc;
    sky_clouds clouds;

    /* Textures, kept for as long as what they are made from stays the same. */
    GLuint air, panorama, panorama_blurs, cloud_pattern;
    sky_atmosphere atmosphere;
    float sun_height;
    uint64_t panorama_serial;

    /* Textures of the whole picture, which the renderer sets once it has drawn them. */
    GLuint occlusion, sharp_mirror, soft_mirror;
} sky_gl_environment;

/* Once for each picture, before a program that has environment.glsl is compiled. */
void sky_gl_environment_prepare(sky_gl_environment *pass, sky_gl_filters *filters,
                                const sky_render_frame *frame, const sky_effects *effects);

/* The uniforms of fog.glsl, for the program in use. */
void sky_gl_set_fog(GLuint program, const sky_render_frame *frame);

/* Those of environment.glsl. */
void sky_gl_set_environment(const sky_gl_environment *pass, GLuint program, const sky_render_frame *frame);

/* Fills what nothing nearer covers. The depth test is on, and writing to it off. */
void sky_gl_draw_sky(const sky_gl_environment *pass, const sky_gl_geometry *geometry,
                     const sky_render_frame *frame, sky_gl_window window);
