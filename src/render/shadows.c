#include "render/shadows.h"

#include "render/bounds.h"
#include "render/budget.h"

#define SLICE_RATIO 3.0f /* of a slice's far depth to its near one, when there are cascades enough */
#define CASTER_ROOM \
    50.0f /* meters toward the sun within which a caster's distance is kept, for its penumbra */
#define SIZES_TO_DOUBLE 4.0f
#define TURNS 16.0f

/* A lit piece in view. */
typedef struct receiver {
    const sky_piece *piece;
    float from, to; /* its depths */
    bool is_small;  /* so cutting it to a slice would gain little */
} receiver;

typedef SKY_ARRAY(receiver) receiver_list;

/* The bounds, in the space of `frame`, of what lies of a piece within `slice`. */
static void add_clipped(sky_bounds *bounds, const sky_piece *piece, const sky_view *slice,
                        const sky_view *frame)
{
    sky_hull hull;
    if (!sky_view_clip(slice, &piece->box, &hull))
        return;
    for (int p = 0; p < hull.count; p++)
        sky_bounds_add(bounds, sky_view_from_world(frame, sky_view_to_world(slice, hull.points[p])));
}

static void add_whole(sky_bounds *bounds, const sky_piece *piece, const sky_view *frame)
{
    sky_vec3 center = sky_view_from_world(frame, piece->box.origin);
    sky_vec3 half = {piece->radius, piece->radius, piece->radius};
    sky_bounds_join(bounds, &(sky_bounds){sky_vec3_sub(center, half), sky_vec3_add(center, half)});
}

static bool find_receivers(receiver_list *receivers, const sky_piece_list *pieces, const sky_view *camera)
{
    for (size_t i = 0; i < pieces->count; i++) {
        const sky_piece *piece = &pieces->items[i];
        if (piece->finish->features & SKY_IS_UNLIT || !sky_view_may_see(camera, &piece->box))
            continue;
        float depth = sky_view_from_world(camera, piece->box.origin).z;
        bool is_small =
            piece->radius < 0.1f * fminf(camera->half_height * sky_view_spread(camera, depth), depth);
        sky_bounds seen = SKY_BOUNDS_EMPTY;
        if (is_small)
            add_whole(&seen, piece, camera);
        else
            add_clipped(&seen, piece, camera, camera);
        if (!sky_bounds_is_empty(&seen) &&
            !sky_array_push(receivers, (receiver){piece, seen.min.z, seen.max.z, is_small}))
            return false;
    }
    return true;
}

static sky_bounds bounds_within(const receiver_list *receivers, const sky_view *slice, const sky_view *sun)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < receivers->count; i++) {
        const receiver *r = &receivers->items[i];
        if (r->to < slice->near || r->from > slice->far)
            continue;
        if (r->is_small)
            add_whole(&bounds, r->piece, sun);
        else
            add_clipped(&bounds, r->piece, slice, sun);
    }
    return bounds;
}

/* With its top roughly where the camera looks, since a map fits the view best that way. */
static sky_view look_from_sun(const sky_view *camera, sky_vec3 toward_sun)
{
    sky_view sun = {.eye = camera->eye, .orthographic = true};
    sky_view_aim(&sun, sky_vec3_negate(toward_sun), (sky_vec3){0, 1, 0});
    const float step = (float)sky_radians(360 / TURNS);
    float turn = atan2f(sky_vec3_dot(camera->forward, sun.right), sky_vec3_dot(camera->forward, sun.up));
    turn = roundf(turn / step) * step;
    sky_view_aim(&sun, sun.forward,
                 sky_vec3_add(sky_vec3_scale(sun.right, sinf(turn)), sky_vec3_scale(sun.up, cosf(turn))));
    return sun;
}

static float next_size(float size)
{
    return exp2f(ceilf(log2f(size) * SIZES_TO_DOUBLE) / SIZES_TO_DOUBLE);
}

/* Moves `offset` along `axis` from `eye` to a whole number of texels from the world's origin. */
static float snap(float offset, sky_vec3 eye, sky_vec3 axis, float texel)
{
    double start = (double)eye.x * axis.x + (double)eye.y * axis.y + (double)eye.z * axis.z;
    return (float)(round((start + offset) / texel) * texel - start);
}

static sky_view fit_view(const sky_view *sun, const sky_bounds *receivers, int side)
{
    sky_vec3 center = sky_bounds_center(receivers), size = sky_bounds_size(receivers);
    float margin = fmaxf(fmaxf(size.x, size.y), 0.01f) * SKY_SHADOW_MARGIN * 1.5f;
    sky_view view = *sun;
    view.half_width = next_size(size.x / 2 + margin);
    view.half_height = next_size(size.y / 2 + margin);
    view.eye = sky_view_to_world(
        sun, (sky_vec3){snap(center.x, sun->eye, sun->right, 2 * view.half_width / (float)side),
                        snap(center.y, sun->eye, sun->up, 2 * view.half_height / (float)side)});
    view.near = receivers->min.z - CASTER_ROOM;
    view.far = receivers->max.z + margin;
    return view;
}

static int count_slices(const sky_view *camera, float depth_ratio, int most)
{
    if (camera->orthographic)
        return 1; /* its pixels are the same size at every depth */
    float needed = ceilf(logf(depth_ratio) / logf(SLICE_RATIO));
    return (int)SKY_CLAMP(needed, 1, (float)most);
}

static void plan_cascades(sky_shadow_plan *plan, const receiver_list *receivers, sky_vec3 toward_sun,
                          const sky_sketch *sketch)
{
    const sky_view *camera = sketch->view;
    const sky_budget *budget = sky_budget_of(sketch->style.quality);
    float nearest = INFINITY, farthest = -INFINITY, distance = sketch->scene->environment.shadow_distance;
    for (size_t i = 0; i < receivers->count; i++) {
        nearest = fminf(nearest, fmaxf(receivers->items[i].from, camera->near));
        farthest = fmaxf(farthest, receivers->items[i].to * 1.001f);
    }
    plan->reach = distance > 0 ? distance : fmaxf(budget->shadow_reach, nearest * 10);
    farthest = fminf(farthest, plan->reach);
    if (farthest < nearest)
        return;

    /* A wall that grazes the eye must not draw all the slices toward itself. */
    float start = fmaxf(nearest, fminf(1, farthest / SLICE_RATIO));
    int slices = count_slices(camera, farthest / start, budget->cascades);

    sky_view sun = look_from_sun(camera, toward_sun), slice = *camera;
    for (int i = 1; i <= slices; i++) {
        slice.far = start * powf(farthest / start, (float)i / (float)slices);
        sky_bounds bounds = bounds_within(receivers, &slice, &sun);
        if (!sky_bounds_is_empty(&bounds))
            plan->cascades[plan->count++] = (sky_cascade){fit_view(&sun, &bounds, plan->side), slice.far};
        slice.near = slice.far;
    }
}

bool sky_shadows_plan(sky_shadow_plan *plan, const sky_piece_list *pieces, sky_vec3 toward_sun,
                      const sky_sketch *sketch)
{
    int pixels = SKY_MAX(sketch->width, sketch->height), side = pixels <= 800    ? 1024
                                                                : pixels <= 2560 ? 2048
                                                                                 : 4096;
    *plan = (sky_shadow_plan){.side = side / sky_budget_of(sketch->style.quality)->map_shrink};
    receiver_list receivers = {0};
    bool ok = find_receivers(&receivers, pieces, sketch->view);
    if (ok && receivers.count > 0)
        plan_cascades(plan, &receivers, toward_sun, sketch);
    sky_array_free(&receivers);
    return ok;
}
