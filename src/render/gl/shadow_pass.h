/* The shadow maps of the sun and of lamps. One that would come out as it is is not drawn again. */
#pragma once
#include "render/gl/painter.h"
#include "render/gl/program.h"

typedef struct sky_gl_shadow_pass {
    sky_gl_painter painter;
    GLuint framebuffer;
    GLuint comparing_sampler, plain_sampler;

    GLuint maps; /* a layer for each cascade */
    int side, layers;
    uint64_t layer_digests[SKY_MAX_CASCADES]; /* of what they hold */

    GLuint atlas; /* of the lamps */
    int atlas_width, atlas_height;
    struct sky_gl_digests {
        uint64_t items[SKY_MAX_LAMP_SHADOWS * SKY_CUBE_FACES];
        size_t count;
    } in_atlas;

    sky_gl_textures *textures; /* the renderer sets this before it starts the pass */
} sky_gl_shadow_pass;

bool sky_gl_shadow_pass_start(sky_gl_shadow_pass *pass, sky_error *err);
void sky_gl_shadow_pass_free(sky_gl_shadow_pass *pass);
bool sky_gl_shadow_pass_draw(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                             const sky_render_frame *frame, sky_error *err);

/* Sets the uniforms of shadow.glsl, and those of the atlas, in the program in use. */
void sky_gl_shadow_pass_expose(const sky_gl_shadow_pass *pass, GLuint program, const sky_render_frame *frame);

/* Draws only the depth of a list, holes and all, into the bound target. */
bool sky_gl_draw_depth(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry, const sky_draw_list *list,
                       const sky_view *view, sky_gl_window window, sky_error *err);
