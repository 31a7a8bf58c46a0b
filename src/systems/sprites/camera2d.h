/* The 2D camera: where it goes, and what it sees. */
#pragma once
#include "render/view.h"
#include "systems/sprites/state.h"

/* Moves each camera2d toward its target by this tick. */
void sky_move_2d_cameras(sky_sim *sim);

/* As sky_system has it. */
void sky_adjust_2d_view(sky_view *view, sky_entity *camera, int width, int height, const void *state);

/* Moves a point, across an orthographic view, to the nearest corner of a pixel that is `pixel` meters wide.
 * The world's origin is such a corner. */
sky_vec3 sky_snap_to_pixel(const sky_view *view, sky_vec3 point, float pixel);
