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

static float coverage_of(sky_rect box, const sky_render_frame *frame)
{
    return (float)(box.width * box.height) / (float)(frame->width * frame->height);
}

static bool add(sky_visible_list *visible, const sky_render_frame *frame, sky_mark mark, bool hidden)
{
    sky_hull hull;
    if (!sky_view_clip(&frame->view, &mark.box, &hull))
        return true;
    sky_rect box = screen_box(&hull, &frame->view, frame->width, frame->height);
    float distance = sky_vec3_distance(frame->view.eye, mark.box.origin);
    return sky_array_push(visible,
                          (sky_visible){mark.entity, box, distance, coverage_of(box, frame), hidden});
}

static int by_entity(const void *left, const void *right)
{
    const sky_visible *a = left, *b = right;
    return a->entity != b->entity ? SKY_COMPARE(a->entity->order, b->entity->order) : nearest_first(a, b);
}

static sky_rect around_both(sky_rect a, sky_rect b)
{
    int x = SKY_MIN(a.x, b.x), y = SKY_MIN(a.y, b.y);
    return (sky_rect){x, y, SKY_MAX(a.x + a.width, b.x + b.width) - x,
                      SKY_MAX(a.y + a.height, b.y + b.height) - y};
}

/* An entity may have a mesh, a sprite and a text at once. */
static void join_parts(sky_visible_list *visible, const sky_render_frame *frame)
{
    qsort(visible->items, visible->count, sizeof(sky_visible), by_entity);
    sky_visible *whole = visible->items;
    for (const sky_visible *part = whole + 1; part < visible->items + visible->count; part++) {
        if (part->entity != whole->entity) {
            *++whole = *part;
            continue;
        }
        whole->box = around_both(whole->box, part->box);
        whole->coverage = coverage_of(whole->box, frame);
        whole->hidden = whole->hidden && part->hidden;
    }
    visible->count = (size_t)(whole - visible->items) + 1;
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
    if (visible->count > 1) {
        join_parts(visible, frame);
        qsort(visible->items, visible->count, sizeof(sky_visible), nearest_first);
    }
    return true;
}
