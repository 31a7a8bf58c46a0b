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

static bool add(sky_visible_list *visible, const sky_render_frame *frame, sky_mark mark, bool hidden)
{
    sky_hull hull;
    if (!sky_view_clip(&frame->view, &mark.box, &hull))
        return true;
    sky_rect box = screen_box(&hull, &frame->view, frame->width, frame->height);
    float coverage = (float)(box.width * box.height) / (float)(frame->width * frame->height);
    float distance = sky_vec3_distance(frame->view.eye, mark.box.origin);
    return sky_array_push(visible, (sky_visible){mark.entity, box, distance, coverage, hidden});
}

bool sky_visible_find(sky_visible_list *visible, const sky_render_frame *frame)
{
    for (size_t i = 0; i < frame->shapes.count; i++) {
        const sky_shape *shape = &frame->shapes.items[i];
        if (!add(visible, frame, (sky_mark){shape->entity, shape->box}, shape->hidden))
            return false;
    }
    for (size_t i = 0; i < frame->sketch.marks.count; i++) {
        if (!add(visible, frame, frame->sketch.marks.items[i], false))
            return false;
    }
    if (visible->count > 1)
        qsort(visible->items, visible->count, sizeof(sky_visible), nearest_first);
    return true;
}
