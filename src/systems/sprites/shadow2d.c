#include "systems/sprites/shadow2d.h"

#define RAYS_A_RADIAN (SKY_SHADOW_RAYS / (2 * SKY_PI))

static double cross(sky_vec3 a, sky_vec3 b)
{
    return (double)a.x * b.y - (double)a.y * b.x;
}

static size_t wrap(int ray)
{
    return (size_t)(ray + SKY_SHADOW_RAYS) % SKY_SHADOW_RAYS;
}

void sky_shadow2d_find_ways(sky_vec3 ways[SKY_SHADOW_RAYS])
{
    for (int ray = 0; ray < SKY_SHADOW_RAYS; ray++)
        sky_sincos_degrees(((float)ray + 0.5f) * 360 / SKY_SHADOW_RAYS, &ways[ray].y, &ways[ray].x);
}

void sky_shadow2d_clear(sky_shadow2d *shadow)
{
    for (int ray = 0; ray < SKY_SHADOW_RAYS; ray++)
        shadow->rays[ray].x = shadow->radius;
}

/* The first ray that is counter-clockwise of a direction. */
static int ray_after(sky_vec3 way)
{
    return (int)ceil(sky_atan2(way.y, way.x) * RAYS_A_RADIAN - 0.5);
}

void sky_shadow2d_add_edge(sky_shadow2d *shadow, sky_vec3 from, sky_vec3 to)
{
    const sky_vec3 a = sky_vec3_sub(from, shadow->light), b = sky_vec3_sub(to, shadow->light);
    const double area = cross(a, b);
    if (!(area > 0 && area < INFINITY))
        return; /* rays enter the caster here */
    const sky_vec3 edge = sky_vec3_sub(b, a);
    const size_t end = wrap(ray_after(b));
    for (size_t ray = wrap(ray_after(a)); ray != end; ray = (ray + 1) % SKY_SHADOW_RAYS) {
        const double slope = cross(shadow->ways[ray], edge);
        if (area < shadow->rays[ray].x * slope)
            shadow->rays[ray].x = (float)(area / slope);
    }
}

void sky_shadow2d_add_outline(sky_shadow2d *shadow, const sky_vec3 *points, size_t count)
{
    double area = 0;
    bool holds_light = false;
    for (size_t i = 0; i < count; i++) {
        const sky_vec3 a = sky_vec3_sub(points[i], shadow->light);
        const sky_vec3 b = sky_vec3_sub(points[(i + 1) % count], shadow->light);
        area += cross(a, b);
        holds_light ^= (a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0);
    }
    for (size_t i = 0; !holds_light && i < count; i++) {
        const sky_vec3 a = points[i], b = points[(i + 1) % count];
        sky_shadow2d_add_edge(shadow, area > 0 ? a : b, area > 0 ? b : a);
    }
}

void sky_shadow2d_finish(sky_shadow2d *shadow)
{
    for (int ray = 0; ray < SKY_SHADOW_RAYS; ray++) {
        float least = INFINITY, greatest = 0;
        for (int near = ray - shadow->blur - 1; near <= ray + shadow->blur + 1; near++) {
            least = SKY_MIN(least, shadow->rays[wrap(near)].x);
            greatest = SKY_MAX(greatest, shadow->rays[wrap(near)].x);
        }
        shadow->rays[ray].y = least;
        shadow->rays[ray].z = greatest;
    }
}
