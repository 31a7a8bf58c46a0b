#include "render/shadows.h"

#include "render/bounds.h"

#define SLICE_RATIO 3.0f   /* of a slice's far depth to its near one, when there are cascades enough */
#define LEAST_REACH 250.0f /* meters */
#define CASTER_ROOM \
    50.0f /* meters toward the sun within which a caster's distance is kept, for its penumbra */

/* The bounds, in the space of `frame`, of the lit surfaces within `slice`. */
static sky_bounds find_receivers(const sky_shape_list *shapes, const sky_view *slice, const sky_view *frame)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < shapes->count; i++) {
        sky_hull hull;
        if (sky_shape_is_unlit(&shapes->items[i]) || !sky_view_clip(slice, &shapes->items[i].box, &hull))
            continue;
        for (int p = 0; p < hull.count; p++)
            sky_bounds_add(&bounds, sky_view_from_world(frame, sky_view_to_world(slice, hull.points[p])));
    }
    return bounds;
}

static sky_view fit_view(const sky_view *sun, const sky_bounds *receivers)
{
    sky_vec3 center = sky_bounds_center(receivers), size = sky_bounds_size(receivers);
    float margin = fmaxf(fmaxf(size.x, size.y), 0.01f) * SKY_SHADOW_MARGIN * 1.25f;
    sky_view view = *sun;
    view.eye = sky_view_to_world(sun, (sky_vec3){center.x, center.y, 0});
    view.half_width = size.x / 2 + margin;
    view.half_height = size.y / 2 + margin;
    view.near = receivers->min.z - CASTER_ROOM;
    view.far = receivers->max.z + margin;
    return view;
}

static int count_slices(const sky_view *camera, float depth_ratio)
{
    if (camera->orthographic)
        return 1; /* its pixels are the same size at every depth */
    float needed = ceilf(logf(depth_ratio) / logf(SLICE_RATIO));
    return (int)SKY_CLAMP(needed, 1, SKY_MAX_CASCADES);
}

sky_shadow_plan sky_shadows_plan(const sky_shape_list *shapes, const sky_view *camera, sky_vec3 toward_sun,
                                 float distance)
{
    sky_shadow_plan plan = {0};
    sky_bounds seen = find_receivers(shapes, camera, camera);
    if (sky_bounds_is_empty(&seen))
        return plan;

    float nearest = fmaxf(seen.min.z, camera->near);
    plan.reach = distance > 0 ? distance : fmaxf(LEAST_REACH, nearest * 10);
    float farthest = fminf(seen.max.z * 1.001f, plan.reach);
    if (farthest < nearest)
        return plan;

    /* A wall that grazes the eye must not draw all the slices toward itself. */
    float start = fmaxf(nearest, fminf(1, farthest / SLICE_RATIO));
    int slices = count_slices(camera, farthest / start);

    sky_view sun = {.eye = camera->eye, .orthographic = true}, slice = *camera;
    sky_view_aim(&sun, sky_vec3_negate(toward_sun), camera->forward);
    for (int i = 1; i <= slices; i++) {
        slice.far = start * powf(farthest / start, (float)i / (float)slices);
        sky_bounds receivers = find_receivers(shapes, &slice, &sun);
        if (!sky_bounds_is_empty(&receivers))
            plan.cascades[plan.count++] = (sky_cascade){fit_view(&sun, &receivers), slice.far};
        slice.near = slice.far;
    }
    return plan;
}
