/* One picture of a subject from four sides: in perspective and from the top, from the front and the side. */
#pragma once
#include "render/capture.h"

enum { SKY_FOUR_VIEWS_GAP = 2 /* pixels between the views */ };

/* Zero is the empty picture. */
typedef struct sky_four_views {
    sky_image image;
    sky_bounds bounds; /* of the subject */
    float span;        /* meters across each of the three orthographic views */
} sky_four_views;

/* `focus` is the subject with its descendants, or NULL for the whole scene. `options` are for one view, which
 * is square, and choose no camera. Fails as sky_capture_take does, leaving the picture empty. */
bool sky_four_views_take(sky_four_views *views, sky_viewport *viewport, sky_scene *scene, sky_entity *focus,
                         const sky_capture_options *options, sky_error *err);
