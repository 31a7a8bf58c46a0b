#include "editor/gizmo/sight.h"

#include "render/camera.h"
#include "tools/pointing.h"

/* At a flatter angle, a pixel more would be a leap to the horizon. */
#define FLATTEST_SINE 0.02f

sky_sight sky_sight_of(sky_workspace *workspace, bool scene_camera, int width, int height)
{
    sky_scene *scene = sky_workspace_scene(workspace);
    const sky_sim *sim = sky_workspace_is_playing(workspace) ? workspace->sim : NULL;
    sky_entity *camera = scene_camera ? sky_primary_camera(scene) : NULL;
    sky_sight sight = {.width = width, .height = height};
    if (!camera || !sky_view_through(&sight.view, scene, sim, camera, width, height))
        sight.view = sky_view_of_orbit(&workspace->viewport.camera, (float)width / (float)height);
    return sight;
}

bool sky_sight_meet(const sky_sight *sight, sky_screen_spot spot, sky_vec3 on_plane, sky_vec3 normal,
                    sky_vec3 *point)
{
    const sky_ray ray = sky_sight_ray(sight, spot);
    const float slope = sky_vec3_dot(ray.direction, normal);
    if (!(fabsf(slope) >= FLATTEST_SINE))
        return false;
    const float distance = sky_vec3_dot(sky_vec3_sub(on_plane, ray.origin), normal) / slope;
    *point = sky_vec3_add(ray.origin, sky_vec3_scale(ray.direction, distance));
    return distance > 0 && sky_vec3_is_finite(*point);
}

bool sky_sight_pick(sky_workspace *workspace, const sky_sight *sight, sky_screen_spot spot, sky_hit *hit,
                    sky_error *err)
{
    return sky_pick_in_picture(workspace, &sight->view, sight->width, sight->height,
                               sky_sight_ray(sight, spot), hit, err);
}
