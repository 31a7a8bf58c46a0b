/* Where the sun's shadow maps look.
 *
 * The depths at which the camera sees lit surfaces are cut into slices, and each slice gets a map that is
 * fitted to just those surfaces. So a texel stays near the size of a pixel, whatever the size of the scene.
 * A map turns, grows and moves in steps, which keeps the edges of shadows from crawling as the camera moves.
 */
#pragma once
#include "render/pieces.h"

enum { SKY_MAX_CASCADES = 4 };

/* The share of a map's longer side that is left free all around, for the filter to reach into. */
#define SKY_SHADOW_MARGIN 0.02f

typedef struct sky_cascade {
    sky_view
        view;  /* orthographic. A caster before its near plane still counts, as if it stood on the plane */
    float end; /* the camera depth up to which it serves */
} sky_cascade;

/* The cascades all face the same way, and their eyes lie in a plane through the camera's. */
typedef struct sky_shadow_plan {
    sky_cascade cascades[SKY_MAX_CASCADES];
    int count;
    int side;    /* of each map, in texels */
    float reach; /* the camera depth at which shadows have faded away */
} sky_shadow_plan;

/* There are no cascades when nothing in view could show a shadow. False without memory. */
SKY_MUST_CHECK bool sky_shadows_plan(sky_shadow_plan *plan, const sky_piece_list *pieces, sky_vec3 toward_sun,
                                     const sky_sketch *sketch);
