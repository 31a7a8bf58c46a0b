#include "systems/navigation/chart.h"

enum { MARGIN = 8 };

/* In pixels, with the height kept as z. */
static sky_vec3 project(const sky_nav_chart *chart, sky_vec3 point)
{
    const sky_vec3 inside = sky_vec3_scale(sky_vec3_sub(point, chart->bounds.min), chart->pixels_per_meter);
    return (sky_vec3){inside.x + MARGIN, inside.z + MARGIN, point.y};
}

static bool shows(const sky_nav_chart *chart, sky_vec3 p)
{
    return p.x >= 0 && p.y >= 0 && p.x < (float)chart->image.width && p.y < (float)chart->image.height;
}

/* Where floors lie over each other, the lighter and so the higher one stays. */
static void lighten(sky_nav_chart *chart, sky_vec3 p, sky_pixel color)
{
    sky_pixel *pixel = shows(chart, p) ? sky_image_at(&chart->image, (int)p.x, (int)p.y) : NULL;
    if (pixel && pixel->g < color.g)
        *pixel = color;
}

static void fill_polygon(void *context, const sky_vec3 *corners, int count)
{
    sky_nav_chart *chart = context;
    sky_vec3 points[SKY_NAV_POLYGON_CORNERS];
    sky_bounds box = SKY_BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        sky_bounds_add(&box, points[i] = project(chart, corners[i]));
    const float span = SKY_MAX(sky_bounds_size(&chart->bounds).y, 1);
    const float height = SKY_CLAMP((sky_bounds_center(&box).z - chart->bounds.min.y) / span, 0, 1);
    const sky_pixel color = {(uint8_t)(30 + 100 * height), (uint8_t)(90 + 100 * height),
                             (uint8_t)(150 + 90 * height)};
    const sky_pixel rim = {color.r + 25, color.g + 25, color.b + 15};
    for (int y = (int)box.min.y; y <= (int)box.max.y; y++) {
        for (int x = (int)box.min.x; x <= (int)box.max.x; x++) {
            const sky_vec3 p = {(float)x + 0.5f, (float)y + 0.5f, 0};
            float depth = INFINITY; /* inside the nearest edge */
            for (int i = 0; i < count; i++) {
                const sky_vec3 a = points[i], b = points[(i + 1) % count];
                const sky_vec3 along = sky_vec3_normalize((sky_vec3){b.x - a.x, b.y - a.y, 0});
                depth = SKY_MIN(depth, along.y * (p.x - a.x) - along.x * (p.y - a.y));
            }
            if (depth >= 0)
                lighten(chart, p, depth < 0.6f ? rim : color);
        }
    }
}

bool sky_nav_chart_draw(sky_nav_chart *chart, const sky_nav_map *map, sky_bounds bounds, int size,
                        sky_error *err)
{
    const sky_vec3 meters = sky_bounds_size(&bounds);
    const float scale = (float)(size - 2 * MARGIN) / SKY_MAX(SKY_MAX(meters.x, meters.z), 0.1f);
    *chart = (sky_nav_chart){.bounds = bounds, .pixels_per_meter = scale};
    if (!sky_image_create(&chart->image, (int)roundf(meters.x * scale) + 2 * MARGIN,
                          (int)roundf(meters.z * scale) + 2 * MARGIN, err))
        return false;
    sky_detour_each_polygon(map->mesh, fill_polygon, chart);
    return true;
}

void sky_nav_chart_line(sky_nav_chart *chart, sky_vec3 from, sky_vec3 to, sky_pixel color)
{
    const sky_vec3 a = project(chart, from), b = project(chart, to);
    const float length = fabsf(b.x - a.x) + fabsf(b.y - a.y), longest = 4 * SKY_IMAGE_MAX_SIDE;
    const int steps = length < longest ? (int)length + 1 : -1;
    for (int i = 0; i <= steps; i++) {
        const sky_vec3 p = sky_vec3_add(a, sky_vec3_scale(sky_vec3_sub(b, a), (float)i / (float)steps));
        if (shows(chart, p))
            *sky_image_at(&chart->image, (int)p.x, (int)p.y) = color;
    }
}

void sky_nav_chart_ring(sky_nav_chart *chart, sky_vec3 center, float radius, sky_pixel color)
{
    enum { SIDES = 16 };
    const float shown = SKY_MAX(radius, 2 / chart->pixels_per_meter);
    sky_vec3 previous = {center.x, center.y, center.z + shown};
    for (int i = 1; i <= SIDES; i++) {
        sky_vec3 spoke = {0, 0, 0};
        sky_sincos_degrees((float)i * 360 / SIDES, &spoke.x, &spoke.z);
        const sky_vec3 next = sky_vec3_add(center, sky_vec3_scale(spoke, shown));
        sky_nav_chart_line(chart, previous, next, color);
        previous = next;
    }
}
