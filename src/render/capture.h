/* Taking a picture of a scene, and saying what is in it. */
#pragma once
#include "assets/image.h"
#include "render/style.h"
#include "render/viewport.h"
#include "render/visible.h"
#include "sim/sim.h"

enum { SKY_CAPTURE_MAX_SAMPLES = 64 };

/* Zero is the default wherever it is not a size. */
typedef struct sky_capture_options {
    int width, height; /* 1 to 16,384 */
    int samples;       /* of anti-aliasing for each pixel, up to SKY_CAPTURE_MAX_SAMPLES */

    sky_style style;

    sky_sim *sim; /* whose scene this is, for what its systems show; it may be editing, or NULL */

    /* The first of these that is set gives the view; with none, it is the viewport's camera. */
    const sky_view *view;
    const sky_orbit *orbit;
    sky_entity *camera; /* an entity with a camera component */
    bool scene_camera;  /* the scene's primary camera, if it has one */

    bool skips_visible; /* leaves that list empty, and so cannot annotate */
    bool annotate; /* finds out which visible entities are hidden, and gives the others a box and an #id */
    bool overlays; /* the editor's grid, when the environment's showGrid is on, and the selection */
    sky_entity_list selection; /* outlined, with their descendants */

    sky_warnings *warnings; /* hears of what cannot be drawn as asked */
} sky_capture_options;

/* Zero is the empty capture. */
typedef struct sky_capture {
    sky_image image;
    sky_buf png;              /* the same, encoded */
    sky_visible_list visible; /* nearest first; the entities are borrowed until the scene changes */
    size_t labeled;           /* how many of them got a label */
    sky_vec3 eye, target;
    sky_draw_counts stats;
    double planning_seconds, drawing_seconds; /* without OpenGL, and with it */
} sky_capture;

/* Fills an empty `capture`, which stays empty on failure: invalid_arguments or limit_exceeded for a bad size,
 * render_failed when OpenGL cannot start or draw. */
bool sky_capture_take(sky_capture *capture, sky_viewport *viewport, sky_scene *scene,
                      const sky_capture_options *options, sky_error *err);

/* The same without the PNG. */
bool sky_capture_draw(sky_capture *capture, sky_viewport *viewport, sky_scene *scene,
                      const sky_capture_options *options, sky_error *err);

/* The same without a system's preview or afterimage. */
bool sky_capture_draw_alone(sky_capture *capture, sky_viewport *viewport, sky_scene *scene,
                            const sky_capture_options *options, sky_error *err);

/* Only the view, the stats and the time of planning, which need no OpenGL and no freeing. */
bool sky_capture_plan(sky_capture *capture, const sky_viewport *viewport, sky_scene *scene,
                      const sky_capture_options *options, sky_error *err);

void sky_capture_free(sky_capture *capture);
