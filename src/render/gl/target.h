/* Textures to draw into. */
#pragma once
#include <epoxy/gl.h>

#include "base/error.h"

typedef struct sky_gl_target_spec {
    int width, height;
    GLenum format;
    int samples; /* above 1 for a multisampled texture */
    bool depth;
} sky_gl_target_spec;

/* Half as wide and half as high, rounded up, with one sample and no depth buffer. */
static inline sky_gl_target_spec sky_gl_half_of(sky_gl_target_spec spec, GLenum format)
{
    return (sky_gl_target_spec){(spec.width + 1) / 2, (spec.height + 1) / 2, format};
}

/* Zero is a target that has no storage yet. */
typedef struct sky_gl_target {
    sky_gl_target_spec spec;
    GLuint framebuffer, texture, depth;
} sky_gl_target;

/* Gives the target this storage unless it has it already. Its contents are then undefined. */
bool sky_gl_target_prepare(sky_gl_target *target, sky_gl_target_spec spec, sky_error *err);

/* Directs drawing at all of the target. */
void sky_gl_target_bind(const sky_gl_target *target);

static inline GLenum sky_gl_target_texture_kind(const sky_gl_target *target)
{
    return target->spec.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

/* Binds a texture, which is made if it is 0, to a unit that no shader reads: to be filled. It is filtered. */
void sky_gl_texture_open(GLuint *texture, GLenum kind, GLint wrap);

/* Fails with render_failed when the bound framebuffer cannot be drawn into. */
bool sky_gl_check_framebuffer(int width, int height, sky_error *err);
