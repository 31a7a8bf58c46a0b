/* The device's copies of the parts of models. One that goes unused for a while is dropped. */
#pragma once
#include <epoxy/gl.h>

#include "base/index.h"
#include "media/model.h"

/* The locations in instance.glsl. Those of the instance follow. */
enum { SKY_GL_POSITION, SKY_GL_NORMAL, SKY_GL_UV, SKY_GL_TINT, SKY_GL_MITER, SKY_GL_VERTEX_ATTRIBUTES };

/* All levels of a part, one after the other. */
typedef struct sky_gl_mesh {
    uint64_t serial, last_picture;
    GLuint array;
    GLuint indices, vertices, tints, miters; /* buffers, or 0 */
    sky_vec3 *skin_miters;                   /* of a part with bones, once it is outlined */
    size_t first_index[SKY_DETAIL_LEVELS + 1], first_vertex[SKY_DETAIL_LEVELS + 1];
} sky_gl_mesh;

/* Zero is none yet. */
typedef struct sky_gl_meshes {
    SKY_ARRAY(sky_gl_mesh *) all;
    sky_index by_serial;
    uint64_t picture;
} sky_gl_meshes;

void sky_gl_meshes_begin_picture(sky_gl_meshes *meshes);

/* Sees to it that the device has the part, and what its outline needs if it is `outlined`. False without
 * memory. */
SKY_MUST_CHECK bool sky_gl_meshes_need(sky_gl_meshes *meshes, const sky_model_part *part, bool outlined);

/* Of a part that this picture has needed. */
static inline const sky_gl_mesh *sky_gl_mesh_of(const sky_gl_meshes *meshes, const sky_model_part *part)
{
    return sky_index_get(&meshes->by_serial, part->serial);
}

/* What is on the device goes with the context. */
void sky_gl_meshes_free(sky_gl_meshes *meshes);

/* Has an attribute of the bound array read from the bound buffer. */
void sky_gl_point_at_floats(GLuint attribute, int count, size_t stride, size_t offset);
