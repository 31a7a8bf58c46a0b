/* The drawing of lists of meshes. */
#pragma once
#include "render/gl/skins.h"

typedef struct sky_gl_geometry {
    GLuint empty_array, instance_buffer;
    sky_gl_meshes meshes;
    sky_gl_skins skins;
} sky_gl_geometry;

bool sky_gl_geometry_start(sky_gl_geometry *geometry, sky_error *err);

/* Once for each picture, before anything of it is drawn. */
bool sky_gl_geometry_prepare(sky_gl_geometry *geometry, const sky_render_frame *frame, sky_error *err);

/* What is on the device goes with the context. */
void sky_gl_geometry_free(sky_gl_geometry *geometry);

/* Draws with the program in use, whose inputs are those of instance.glsl. */
void sky_gl_draw_list(const sky_gl_geometry *geometry, const sky_draw_list *list);

/* The same in steps: the list's instances are loaded, and then its batches drawn. */
void sky_gl_load_instances(const sky_gl_geometry *geometry, const sky_draw_list *list);
void sky_gl_draw_batch(const sky_gl_geometry *geometry, const sky_batch *batch);

/* Draws a strip of vertices that have no inputs but their number. */
void sky_gl_draw_strip(const sky_gl_geometry *geometry, int vertices);

/* Covers the target, with a program that starts with screen.glsl. */
static inline void sky_gl_draw_screen(const sky_gl_geometry *geometry)
{
    sky_gl_draw_strip(geometry, 3);
}
