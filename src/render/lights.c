#include "render/lights.h"

#include "render/radiance.h"
#include "render/shape.h"
#include "scene/parts.h"

#define SUNSET_HEIGHT (-0.08f)

sky_sun sky_sun_of(const sky_environment *environment)
{
    float sin_azimuth, cos_azimuth, height, level;
    sky_sincos_degrees(environment->sun_azimuth, &sin_azimuth, &cos_azimuth);
    sky_sincos_degrees(environment->sun_elevation, &height, &level);
    float daylight = SKY_CLAMP(1 - height / SUNSET_HEIGHT, 0, 1);
    return (sky_sun){
        .direction = {level * sin_azimuth, height, level * cos_azimuth},
        .radiance = sky_radiance(environment->sun_color, environment->sun_intensity * daylight),
    };
}

static sky_vec3 radiance_of(const sky_light *light, float distance)
{
    float strength = light->intensity;
    if (light->distance_fade && light->kind != SKY_LIGHT_DIRECTIONAL)
        strength *= SKY_CLAMP(1 - (distance - light->fade_begin) / light->fade_length, 0, 1);

    sky_vec3 radiance = sky_radiance(light->color, strength);
    if (light->temperature > 0)
        radiance = sky_vec3_mul(radiance, sky_kelvin_tint(light->temperature));
    return light->negative ? sky_vec3_negate(radiance) : radiance;
}

static void set_cone(sky_lamp *lamp, const sky_light *light)
{
    float outer = (float)sky_cos(sky_radians(light->spot_angle));
    float inner =
        light->inner_angle > 0 ? (float)sky_cos(sky_radians(light->inner_angle)) : outer + (1 - outer) / 5;
    lamp->cos_outer = outer;
    lamp->cos_inner = fmaxf(inner, outer + 1e-5f);
}

static sky_lamp lamp_of(const sky_light *light, const sky_affine *world, const sky_view *view)
{
    float distance = sky_vec3_distance(world->origin, view->eye);
    bool directional = light->kind == SKY_LIGHT_DIRECTIONAL;
    sky_lamp lamp = {
        .position = world->origin,
        .range = directional ? 0 : light->range,
        .direction = sky_vec3_normalize(sky_vec3_negate(world->z)),
        .size_squared = light->attenuation == SKY_ATTENUATION_INVERSE_SQUARE ? light->size * light->size : 0,
        .radiance = radiance_of(light, distance),
        .specular = light->specular,
        .cos_outer = -3,
        .cos_inner = -2,
        .layers = light->cull_mask,
        .priority = directional ? -INFINITY : distance - light->range,
    };
    if (light->kind == SKY_LIGHT_SPOT)
        set_cone(&lamp, light);
    return lamp;
}

static bool reaches(const sky_lamp *lamp, const sky_view *view)
{
    float range = lamp->range;
    sky_affine lit = {{range, 0, 0}, {0, range, 0}, {0, 0, range}, lamp->position};
    return sky_vec3_length(lamp->radiance) > 0 && (range == 0 || sky_view_may_see(view, &lit));
}

static void keep(sky_lamp_list *lamps, const sky_lamp *lamp)
{
    if (lamps->count < SKY_MAX_LAMPS) {
        lamps->items[lamps->count++] = *lamp;
        return;
    }
    sky_lamp *farthest = &lamps->items[0];
    for (int i = 1; i < SKY_MAX_LAMPS; i++) {
        if (lamps->items[i].priority > farthest->priority)
            farthest = &lamps->items[i];
    }
    if (lamp->priority < farthest->priority)
        *farthest = *lamp;
}

void sky_lamps_gather(sky_lamp_list *lamps, sky_scene *scene, const sky_view *view, sky_warnings *warnings)
{
    const sky_entity *screen = sky_scene_screen(scene);
    size_t found = 0;
    lamps->count = 0;
    SKY_SCENE_EACH(entity, scene) {
        const sky_light *light = sky_entity_component(entity, &sky_light_def);
        if (!light || !entity->active || !sky_entity_is_on_screen(entity, screen) ||
            !sky_is_drawable(sky_entity_world(entity)))
            continue;
        sky_lamp lamp = lamp_of(light, sky_entity_world(entity), view);
        if (reaches(&lamp, view)) {
            keep(lamps, &lamp);
            found++;
        }
    }
    if (found > SKY_MAX_LAMPS)
        sky_warn(warnings, "", "%zu lights reach the view; the nearest %d are drawn", found, SKY_MAX_LAMPS);
}
