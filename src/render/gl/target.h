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

/* Fails with render_failed when the bound framebuffer cannot be drawn into. */
bool sky_gl_check_framebuffer(int width, int height, sky_error *err);
