/* The vertices of one picture's posed parts.
 *
 * The CPU skins each part once, and every pass then draws it with the shaders of any other mesh. Without a
 * GPU that is far cheaper than to fetch the bones again for each vertex in each pass. Equal poses share the
 * work. */
#pragma once
#include "render/frame.h"
#include "render/gl/meshes.h"

/* Zero is none yet. */
typedef struct sky_gl_skins {
    GLuint array, buffer;
    size_t capacity; /* of the buffer, in bytes */
    SKY_ARRAY(struct sky_gl_skin) all;
    sky_index by_key;
    SKY_ARRAY(sky_grip) grips;
} sky_gl_skins;

/* Skins all that the frame's lists hold, whose parts `meshes` must have. False without memory. */
SKY_MUST_CHECK bool sky_gl_skins_prepare(sky_gl_skins *skins, const sky_gl_meshes *meshes,
                                         const sky_render_frame *frame);

/* Binds a vertex array in which the level's first vertex has the number 0. It leaves another buffer bound. */
void sky_gl_skins_bind(const sky_gl_skins *skins, const sky_gl_mesh *mesh, const sky_draw_state *state);

/* What is on the device goes with the context. */
void sky_gl_skins_free(sky_gl_skins *skins);
