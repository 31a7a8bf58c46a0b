/* What to draw, in order: runs of instances that share a mesh and one draw call. */
#pragma once
#include "render/shape.h"

/* Laid out as the vertex shaders read it. Colors are linear. */
typedef struct sky_instance {
    sky_affine world;
    sky_vec3 albedo;
    float opacity;
    sky_vec3 emission;
    float unlit; /* 0 or 1 */
    float metallic, roughness;
    int32_t layers;
    int32_t shape; /* its place in the list of shapes */
} sky_instance;

typedef enum sky_faces { SKY_FRONT_FACES, SKY_BACK_FACES, SKY_BOTH_FACES } sky_faces;

/* What the instances of one draw call have in common. */
typedef struct sky_draw_state {
    sky_primitive primitive;
    int detail;
    sky_faces faces;
    bool mirrored; /* the transforms turn triangles clockwise */
} sky_draw_state;

typedef struct sky_batch {
    sky_draw_state state;
    size_t first, count; /* of the list's instances */
} sky_batch;

/* Zero is the empty list. */
typedef struct sky_draw_list {
    SKY_ARRAY(sky_instance) instances;
    SKY_ARRAY(sky_batch) batches;
} sky_draw_list;

typedef enum sky_draw_pass {
    SKY_PASS_OPAQUE,      /* grouped by state, then from near to far */
    SKY_PASS_SEE_THROUGH, /* from far to near */
    SKY_PASS_SHADOW,      /* casters, grouped by mesh */
} sky_draw_pass;

typedef struct sky_draw_query {
    sky_draw_pass pass;
    const sky_view *view; /* what lies outside is left out */

    /* Detail follows a shape's size in the picture in every pass, so that it matches its own shadow. */
    const sky_view *camera;
    int picture_height;
} sky_draw_query;

/* Fills an empty list. False without memory. */
SKY_MUST_CHECK bool sky_draw_list_build(sky_draw_list *list, const sky_shape_list *shapes,
                                        const sky_draw_query *query);
void sky_draw_list_free(sky_draw_list *list);
