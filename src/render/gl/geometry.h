/* The primitives on the device, and the drawing of lists of them. */
#pragma once
#include <epoxy/gl.h>

#include "base/error.h"
#include "render/frame.h"

typedef struct sky_gl_geometry {
    GLuint mesh_array, empty_array, instance_buffer;
    struct sky_gl_index_range {
        size_t first, count;
    } ranges[SKY_PRIMITIVE_COUNT][SKY_DETAIL_LEVELS];
} sky_gl_geometry;

bool sky_gl_geometry_start(sky_gl_geometry *geometry, sky_error *err);

/* Once for each picture, before anything of it is drawn. */
bool sky_gl_geometry_prepare(sky_gl_geometry *geometry, const sky_render_frame *frame, sky_error *err);

/* What is on the device goes with the context. */
void sky_gl_geometry_free(sky_gl_geometry *geometry);

/* Draws with the program in use, whose inputs are those of instance.glsl. */
void sky_gl_draw_list(const sky_gl_geometry *geometry, const sky_draw_list *list);

/* Draws a strip of vertices that have no inputs but their number. */
void sky_gl_draw_strip(const sky_gl_geometry *geometry, int vertices);

/* Covers the target, with a program that starts with screen.glsl. */
static inline void sky_gl_draw_screen(const sky_gl_geometry *geometry)
{
    sky_gl_draw_strip(geometry, 3);
}
