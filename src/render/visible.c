#include "render/visible.h"

#include "render/bounds.h"

/* The whole pixels between two places on an axis that runs from -1 to 1; at least one. */
static void find_span(float from, float to, int pixels, int *start, int *length)
{
    float scale = (float)pixels / 2;
    int first = (int)lroundf((SKY_CLAMP(from, -1, 1) + 1) * scale);
    int end = (int)lroundf((SKY_CLAMP(to, -1, 1) + 1) * scale);
    *start = SKY_MIN(first, pixels - 1);
    *length = SKY_MAX(end - *start, 1);
}

static sky_rect screen_box(const sky_hull *hull, const sky_view *view, int width, int height)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (int i = 0; i < hull->count; i++) {
        sky_vec3 point = hull->points[i];
        float spread = sky_view_spread(view, point.z);
        sky_bounds_add(&bounds, (sky_vec3){point.x / (view->half_width * spread),
                                           -point.y / (view->half_height * spread)});
    }
    sky_rect box;
    find_span(bounds.min.x, bounds.max.x, width, &box.x, &box.width);
    find_span(bounds.min.y, bounds.max.y, height, &box.y, &box.height);
    return box;
}

static int nearest_first(const void *left, const void *right)
{
    const sky_visible *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return SKY_COMPARE(a->entity->order, b->entity->order);
}

bool sky_visible_find(sky_visible_list *visible, const sky_shape_list *shapes, const sky_view *view,
                      int width, int height)
{
    for (size_t i = 0; i < shapes->count; i++) {
        const sky_shape *shape = &shapes->items[i];
        sky_hull hull;
        if (!sky_view_clip(view, &shape->box, &hull))
            continue;
        sky_rect box = screen_box(&hull, view, width, height);
        float coverage = (float)(box.width * box.height) / (float)(width * height);
        float distance = sky_vec3_distance(view->eye, shape->box.origin);
        if (!sky_array_push(visible, (sky_visible){shape->entity, box, distance, coverage, shape->hidden}))
            return false;
    }
    if (visible->count > 1)
        qsort(visible->items, visible->count, sizeof(sky_visible), nearest_first);
    return true;
}
