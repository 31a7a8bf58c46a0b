#include "systems/sprites/camera2d.h"

#include "scene/link.h"
#include "sim/play.h"
#include "systems/sprites/chance.h"

#define WIDEST_SHAKE 0.15f /* of half the view's height */
enum { SHAKES_A_SECOND = 24 };

/* Half of the view's width and height, in meters. */
static sky_vec3 half_size_of(const sky_entity *entity, const sky_camera2d *settings, sky_screen picture)
{
    const sky_camera *camera = sky_entity_component(entity, &sky_camera_def);
    float half_height = (camera ? camera : (const sky_camera *)sky_camera_def.defaults)->ortho_size;
    if (settings->reference_height > 0) {
        /* A picture that is smaller than the game still shows all of it. */
        const int scale = picture.height / settings->reference_height;
        const float rows =
            scale > 0 ? (float)picture.height / (float)scale : (float)settings->reference_height;
        half_height = rows / settings->pixels_per_unit / 2;
    }
    half_height /= settings->zoom;
    return (sky_vec3){half_height * (float)picture.width / (float)picture.height, half_height};
}

/* A view that is larger than its bounds is centered on them. */
static float confine_axis(float middle, float half, float low, float high)
{
    if (!(low < high))
        return middle;
    return high - low < 2 * half ? (low + high) / 2 : SKY_CLAMP(middle, low + half, high - half);
}

static sky_vec3 confine(sky_vec3 middle, sky_vec3 half, sky_vec4 bounds)
{
    return (sky_vec3){confine_axis(middle.x, half.x, bounds.x, bounds.z),
                      confine_axis(middle.y, half.y, bounds.y, bounds.w), middle.z};
}

/* Following */

static float approach(float from, float goal, float dead_zone, float share)
{
    const float slack = fabsf(dead_zone);
    const float to = SKY_CLAMP(from, goal - slack, goal + slack);
    return share < 1 ? from + (to - from) * share : to;
}

static void follow(sky_sim *sim, sky_entity *entity)
{
    const sky_camera2d *settings = sky_entity_component(entity, &sky_camera2d_def);
    sky_entity *target = sky_link_target(sim->scene, entity, &settings->follow);
    const float dt = sky_entity_dt(sim, entity);
    if (!target || target == entity || dt == 0)
        return;
    const sky_vec3 from = sky_entity_world_position(entity);
    const sky_vec3 goal = sky_vec3_add(sky_entity_world_position(target), settings->offset);
    const float share = settings->smoothing > 0 ? (float)(1 - sky_exp(-dt / (double)settings->smoothing)) : 1;
    sky_vec3 to = {approach(from.x, goal.x, settings->dead_zone.x, share),
                   approach(from.y, goal.y, settings->dead_zone.y, share), from.z};
    to = confine(to, half_size_of(entity, settings, sky_devices_viewport(&sim->input.devices)),
                 settings->bounds);

    sky_affine to_parent = SKY_AFFINE_IDENTITY;
    if (!sky_vec3_is_finite(goal) || !sky_vec3_is_finite(to) || sky_vec3_equal(from, to) ||
        (entity->parent && !sky_affine_invert(sky_entity_world(entity->parent), &to_parent)))
        return;
    sky_error unused; /* no transaction is open */
    sky_entity_edit_transform(sim->scene, entity, &unused)->position = sky_affine_point(&to_parent, to);
}

void sky_move_2d_cameras(sky_sim *sim)
{
    const sky_entity_list cameras = sky_scene_with_component(sim->scene, &sky_camera2d_def);
    for (size_t i = 0; i < cameras.count; i++)
        follow(sim, cameras.items[i]);
}

/* The view */

static sky_vec3 slide(const sky_view *view, sky_vec3 point, float right, float up)
{
    return sky_vec3_add(point,
                        sky_vec3_add(sky_vec3_scale(view->right, right), sky_vec3_scale(view->up, up)));
}

static float way_to_corner(float place, float pixel)
{
    return (float)(floor((double)place / pixel + 0.5) * pixel - place);
}

sky_vec3 sky_snap_to_pixel(const sky_view *view, sky_vec3 point, float pixel)
{
    return slide(view, point, way_to_corner(sky_vec3_dot(point, view->right), pixel),
                 way_to_corner(sky_vec3_dot(point, view->up), pixel));
}

static void shake(sky_view *view, const sky_figure *figure)
{
    const float reach = figure->trauma * figure->trauma * WIDEST_SHAKE * view->half_height;
    const double time = figure->age * SHAKES_A_SECOND;
    view->eye = slide(view, view->eye, reach * sky_waver(0, time), reach * sky_waver(1, time));
}

void sky_adjust_2d_view(sky_view *view, sky_entity *camera, int width, int height, const void *state)
{
    const sky_camera2d *settings = sky_entity_component(camera, &sky_camera2d_def);
    if (!settings)
        return;
    const sky_vec3 half = half_size_of(camera, settings, (sky_screen){width, height});
    view->orthographic = true;
    view->half_width = half.x;
    view->half_height = half.y;
    view->eye = confine(view->eye, half, settings->bounds);
    const sky_figure *figure = sky_figure_find(state, camera);
    if (figure)
        shake(view, figure);
    if (settings->pixel_snap) {
        /* The middle of a picture with an odd side is not the corner of a pixel. */
        const float pixel = 2 * half.y / (float)height;
        view->eye = slide(view, sky_snap_to_pixel(view, view->eye, pixel), (float)(width % 2) * pixel / 2,
                          (float)(height % 2) * pixel / 2);
    }
}
