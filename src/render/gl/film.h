/* The film, onto which drawings of the scene are exposed. */
#pragma once
#include "render/gl/filter.h"

typedef struct sky_gl_film {
    sky_gl_target sum;          /* see film.glsl */
    const sky_gl_target *light; /* that, or the drawing when there is only one sample */
    float exposure;

    /* Of auto exposure */
    sky_gl_target patches;
    float stops;
    double time;
    bool has_metered;
} sky_gl_film;

/* Before a picture's first drawing. Sets the exposure that the environment asks for, or else 1. */
void sky_gl_film_load(sky_gl_film *film, const sky_render_frame *frame);

/* Adds one of `rounds` drawings, the first of which starts it anew. The drawing must stay until the film has
 * been used. */
void sky_gl_film_expose(sky_gl_film *film, sky_gl_filters *filters, const sky_gl_target *drawing, int round,
                        int rounds);

/* Adapts the exposure to a film that holds the whole picture. */
void sky_gl_film_meter(sky_gl_film *film, sky_gl_filters *filters, const sky_render_frame *frame);

/* Gives the film to the filter in use, which has film.glsl. */
void sky_gl_film_read(const sky_gl_film *film, sky_gl_filters *filters);
