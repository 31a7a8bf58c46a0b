/* The film: drawings of the scene are exposed onto it, and it is then developed into sRGB. */
#pragma once
#include "render/gl/geometry.h"
#include "render/gl/program.h"
#include "render/gl/target.h"

enum { SKY_GL_BLOOM_LEVELS = 8 };

typedef struct sky_gl_film {
    GLuint expose, expose_samples, bloom_pick, bloom_shrink, bloom_grow, develop; /* programs */
    sky_gl_target light;                                                          /* see film.glsl */
    sky_gl_target print;                                                          /* 8-bit sRGB */
    sky_gl_target bloom[SKY_GL_BLOOM_LEVELS]; /* each half the size of the last */
    GLuint glow;                              /* the texture of finished bloom */
} sky_gl_film;

bool sky_gl_film_start(sky_gl_film *film, sky_error *err);

/* Loads a blank film. The bloom of the last one stays. */
bool sky_gl_film_load(sky_gl_film *film, int width, int height, sky_error *err);

/* Adds a drawing of the film's size. */
void sky_gl_film_expose(const sky_gl_film *film, const sky_gl_geometry *geometry,
                        const sky_gl_target *drawing, const sky_environment *environment);

/* Makes the bloom, from a film that holds the whole picture. */
bool sky_gl_film_bloom(sky_gl_film *film, const sky_gl_geometry *geometry, const sky_environment *environment,
                       sky_error *err);

/* Develops a film that holds this window of the picture, and leaves the print bound for reading. */
void sky_gl_film_develop(const sky_gl_film *film, const sky_gl_geometry *geometry,
                         const sky_environment *environment, sky_gl_window window);
