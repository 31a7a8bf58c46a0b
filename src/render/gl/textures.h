/* The device's copies of textures. One that goes unused for a while is dropped. */
#pragma once
#include <epoxy/gl.h>

#include "media/texture.h"

enum { SKY_GL_IDLE_PICTURES = 600 };

typedef enum sky_gl_texture_use {
    SKY_GL_COLORS,        /* read as linear light */
    SKY_GL_NUMBERS,       /* read as they are */
    SKY_GL_PREMULTIPLIED, /* the same, with an RGBA color multiplied by its alpha */
    SKY_GL_TEXTURE_USES
} sky_gl_texture_use;

/* Zero is none yet. */
typedef struct sky_gl_textures {
    SKY_ARRAY(struct sky_gl_texture *) all;
    sky_index by_key;
    uint64_t picture;
    GLuint white;
} sky_gl_textures;

void sky_gl_textures_begin_picture(sky_gl_textures *textures);

/* It repeats, and is filtered through mipmaps unless it is of floats or grey. White for NULL, and when memory
 * runs out. Changes what is bound to the active unit. */
GLuint sky_gl_texture_of(sky_gl_textures *textures, const sky_texture *texture, sky_gl_texture_use use);

/* What is on the device goes with the context. */
void sky_gl_textures_free(sky_gl_textures *textures);
