#include "render/lights.h"

#include "render/budget.h"
#include "render/radiance.h"
#include "render/shape.h"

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

sky_ball sky_lamp_reach(const sky_lamp *lamp)
{
    const sky_light *light = &lamp->light;
    if (light->kind != SKY_LIGHT_SPOT || light->spot_angle >= 60)
        return (sky_ball){lamp->position, light->range};

    /* The ball through the tip of the cone and through its rim. */
    float radius = light->range / (2 * (float)sky_cos(sky_radians(light->spot_angle)));
    return (sky_ball){sky_vec3_add(lamp->position, sky_vec3_scale(lamp->direction, radius)), radius};
}

static bool reaches(const sky_lamp *lamp, const sky_view *view)
{
    if (!(sky_vec3_length(lamp->radiance) > 0))
        return false;
    sky_ball reach = sky_lamp_reach(lamp);
    sky_affine lit = {sky_vec3_scale(view->right, reach.radius), sky_vec3_scale(view->up, reach.radius),
                      sky_vec3_scale(view->forward, reach.radius), reach.center};
    return lamp->light.kind == SKY_LIGHT_DIRECTIONAL || sky_view_may_see(view, &lit);
}

static bool add_lamp(sky_lamp_list *lamps, const sky_light *light, const sky_affine *world,
                     const sky_view *view)
{
    if (!sky_is_drawable(world))
        return true;
    float distance = sky_vec3_distance(world->origin, view->eye);
    sky_vec3 direction = sky_vec3_normalize(sky_vec3_negate(world->z));
    if (sky_vec3_length(direction) == 0)
        direction.z = -1;
    sky_lamp lamp = {*light, world->origin, direction, radiance_of(light, distance), distance, lamps->count};
    return !reaches(&lamp, view) || sky_array_push(lamps, lamp);
}

static bool add_glow(sky_lamp_list *lamps, const sky_glow *glow, const sky_view *view)
{
    sky_light light = *(const sky_light *)sky_light_def.defaults;
    light.color = glow->color;
    light.intensity = glow->intensity;
    light.range = fminf(glow->range, SKY_DRAWING_REACH);
    light.cast_shadows = glow->casts_shadows;
    sky_affine world = SKY_AFFINE_IDENTITY;
    world.origin = glow->position;
    return !(glow->range > 0) || add_lamp(lamps, &light, &world, view);
}

/* From the eye to the nearest of what the lamp lights; negative when the eye is within that. */
static float gap_of(const sky_lamp *lamp)
{
    return lamp->light.kind == SKY_LIGHT_DIRECTIONAL ? -INFINITY : lamp->distance - lamp->light.range;
}

static int nearest_first(const void *left, const void *right)
{
    const sky_lamp *a = left, *b = right;
    return gap_of(a) != gap_of(b) ? SKY_COMPARE(gap_of(a), gap_of(b)) : SKY_COMPARE(a->number, b->number);
}

bool sky_lamps_gather(sky_lamp_list *lamps, const sky_sketch *sketch)
{
    bool ok = true;
    SKY_SCENE_EACH(entity, sketch->scene) {
        const sky_light *light = sky_entity_component(entity, &sky_light_def);
        if (ok && light && sky_sketch_shows(sketch, entity))
            ok = add_lamp(lamps, light, sky_entity_world(entity), sketch->view);
    }
    for (size_t i = 0; ok && i < sketch->glows.count; i++)
        ok = add_glow(lamps, &sketch->glows.items[i], sketch->view);
    if (lamps->count > 1)
        qsort(lamps->items, lamps->count, sizeof(sky_lamp), nearest_first);

    const size_t most = sky_budget_of(sketch->style.quality)->lamps;
    if (lamps->count > most) {
        sky_warn(sketch->warnings, "", "%zu lights reach the view; the nearest %zu are drawn", lamps->count,
                 most);
        lamps->count = most;
    }
    return ok;
}
