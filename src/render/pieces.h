/* Pieces: each part of each shape, with the surface and the detail that it is drawn in. */
#pragma once
#include "render/finish.h"
#include "render/sketch.h"
#include "render/stance.h"

/* Laid out as the vertex shaders read it. Colors are linear. */
typedef struct sky_instance {
    sky_affine world;
    sky_vec3 albedo;
    float opacity;
    sky_vec3 emission;
    float detail; /* its level */
    float metallic, roughness;
    int32_t layers;
    int32_t shape; /* its place in the list of shapes */
} sky_instance;

typedef struct sky_piece {
    sky_affine box; /* the shape's */
    float radius;   /* of a ball around that */
    bool casts_shadow, double_sided;
    bool is_backdrop; /* large for its distance, as a floor is */
    const sky_model_part *part;
    const sky_stance *stance; /* NULL at rest */
    const sky_finish *finish;
    sky_instance instance;
    sky_vec3 outline_color;
} sky_piece;

typedef SKY_ARRAY(sky_piece) sky_piece_list;

/* Appends the pieces of all shapes, in their order. Detail follows a shape's size in the picture of `sketch`,
 * in view or not, so that it matches its own shadow. Warns of images that fail. False without memory. */
SKY_MUST_CHECK bool sky_pieces_gather(sky_piece_list *pieces, sky_finish_set *finishes,
                                      const sky_shape_list *shapes, const sky_sketch *sketch);
