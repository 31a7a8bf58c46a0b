/* Shader programs and their uniforms. */
#pragma once
#include <epoxy/gl.h>

#include "base/error.h"
#include "render/view.h"

/* Pieces of GLSL, which are joined in this order. */
#define SKY_GLSL(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Both stages are built from the same pieces: one with VERTEX defined, the other with FRAGMENT. */
bool sky_gl_program_build(GLuint *program, const char *name, const char *const *pieces, sky_error *err);

/* These set a uniform of the program in use. One that it lacks is passed over. */
void sky_gl_set_int(GLuint program, const char *name, int value);
void sky_gl_set_float(GLuint program, const char *name, float value);
void sky_gl_set_vec2(GLuint program, const char *name, float x, float y);
void sky_gl_set_vec3(GLuint program, const char *name, sky_vec3 value);

/* Binds a texture to a unit, and the sampler `name` to that unit. */
void sky_gl_set_texture(GLuint program, const char *name, int unit, GLenum kind, GLuint texture);

/* OpenGL takes places in a buffer as pointers. */
static inline const void *sky_gl_buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

/* The part of a picture that a target holds: where the picture's own -1..1 lands in the target's. It cuts a
 * large picture into tiles, and shifts a picture by less than a pixel for anti-aliasing. */
typedef struct sky_gl_window {
    float scale_x, scale_y, shift_x, shift_y;
} sky_gl_window;

#define SKY_GL_WHOLE_PICTURE ((sky_gl_window){1, 1, 0, 0})

void sky_gl_set_window(GLuint program, sky_gl_window window);

/* The uniforms of view.glsl. */
void sky_gl_set_view(GLuint program, const sky_view *view);
