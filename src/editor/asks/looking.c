/* The viewport's size and settings, the editor's camera, and picking. */
#include "assets/image.h"
#include "base/real_time.h"
#include "editor/asks/ask.h"
#include "render/camera.h"
#include "tools/pointing.h"

#define USUAL_DISTANCE 10.0f
#define ROOM_AROUND 1.6f /* a framed selection is edited among its neighbors */
#define DROP_REACH 4     /* times the camera's distance from its target */

enum { AIMING_WIDTH = 16, AIMING_HEIGHT = 9 };

bool sky_ask_view(sky_ask *ask, sky_error *err)
{
    size_t kind;
    if (!sky_ask_choice(ask, "gizmo", sky_gizmo_kind_names, &kind, err))
        return false;
    sky_live_view *view = &ask->page->view;
    const int width = (int)sky_ask_number(ask, "width", 1, SKY_IMAGE_MAX_SIDE / 2.0);
    const int height = (int)sky_ask_number(ask, "height", 1, SKY_IMAGE_MAX_SIDE / 2.0);
    if (width != view->width || height != view->height)
        view->moved_at = sky_real_time();
    view->width = width;
    view->height = height;
    view->pixel_ratio = (float)sky_ask_number(ask, "pixelRatio", 1, 2);
    view->scene_camera = sky_ask_flag(ask, "sceneCamera");
    view->gizmo = (sky_gizmo_settings){(sky_gizmo_kind)kind, sky_ask_flag(ask, "local"),
                                       (float)sky_ask_number(ask, "step", 0.001, 1000),
                                       (float)sky_ask_number(ask, "degrees", 0.1, 180)};
    view->shown = 0;
    return true;
}

bool sky_ask_shown(sky_ask *ask, sky_error *err)
{
    (void)err;
    ask->page->view.in_flight -= ask->page->view.in_flight > 0;
    return true;
}

static float amount(const sky_ask *ask, const char *name)
{
    return (float)sky_ask_number(ask, name, -1000, 1000);
}

bool sky_ask_camera(sky_ask *ask, sky_error *err)
{
    (void)err;
    sky_orbit *camera = &ask->workspace->viewport.camera;
    sky_orbit_turn(camera, amount(ask, "yaw"), amount(ask, "pitch"));
    sky_orbit_pan(camera, amount(ask, "right"), amount(ask, "down"));
    sky_orbit_zoom(camera, amount(ask, "zoom"));
    ask->page->view.moved_at = sky_real_time();
    return true;
}

bool sky_ask_frame(sky_ask *ask, sky_error *err)
{
    (void)err;
    sky_workspace *workspace = ask->workspace;
    const sky_sight sight = sky_live_view_sight(&ask->page->view, workspace);
    const float aspect = (float)sight.width / (float)sight.height;
    const sky_entity_list selected = sky_selected_entities(workspace, ask->arena);
    sky_orbit *camera = &workspace->viewport.camera;
    if (selected.count > 0 && !sky_ask_flag(ask, "all")) {
        sky_orbit_frame_entities(camera, sky_workspace_scene(workspace), selected, aspect);
        sky_orbit_zoom(camera, ROOM_AROUND);
    } else {
        sky_orbit_frame_all(camera, sky_workspace_scene(workspace), aspect);
    }
    return true;
}

/* Where a thing that is dropped on the sky goes: on the ground if that is near, else as far as the target. */
static sky_vec3 point_in_the_open(const sky_sight *sight, sky_screen_spot spot, float distance)
{
    const sky_ray ray = sky_sight_ray(sight, spot);
    sky_vec3 point;
    if (sky_sight_meet(sight, spot, (sky_vec3){0, 0, 0}, (sky_vec3){0, 1, 0}, &point) &&
        sky_vec3_distance(point, ray.origin) < DROP_REACH * distance)
        return point;
    return sky_vec3_add(ray.origin, sky_vec3_scale(ray.direction, distance));
}

bool sky_ask_pick(sky_ask *ask, sky_error *err)
{
    const sky_sight sight = sky_live_view_sight(&ask->page->view, ask->workspace);
    sky_hit hit;
    if (!sky_sight_pick(ask->workspace, &sight, sky_ask_spot(ask), &hit, err))
        return false;
    const sky_entity *root = hit.entity ? sky_instance_root(hit.entity) : NULL;
    if (!hit.entity)
        hit.point = point_in_the_open(&sight, sky_ask_spot(ask), ask->workspace->viewport.camera.distance);
    sky_json_add(ask->result, "entity", sky_json_uint(ask->arena, hit.entity ? hit.entity->id : 0));
    sky_json_add(ask->result, "instance", sky_json_uint(ask->arena, root ? root->id : 0));
    sky_json_add(ask->result, "point", sky_point_json(ask->arena, hit.point, 2));
    return true;
}

void sky_aim_at_new_scene(sky_workspace *workspace)
{
    sky_orbit *camera = &workspace->viewport.camera;
    sky_scene *scene = sky_workspace_scene(workspace);
    *camera = SKY_ORBIT_DEFAULT;
    if (!sky_primary_camera(scene)) {
        sky_orbit_frame_all(camera, scene, (float)AIMING_WIDTH / AIMING_HEIGHT);
        return;
    }
    const sky_sight sight = sky_sight_of(workspace, true, AIMING_WIDTH, AIMING_HEIGHT);
    const sky_view *view = &sight.view;
    sky_hit hit;
    sky_error ignored;
    const bool sees_something =
        sky_sight_pick(workspace, &sight, (sky_screen_spot){AIMING_WIDTH / 2.0f, AIMING_HEIGHT / 2.0f}, &hit,
                       &ignored) &&
        hit.entity;
    const float depth = sees_something ? fmaxf(sky_view_from_world(view, hit.point).z, 1) : USUAL_DISTANCE;
    sky_orbit_look(camera, view->eye, sky_view_to_world(view, (sky_vec3){0, 0, depth}));
    if (view->orthographic)
        camera->distance = view->half_height / sky_view_of_orbit(camera, 1).half_height;
    else
        camera->fov = (float)sky_degrees(2 * sky_atan(view->half_height));
    sky_orbit_constrain(camera);
}
