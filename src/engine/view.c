/* The editor's camera, and pictures of any size. */
#include "engine/engine.h"
#include "render/capture.h"
#include "sim/display/display.h"

void sky_camera_orbit(SkyEngine *engine, float dyaw, float dpitch)
{
    if (engine)
        sky_orbit_turn(&engine->workspace->viewport.camera, dyaw, dpitch);
}

void sky_camera_pan(SkyEngine *engine, float dx, float dy)
{
    if (engine)
        sky_orbit_pan(&engine->workspace->viewport.camera, dx, dy);
}

void sky_camera_zoom(SkyEngine *engine, float factor)
{
    if (engine)
        sky_orbit_zoom(&engine->workspace->viewport.camera, factor);
}

void sky_camera_angles(SkyEngine *engine, float *yaw, float *pitch)
{
    if (yaw)
        *yaw = engine ? engine->workspace->viewport.camera.yaw : 0;
    if (pitch)
        *pitch = engine ? engine->workspace->viewport.camera.pitch : 0;
}

static void describe(sky_result *result, const sky_capture *capture, const sky_capture_options *options,
                     const char *renderer)
{
    sky_arena *arena = &result->arena;
    result->png = (sky_str){sky_arena_copy(arena, capture->png.data, capture->png.size), capture->png.size};
    result->text = sky_arena_printf(arena, "%dx%d, %zu visible entities, renderer %s", options->width,
                                    options->height, capture->visible.count, renderer);
    result->json = sky_json_object(arena);
    sky_json_add(result->json, "width", sky_json_number(arena, options->width));
    sky_json_add(result->json, "height", sky_json_number(arena, options->height));
    sky_json_add(result->json, "visible", sky_json_uint(arena, capture->visible.count));
    sky_json_add(result->json, "renderer", sky_json_text(arena, renderer));
    sky_json_add(result->json, "warnings", sky_warnings_to_json(options->warnings));
}

static sky_moment moment_to_draw(sky_sim *sim, unsigned flags)
{
    return flags & SKY_RENDER_LIVE ? sky_display_take_moment(&sky_sim_display(sim)->pacer) : SKY_LATEST_TICK;
}

const SkyReply *sky_render_png(SkyEngine *engine, int width, int height, int samples, unsigned flags)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_scene *scene = sky_workspace_scene(engine->workspace);
    sky_viewport *viewport = &engine->workspace->viewport;
    sky_result result = {0};
    sky_warnings warnings = {.arena = &result.arena};
    sky_capture_options options = {
        .width = width,
        .height = height,
        .samples = SKY_CLAMP(samples, 0, SKY_CAPTURE_MAX_SAMPLES),
        .sim = engine->workspace->sim,
        .scene_camera = flags & SKY_RENDER_SCENE_CAMERA,
        .annotate = flags & SKY_RENDER_ANNOTATE,
        .warnings = &warnings,
    };

    /* Framing is for this picture alone. */
    const sky_orbit camera = viewport->camera;
    if (flags & SKY_RENDER_FRAME_ALL && width > 0 && height > 0)
        sky_orbit_frame(&viewport->camera, scene, NULL, (float)width / (float)height);
    sky_capture capture = {0};
    sky_error err;
    sky_sim *sim = engine->workspace->sim;
    bool taken = sky_display_begin_picture(sim, scene, moment_to_draw(sim, flags), &err) &&
                 sky_capture_take(&capture, viewport, scene, &options, &err);
    sky_display_end_frame(sim);
    viewport->camera = camera;
    if (!taken) {
        sky_arena_free(&result.arena);
        return sky_reply_of_error(&err);
    }

    describe(&result, &capture, &options, sky_viewport_renderer_name(viewport));
    sky_host_note_frame(engine, &capture);
    sky_capture_free(&capture);
    return sky_reply_of(result);
}
