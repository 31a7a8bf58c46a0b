/* What a person sees of the scene, and what lies under their pointer. */
#pragma once
#include "render/raycast.h"
#include "tools/workspace.h"

typedef struct sky_sight {
    sky_view view;
    int width, height; /* in the pixels that the pointer is given in; at least 1 */
} sky_sight;

/* Through the scene's camera, if that is asked for and there is one, and else through the editor's. */
sky_sight sky_sight_of(sky_workspace *workspace, bool scene_camera, int width, int height);

static inline sky_ray sky_sight_ray(const sky_sight *sight, sky_screen_spot spot)
{
    return sky_pixel_ray(&sight->view, spot.x, spot.y, sight->width, sight->height);
}

static inline bool sky_sight_project(const sky_sight *sight, sky_vec3 point, sky_screen_spot *spot)
{
    return sky_view_project(&sight->view, point, sight->width, sight->height, spot);
}

/* Where the ray through a spot meets a plane. False when it runs along the plane or away from it. */
bool sky_sight_meet(const sky_sight *sight, sky_screen_spot spot, sky_vec3 on_plane, sky_vec3 normal,
                    sky_vec3 *point);

/* As sky_pick_shown, for the scene as a picture has it. */
bool sky_sight_pick(sky_workspace *workspace, const sky_sight *sight, sky_screen_spot spot, sky_hit *hit,
                    sky_error *err);
