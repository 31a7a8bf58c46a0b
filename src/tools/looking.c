#include "tools/looking.h"

#include "render/camera.h"
#include "tools/workspace.h"

const char *const sky_view_names[] = {"editor", "scene", NULL};

static sky_vec3 point_or(const sky_json *point, sky_vec3 fallback)
{
    return point ? (sky_vec3){(float)sky_json_at(point, 0)->number, (float)sky_json_at(point, 1)->number,
                              (float)sky_json_at(point, 2)->number}
                 : fallback;
}

bool sky_aim_orbit(sky_orbit *orbit, const sky_json *arguments, sky_error *err)
{
    const sky_json *from = sky_json_get(arguments, "eye"), *to = sky_json_get(arguments, "target");
    const sky_json *fov = sky_json_get(arguments, "fov");
    if (fov)
        orbit->fov = (float)fov->number;
    if (!from && !to)
        return true;
    const sky_vec3 eye = point_or(from, sky_orbit_eye(orbit)), target = point_or(to, orbit->target);
    if (sky_vec3_equal(eye, target))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "eye and target are the same point, so there is no direction to look in");
    sky_orbit_look(orbit, eye, target);
    return true;
}

void sky_choose_view(sky_call *call, sky_str name, sky_capture_options *options)
{
    const bool is_asked_for = sky_str_is(name, "scene");
    options->scene_camera = name.size > 0 ? is_asked_for : sky_workspace_is_playing(call->workspace);
    if (is_asked_for && !options->camera && !sky_primary_camera(call->scene))
        sky_warn(call->warnings, "", "the scene has no active primary camera, so this is the editor's view");
}
