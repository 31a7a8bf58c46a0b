/* Draws lists of meshes in their finishes. A shader is built once for each set of features that it meets. */
#pragma once
#include "render/gl/geometry.h"
#include "render/gl/textures.h"

typedef struct sky_gl_shader {
    const char *name;
    const char *pieces[16];       /* of GLSL, ending in NULL */
    unsigned edition;             /* differs when the pieces do */
    uint32_t heeded;              /* the features of a finish that it acts on */
    uint32_t given, given_if_lit; /* features that all finishes get, and those that are not unlit */

    /* Sets the uniforms that are not the finish's, the first time that a list uses a program. */
    void (*begin)(GLuint program, const void *data);
    const void *data;
} sky_gl_shader;

/* Zero is a painter that has built nothing. */
typedef struct sky_gl_painter {
    SKY_ARRAY(struct sky_gl_variant {
        const char *name;
        unsigned edition;
        uint32_t features;
        GLuint program;
        uint64_t last_list;
    }) variants;
    uint64_t lists; /* that it has drawn */
} sky_gl_painter;

/* Builds the programs that a list needs. */
bool sky_gl_painter_compile(sky_gl_painter *painter, const sky_gl_shader *shader, const sky_draw_list *list,
                            sky_error *err);

/* A finish's maps take the first texture units. */
void sky_gl_painter_draw(sky_gl_painter *painter, const sky_gl_shader *shader, const sky_draw_list *list,
                         const sky_gl_geometry *geometry, sky_gl_textures *textures);

/* What is on the device goes with the context. */
void sky_gl_painter_free(sky_gl_painter *painter);
