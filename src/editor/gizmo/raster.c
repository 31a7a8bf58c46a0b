#include "editor/gizmo/raster.h"

#include "render/paint.h"

/* In pixels. */
#define LINE_RADIUS 1.25f
#define KNOB_RADIUS 6.0f
#define ARROW_LENGTH 15.0f
#define REACH 7.0f /* of the pointer, beyond a handle's edge */

static float distance_to_segment(sky_screen_spot p, sky_screen_spot a, sky_screen_spot b)
{
    const float dx = b.x - a.x, dy = b.y - a.y;
    const float along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / fmaxf(dx * dx + dy * dy, 1e-6f);
    const float share = SKY_CLAMP(along, 0, 1);
    return hypotf(p.x - a.x - share * dx, p.y - a.y - share * dy);
}

static float distance_to_polygon(sky_screen_spot p, const sky_screen_spot *corners, int count)
{
    float distance = INFINITY;
    int to_the_left = 0;
    for (int i = 0; i < count; i++) {
        const sky_screen_spot a = corners[i], b = corners[(i + 1) % count];
        distance = fminf(distance, distance_to_segment(p, a, b));
        to_the_left += (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x);
    }
    return to_the_left % count == 0 ? -distance : distance;
}

static float distance_to_tip(sky_screen_spot p, sky_gizmo_kind kind, sky_screen_spot from, sky_screen_spot to)
{
    if (kind == SKY_GIZMO_SCALE)
        return fmaxf(fabsf(p.x - to.x), fabsf(p.y - to.y)) - (KNOB_RADIUS - 1);
    const float length = fmaxf(hypotf(to.x - from.x, to.y - from.y), 1);
    const float dx = (to.x - from.x) / length, dy = (to.y - from.y) / length;
    const sky_screen_spot arrow[] = {{to.x + dx * ARROW_LENGTH, to.y + dy * ARROW_LENGTH},
                                     {to.x - dy * KNOB_RADIUS, to.y + dx * KNOB_RADIUS},
                                     {to.x + dy * KNOB_RADIUS, to.y - dx * KNOB_RADIUS}};
    return distance_to_polygon(p, arrow, SKY_COUNT(arrow));
}

/* From the handle's edge, and negative inside it. */
static float distance_to_handle(sky_screen_spot p, sky_gizmo_kind kind, const sky_handle_shape *shape)
{
    const sky_screen_spot *spots = shape->spots;
    if (shape->count == 1)
        return distance_to_segment(p, spots[0], spots[0]) - KNOB_RADIUS;
    if (shape->count == 4)
        return distance_to_polygon(p, spots, shape->count);
    float distance = shape->count == 2 ? distance_to_tip(p, kind, spots[0], spots[1]) : INFINITY;
    for (int i = 1; i < shape->count; i++)
        distance = fminf(distance, distance_to_segment(p, spots[i - 1], spots[i]) - LINE_RADIUS);
    return distance;
}

sky_handle sky_gizmo_handle_at(const sky_gizmo *gizmo, sky_screen_spot spot)
{
    sky_handle nearest = SKY_HANDLE_COUNT;
    float least = REACH;
    for (sky_handle handle = 0; handle < SKY_HANDLE_COUNT; handle++) {
        const sky_handle_shape shape = sky_gizmo_shape(gizmo, handle);
        const float distance = fmaxf(distance_to_handle(spot, gizmo->settings.kind, &shape), 0);
        if (distance <= least) {
            nearest = handle;
            least = distance;
        }
    }
    return nearest;
}

static void paint_handle(sky_image *image, const sky_gizmo *gizmo, const sky_handle_shape *shape,
                         sky_pixel color)
{
    const float margin = 1.5f * SKY_HANDLE_PIXELS, opacity = shape->count == 4 ? 0.55f : 1;
    const int left = (int)SKY_CLAMP(gizmo->center.x - margin, 0, image->width);
    const int right = (int)SKY_CLAMP(gizmo->center.x + margin, 0, image->width);
    const int top = (int)SKY_CLAMP(gizmo->center.y - margin, 0, image->height);
    const int bottom = (int)SKY_CLAMP(gizmo->center.y + margin, 0, image->height);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const sky_screen_spot middle = {(float)x + 0.5f, (float)y + 0.5f};
            const float distance = fminf(distance_to_handle(middle, gizmo->settings.kind, shape), margin);
            if (distance < 0.5f)
                sky_paint_pixel(sky_image_at(image, x, y), color, opacity * fminf(0.5f - distance, 1));
            else
                x += (int)(distance - 0.5f); /* the pixels up to there cannot be covered */
        }
    }
}

void sky_gizmo_paint(const sky_gizmo *gizmo, sky_handle lit, sky_image *image)
{
    static const sky_pixel axes[] = {{242, 96, 108}, {130, 209, 79}, {76, 154, 255}};
    static const sky_pixel white = {255, 255, 255}, yellow = {255, 225, 77};
    for (sky_handle handle = 0; handle < SKY_HANDLE_COUNT; handle++) {
        const sky_handle_shape shape = sky_gizmo_shape(gizmo, handle);
        paint_handle(image, gizmo, &shape,
                     handle == lit               ? yellow
                     : handle == SKY_HANDLE_VIEW ? white
                                                 : axes[handle % 3]);
    }
}
