#include "render/camera.h"

#include "render/shape.h"
#include "scene/parts.h"
#include "sim/system.h"

sky_entity *sky_primary_camera(sky_scene *scene)
{
    const sky_entity *screen = sky_scene_screen(scene);
    const sky_entity_list holders = sky_scene_with_component(scene, &sky_camera_def);
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        const sky_camera *camera = sky_entity_component(entity, &sky_camera_def);
        if (camera->primary && entity->active && sky_entity_is_on_screen(entity, screen))
            return entity;
    }
    return NULL;
}

static float half_height_of(float fov)
{
    return (float)sky_tan(sky_radians(fov) / 2);
}

bool sky_view_of_camera(sky_view *view, sky_entity *entity, float aspect)
{
    const sky_camera *camera = sky_entity_component(entity, &sky_camera_def);
    const sky_affine *world = sky_entity_world(entity);
    sky_vec3 forward = sky_vec3_normalize(sky_vec3_negate(world->z));
    if (!sky_is_drawable(world) || sky_vec3_length(forward) == 0)
        return false;

    float half_height = camera->orthographic ? camera->ortho_size : half_height_of(camera->fov);
    *view = (sky_view){
        .eye = world->origin,
        .half_width = half_height * aspect,
        .half_height = half_height,
        .near = camera->near_plane,
        .far = fmaxf(camera->far_plane, camera->near_plane * 1.01f),
        .orthographic = camera->orthographic,
    };
    sky_view_aim(view, forward, sky_vec3_normalize(world->y));
    return true;
}

bool sky_view_through(sky_view *view, const sky_scene *scene, const sky_sim *sim, sky_entity *camera,
                      int width, int height)
{
    if (!sky_view_of_camera(view, camera, (float)width / (float)height))
        return false;
    SKY_SYSTEMS_EACH(system, scene->components) {
        if ((*system)->adjust_view)
            (*system)->adjust_view(view, camera, width, height, sky_system_state(sim, *system));
    }
    return true;
}

sky_view sky_view_of_orbit(const sky_orbit *orbit, float aspect)
{
    /* The clipping planes follow the distance, so that a brooch and a city both get a precise depth buffer.
     */
    float half_height = half_height_of(orbit->fov);
    sky_view view = {
        .eye = sky_orbit_eye(orbit),
        .half_width = half_height * aspect,
        .half_height = half_height,
        .near = orbit->distance / 100,
        .far = fmaxf(orbit->distance * 50, 2000),
    };
    sky_view_aim(&view, sky_orbit_forward(orbit), (sky_vec3){0, 1, 0});
    return view;
}
