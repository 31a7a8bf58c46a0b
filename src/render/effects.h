/* The work that a picture gets: what its scene asks for, as far as its style allows and it would show. */
#pragma once
#include "render/frame.h"

typedef struct sky_effects {
    float scale; /* of the picture's size, at which the scene is drawn */
    int samples;
    bool is_hasty;  /* the cheapest way of doing each thing is taken */
    bool is_graded; /* false for a debug view, whose colors are numbers */

    bool occludes, mirrors; /* ambient occlusion, and screen-space reflections */
    bool meters, blooms;
    bool has_depth_of_field, defocuses; /* the second also by tilt shift */
    bool smooths_edges;                 /* by a filter, for want of samples */
    float sharpening, fringes, grain;
} sky_effects;

/* Surfaces from this roughness on mirror only the sky. */
#define SKY_ROUGHEST_MIRROR 0.5f

/* An instance of this finish mirrors the scene when its roughness is below this. */
float sky_mirror_limit(const sky_finish *finish);
bool sky_batch_mirrors(const sky_draw_list *list, const sky_batch *batch);

sky_effects sky_effects_of(const sky_render_frame *frame);
