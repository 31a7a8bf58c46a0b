#include "render/four_views.h"

#include "render/annotate.h"

#define MARGIN 1.25f    /* the span over the subject's longest side */
#define EMPTY_SPAN 5.0f /* meters, around a subject that has no size */

static const sky_pixel gap_color = {16, 20, 30}, ground_color = {40, 44, 52};

static const struct pane {
    const char *title;
    sky_vec3 forward, up; /* zero for the view with perspective */
} panes[] = {
    {"PERSPECTIVE"},
    {"TOP", {0, -1, 0}, {0, 0, -1}},
    {"FRONT", {0, 0, -1}, {0, 1, 0}},
    {"SIDE", {-1, 0, 0}, {0, 1, 0}},
};

static void measure(sky_four_views *views, sky_scene *scene, sky_entity *focus)
{
    views->bounds = sky_framed_bounds(scene, focus);
    if (sky_bounds_is_empty(&views->bounds)) {
        bool has_place = focus && sky_is_drawable(sky_entity_world(focus));
        views->bounds.min = views->bounds.max = has_place ? sky_entity_world_position(focus) : (sky_vec3){0};
    }
    sky_vec3 size = sky_bounds_size(&views->bounds);
    float longest = fmaxf(size.x, fmaxf(size.y, size.z));
    views->span = longest > SKY_SHORTEST_DIRECTION ? longest * MARGIN : EMPTY_SPAN;
}

/* It starts just before the subject, so what stands in the way is cut off. */
static sky_view flat_view(const sky_four_views *views, const struct pane *pane)
{
    float depth = fabsf(sky_vec3_dot(sky_bounds_size(&views->bounds), pane->forward));
    float clearance = views->span / 50;
    sky_view view = {
        .eye = sky_vec3_sub(sky_bounds_center(&views->bounds),
                            sky_vec3_scale(pane->forward, depth / 2 + 2 * clearance)),
        .half_width = views->span / 2,
        .half_height = views->span / 2,
        .near = clearance,
        .far = views->span * 100,
        .orthographic = true,
    };
    sky_view_aim(&view, pane->forward, pane->up);
    return view;
}

static sky_orbit orbit_around(const sky_four_views *views, sky_scene *scene, sky_entity *focus)
{
    sky_orbit orbit = SKY_ORBIT_DEFAULT;
    orbit.target = sky_bounds_center(&views->bounds);
    orbit.yaw = 35;
    orbit.pitch = 28;
    sky_orbit_frame(&orbit, scene, focus, 1);
    return orbit;
}

/* A floor seen from its own level has no thickness, and yet it is what heights are judged by. */
static void mark_ground_level(sky_image *image, const sky_view *view)
{
    float row = (0.5f + view->eye.y / (2 * view->half_height)) * (float)image->height;
    if (view->up.y == 1 && row >= 0 && row < (float)image->height)
        sky_paint_rect(image, (sky_rect){0, (int)lroundf(row), image->width, 1}, ground_color, 0.7f);
}

static void paste(sky_image *sheet, const sky_image *part, size_t place)
{
    int step = part->width + SKY_FOUR_VIEWS_GAP, left = place % 2 ? step : 0, top = place / 2 ? step : 0;
    for (int y = 0; y < part->height; y++)
        memcpy(sky_image_at(sheet, left, top + y), sky_image_at(part, 0, y), part->width * sizeof(sky_pixel));
}

static bool draw_pane(sky_image *sheet, size_t place, sky_viewport *viewport, sky_scene *scene,
                      const sky_capture_options *options, sky_error *err)
{
    sky_capture capture = {0};
    if (!sky_capture_draw(&capture, viewport, scene, options, err))
        return false;
    if (options->view && options->overlays)
        mark_ground_level(&capture.image, options->view);
    sky_annotate_title(&capture.image, panes[place].title);
    paste(sheet, &capture.image, place);
    sky_capture_free(&capture);
    return true;
}

bool sky_four_views_take(sky_four_views *views, sky_viewport *viewport, sky_scene *scene, sky_entity *focus,
                         const sky_capture_options *options, sky_error *err)
{
    assert(options->width == options->height);
    int side = 2 * options->width + SKY_FOUR_VIEWS_GAP;
    if (!sky_image_create(&views->image, side, side, err))
        return false;
    sky_paint_rect(&views->image, (sky_rect){0, 0, side, side}, gap_color, 1);
    measure(views, scene, focus);

    sky_orbit orbit = orbit_around(views, scene, focus);
    sky_capture_options pane = *options;
    pane.orbit = &orbit;
    bool ok = draw_pane(&views->image, 0, viewport, scene, &pane, err);

    pane.warnings = NULL; /* each has been given */
    for (size_t place = 1; ok && place < SKY_COUNT(panes); place++) {
        sky_view view = flat_view(views, &panes[place]);
        pane.view = &view;
        ok = draw_pane(&views->image, place, viewport, scene, &pane, err);
    }
    if (!ok)
        sky_image_free(&views->image);
    return ok;
}
