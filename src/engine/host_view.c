#include "editor/gizmo/raster.h"
#include "editor/live_view.h"
#include "engine/engine.h"

void sky_set_view_scene_camera(SkyEngine *engine, int on)
{
    if (engine)
        engine->view.scene_camera = on;
}

void sky_host_note_frame(SkyEngine *engine, const sky_capture *capture)
{
    engine->view.last_frame = (sky_capture){.stats = capture->stats,
                                            .planning_seconds = capture->planning_seconds,
                                            .drawing_seconds = capture->drawing_seconds};
}

int sky_render_view(SkyEngine *engine, void *pixels, int width, int height)
{
    if (!engine || !pixels)
        return -1;
    sky_workspace *workspace = engine->workspace;
    const sky_live_view view = {.scene_camera = engine->view.scene_camera};
    sky_arena arena = {0};
    sky_warnings warnings = {.arena = &arena};
    sky_capture_options options = sky_live_view_options(&view, workspace, &warnings);
    options.width = width;
    options.height = height;
    sky_capture capture = {0};
    sky_error ignored;
    const bool ok = sky_live_view_draw(&capture, workspace, &options, &ignored);
    sky_gizmo gizmo;
    if (ok && options.overlays && sky_host_gizmo(engine, width, height, &gizmo))
        sky_gizmo_paint(&gizmo, engine->view.lit, &capture.image);
    if (ok) {
        memcpy(pixels, capture.image.pixels, sizeof(sky_pixel) * width * height);
        sky_host_note_frame(engine, &capture);
    }
    sky_capture_free(&capture);
    sky_arena_free(&arena);
    return ok ? 0 : -1;
}

char *sky_frame_stats(SkyEngine *engine)
{
    sky_arena arena = {0};
    sky_json *json = sky_json_object(&arena);
    if (engine) {
        const sky_capture *frame = &engine->view.last_frame;
        sky_json_add(json, "cpuMs", sky_json_float(&arena, (float)(frame->planning_seconds * 1000)));
        sky_json_add(json, "drawMs", sky_json_float(&arena, (float)(frame->drawing_seconds * 1000)));
        sky_json_add(json, "draws", sky_json_uint(&arena, frame->stats.draw_calls));
        sky_json_add(json, "triangles", sky_json_uint(&arena, frame->stats.triangles));
        sky_json_add(json, "lights", sky_json_uint(&arena, frame->stats.lights));
        sky_json_add(json, "entities", sky_json_uint(&arena, sky_workspace_scene(engine->workspace)->count));
        sky_json_add(json, "renderer",
                     sky_json_text(&arena, sky_viewport_renderer_name(&engine->workspace->viewport)));
    }
    char *string = sky_string_of_json(json, &arena);
    sky_arena_free(&arena);
    return string;
}
