#include "base/real_time.h"
#include "editor/state.h"
#include "media/image/write_jpeg.h"
#include "sim/display/display.h"
#include "tools/pointing.h"

/* With more, a slow tunnel would show ever older frames. */
enum { MOST_IN_FLIGHT = 2 };
enum { MOVING_QUALITY = 75, SHARP_QUALITY = 93, SHARP_SAMPLES = 4, MOST_PIXELS = 3840 * 2160 };

#define SLOW_FRAME_SECONDS 0.045
#define QUICK_FRAME_SECONDS 0.015
#define MOVING_SECONDS 0.1 /* after the hand's last move */

/* A sharp frame blocks the engine, so a slow one waits longer for the hand to have really stopped. */
#define SHORTEST_REST 0.15
#define LONGEST_REST 0.5

/* By coarseness, from the finest. There are few, because the renderer makes new targets for each size. */
enum { FINEST = -2, COARSEST = 1 };
static const float scales[] = {1, 0.75f, 0.5f, 0.34f};
#define FINEST_WHILE_EDITING 0.75f

sky_sight sky_live_view_sight(const sky_live_view *view, sky_workspace *workspace)
{
    return sky_sight_of(workspace, view->scene_camera, SKY_MAX(view->width, 1), SKY_MAX(view->height, 1));
}

static uint64_t hash_of_what_is_seen(const sky_workspace *workspace)
{
    const sky_viewport *viewport = &workspace->viewport;
    sky_hasher hasher = {0};
    sky_hash_uint(&hasher, workspace->revision);
    sky_hash_uint(&hasher, workspace->stirrings);
    sky_hash_uint(&hasher, sky_sim_clock(workspace->sim).frame);
    sky_hash_uint(&hasher, sky_sim_is_held(workspace->sim));
    sky_hash_uint(&hasher, sky_selection_hash(workspace));
    sky_hash_uint(&hasher, viewport->style.debug_view);
    sky_hash_vec3(&hasher, viewport->camera.target);
    sky_hash_vec3(&hasher, sky_orbit_eye(&viewport->camera));
    sky_hash_number(&hasher, viewport->camera.fov);
    return sky_hash_finish(&hasher);
}

static int scaled(int side, float scale)
{
    return SKY_MAX((int)lroundf((float)side * scale), 1);
}

/* The game's own view keeps its size, which its UI is laid out in, and draws only the world coarsely. Without
 * meshes that would save little, and ruin pixel art. */
static void choose_size(sky_capture_options *options, const sky_live_view *view, sky_scene *scene,
                        bool is_sharp)
{
    const float coarse = scales[view->coarseness - FINEST];
    const bool has_meshes = sky_scene_with_component(scene, &sky_mesh_def).count > 0;
    if (!is_sharp)
        options->style.render_scale = view->scene_camera && has_meshes ? coarse : 1;
    float scale = view->scene_camera ? 1 : is_sharp ? view->pixel_ratio : fminf(coarse, FINEST_WHILE_EDITING);
    scale = fminf(scale, sqrtf((float)MOST_PIXELS / ((float)view->width * (float)view->height)));
    options->width = scaled(view->width, scale);
    options->height = scaled(view->height, scale);
}

sky_capture_options sky_live_view_options(const sky_live_view *view, sky_workspace *workspace,
                                          sky_warnings *warnings)
{
    return (sky_capture_options){
        .style = {.quality = workspace->viewport.style.quality,
                  .debug_view = workspace->viewport.style.debug_view,
                  .follows_last = sky_workspace_is_playing(workspace),
                  .hides_ui = !view->scene_camera},
        .sim = workspace->sim,
        .scene_camera = view->scene_camera,
        .skips_visible = true,
        .overlays = !sky_live_view_is_game(view, workspace),
        .selection = sky_selected_entities(workspace, warnings->arena),
        .warnings = warnings,
    };
}

bool sky_live_view_draw(sky_capture *capture, sky_workspace *workspace, const sky_capture_options *options,
                        sky_error *err)
{
    sky_scene *scene = sky_workspace_scene(workspace);
    const sky_moment moment = sky_workspace_is_playing(workspace)
                                  ? sky_display_take_moment(&sky_sim_display(workspace->sim)->pacer)
                                  : SKY_LATEST_TICK;
    const bool ok = sky_display_begin_picture(workspace->sim, scene, moment, err) &&
                    sky_capture_draw(capture, &workspace->viewport, scene, options, err);
    sky_display_end_frame(workspace->sim);
    return ok;
}

static bool post(sky_page *page, const sky_json *header, const sky_image *image, bool is_sharp)
{
    uint32_t header_size = 0;
    sky_buf frame = {0};
    sky_buf_extend(&frame, sizeof header_size);
    sky_json_write(&frame, header);
    header_size = (uint32_t)(frame.size - sizeof header_size);
    const bool ok = sky_jpeg_encode(image, is_sharp ? SHARP_QUALITY : MOVING_QUALITY, &frame);
    if (ok) {
        memcpy(frame.data, &header_size, sizeof header_size);
        sky_channel_send(page->channel, SKY_TO_PAGE, sky_buf_str(&frame), true);
        page->view.in_flight++;
    }
    sky_buf_free(&frame);
    return ok;
}

static void tell_failure(sky_page *page, const sky_error *err)
{
    sky_arena arena = {0};
    sky_json *news = sky_news(&arena, "no_frame");
    sky_json_add(news, "message", sky_json_text(&arena, err->message));
    sky_json_add(news, "hint", sky_json_text(&arena, err->hint));
    sky_page_send(page, news, &arena);
    sky_arena_free(&arena);
}

static void send_frame(sky_page *page, sky_workspace *workspace, bool is_sharp)
{
    const sky_live_view *view = &page->view;
    sky_arena arena = {0};
    sky_warnings warnings = {.arena = &arena};
    sky_capture capture = {0};
    sky_error err;
    sky_capture_options options = sky_live_view_options(view, workspace, &warnings);
    choose_size(&options, view, sky_workspace_scene(workspace), is_sharp);
    if (is_sharp) {
        options.samples = SHARP_SAMPLES;
        options.style.quality = SKY_QUALITY_FULL;
    }
    bool ok = sky_live_view_draw(&capture, workspace, &options, &err);
    if (ok) {
        sky_json *header = sky_json_object(&arena);
        sky_json_add(header, "sharp", sky_json_bool(&arena, is_sharp));
        sky_json_add(header, "width", sky_json_number(&arena, view->width));
        sky_json_add(header, "height", sky_json_number(&arena, view->height));
        sky_json_add(header, "warnings", sky_warnings_to_json(&warnings));
        sky_add_overlays(header, &arena, view, workspace);
        ok = (!arena.failed && post(page, header, &capture.image, is_sharp)) || sky_fail_memory(&err);
    }
    if (!ok)
        tell_failure(page, &err);
    sky_capture_free(&capture);
    sky_arena_free(&arena);
}

static void note_cost(sky_live_view *view, double seconds)
{
    if (view->is_sharp) {
        view->sharp_seconds = seconds;
        return;
    }
    view->moving_seconds += (fmin(seconds, 2 * SLOW_FRAME_SECONDS) - view->moving_seconds) / 8;
    const int change = (view->moving_seconds > SLOW_FRAME_SECONDS && view->coarseness < COARSEST) -
                       (view->moving_seconds < QUICK_FRAME_SECONDS && view->coarseness > FINEST);
    view->coarseness += change;
    if (change)
        view->moving_seconds = (SLOW_FRAME_SECONDS + QUICK_FRAME_SECONDS) / 2;
}

void sky_live_view_work(sky_editor *editor, sky_page *page)
{
    sky_live_view *view = &page->view;
    sky_workspace *workspace = editor->workspace;
    if (view->width == 0 || view->in_flight >= MOST_IN_FLIGHT)
        return;
    const double start = sky_real_time();
    const double rest = SKY_CLAMP(view->sharp_seconds, SHORTEST_REST, LONGEST_REST);
    const bool runs = sky_sim_is_running(workspace->sim);
    const uint64_t seen = hash_of_what_is_seen(workspace);
    const bool has_changed = seen != view->shown;

    if (has_changed || (!view->is_sharp && !runs && start >= view->drawn_at + rest)) {
        const bool moves = runs || start < view->moved_at + MOVING_SECONDS;
        view->is_sharp = !has_changed || (!moves && view->sharp_seconds < MOVING_SECONDS);
        send_frame(page, workspace, view->is_sharp);
        view->shown = seen;
        view->drawn_at = sky_real_time();
        note_cost(view, view->drawn_at - start);
    }
    if (!view->is_sharp && !runs)
        sky_editor_wake_by(editor, view->drawn_at + rest);
}
