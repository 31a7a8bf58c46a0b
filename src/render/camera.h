/* From cameras to views. `aspect` is the picture's width over its height. */
#pragma once
#include "render/orbit.h"
#include "render/view.h"
#include "sim/sim.h"

/* The first active entity on the screen whose camera is primary, or NULL. */
sky_entity *sky_primary_camera(sky_scene *scene);

/* The entity must have a camera. False when its transform gives it no place or no direction. */
bool sky_view_of_camera(sky_view *view, sky_entity *entity, float aspect);

/* The same in a picture of this size, as the systems adjust it. `sim` may be NULL. */
bool sky_view_through(sky_view *view, const sky_scene *scene, const sky_sim *sim, sky_entity *camera,
                      int width, int height);

sky_view sky_view_of_orbit(const sky_orbit *orbit, float aspect);
