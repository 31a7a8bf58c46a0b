/* Shaders that are compiled when they are first used, and passes that run one over a whole target.
 *
 * A failure is remembered, and all that follows it does nothing, so a caller checks once, at the end. */
#pragma once
#include "render/gl/geometry.h"
#include "render/gl/program.h"
#include "render/gl/target.h"

enum { SKY_GL_MOST_SWITCHES = 8, SKY_GL_MOST_FILTERS = 64 };

/* A software rasterizer runs both sides of a branch, so what a picture does not use is switched off. */
typedef struct sky_gl_recipe {
    const char *name;
    const char *pieces[6];                      /* as for sky_gl_program_build */
    const char *switches[SKY_GL_MOST_SWITCHES]; /* macros, each defined where its bit is set */
} sky_gl_recipe;

typedef struct sky_gl_filters {
    const sky_gl_geometry *geometry;
    sky_error *err; /* the caller sets these two for each picture */
    bool failed;

    struct sky_gl_filter {
        const sky_gl_recipe *recipe;
        unsigned switches;
        GLuint program;
    } compiled[SKY_GL_MOST_FILTERS];
    size_t compilations; /* when the table is full, the oldest makes room */

    GLuint program; /* in use */
    int inputs;     /* that it has been given */
} sky_gl_filters;

/* Writes a #define for each of the switches. */
void sky_gl_recipe_defines(const sky_gl_recipe *recipe, unsigned switches, char *text, size_t size);

/* Puts a program in use, and gives it. */
GLuint sky_gl_filter_use(sky_gl_filters *filters, const sky_gl_recipe *recipe, unsigned switches);

/* Give it a texture for the sampler `name`. They disturb none that the scene is drawn with. */
void sky_gl_filter_read(sky_gl_filters *filters, const char *name, const sky_gl_target *from);
void sky_gl_filter_read_texture(sky_gl_filters *filters, const char *name, GLenum kind, GLuint texture);

/* Gives the target this storage and binds it. False once anything has failed. */
bool sky_gl_filter_aim(sky_gl_filters *filters, sky_gl_target *to, sky_gl_target_spec spec);

/* The same, and covers it with the program, which starts with screen.glsl. */
void sky_gl_filter_run(sky_gl_filters *filters, sky_gl_target *to, sky_gl_target_spec spec);
