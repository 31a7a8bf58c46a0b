/* Everything that one picture is drawn from. Building it touches no graphics API, and drawing it no entity.
 */
#pragma once
#include "render/clusters.h"
#include "render/lamp_shadows.h"
#include "render/shadows.h"

typedef struct sky_render_frame {
    /* The caller sets these, and leaves the rest zero. */
    sky_view view;
    int32_t layers; /* that are drawn */
    int width, height;
    int samples;
    sky_style style;
    const sky_sim *sim; /* of a scene that is being played; else NULL */
    double alpha, time; /* as a sketch has them */
    bool grid;
    bool finds_hidden;                   /* drawing marks the shapes that it does not show */
    const struct sky_panorama *panorama; /* of an hdri sky, or NULL */
    const struct sky_lut *lut;           /* to grade with, or NULL */

    const sky_environment *environment;
    sky_sketch sketch;
    sky_sun sun;
    sky_lamp_list lamps;
    sky_lamp_shadows lamp_shadows;
    sky_clusters clusters;
    sky_wardrobe wardrobe;
    sky_poser poser;
    sky_shape_list shapes;
    sky_finish_set finishes;
    sky_piece_list pieces;
    sky_draw_list opaque, cutouts, see_through, outlines;
    sky_shadow_plan shadows;
    sky_draw_list casters[SKY_MAX_CASCADES];
} sky_render_frame;

/* The frame borrows from the scene. Free it after a failure too, which is a lack of memory. */
SKY_MUST_CHECK bool sky_frame_build(sky_render_frame *frame, sky_scene *scene, sky_warnings *warnings);
void sky_frame_free(sky_render_frame *frame);

/* The lists that are seen, then those of the sun's casters, then those of the lamps'. NULL past the last. */
const sky_draw_list *sky_frame_list(const sky_render_frame *frame, size_t index);

/* What one drawing of a frame's meshes and their shadows comes to. */
typedef struct sky_draw_counts {
    size_t draw_calls, triangles, instances;
    size_t lights, shadowed_lights; /* besides the sun */
} sky_draw_counts;

sky_draw_counts sky_draw_counts_of(const sky_render_frame *frame);
