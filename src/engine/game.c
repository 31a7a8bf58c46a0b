/* A project as a game: its settings, its first scene and its frames. */
#include "engine/game.h"

#include <stdio.h>

#include "assets/png.h"
#include "assets/settings.h"
#include "base/utf8.h"
#include "sim/display/display.h"

static const SkyGame default_game = {
    .width = 1280, .height = 720, .resizable = 1, .vsync = 1, .quality = "high", .pause_on_focus_loss = 1};

/* Settings. They have been checked, so each is absent or of its kind. */

static void take_int(int *setting, const sky_json *json)
{
    if (json)
        *setting = json->kind == SKY_JSON_BOOL ? json->boolean : (int)json->number;
}

static void take_text(char *setting, size_t size, sky_str text)
{
    if (text.size > 0)
        snprintf(setting, size, "%.*s", SKY_STR_ARG(sky_utf8_truncate(text, size - 1)));
}

static void take_settings(SkyGame *game, const sky_json *json)
{
    const sky_json *window = sky_json_get(json, "window"), *scale = sky_json_get(json, "renderScale");
    take_text(game->name, sizeof game->name, sky_json_str(sky_json_get(json, "id")));
    take_text(game->name, sizeof game->name, sky_json_str(sky_json_get(json, "title")));
    take_text(game->quality, sizeof game->quality, sky_json_str(sky_json_get(json, "quality")));
    take_int(&game->width, sky_json_get(window, "width"));
    take_int(&game->height, sky_json_get(window, "height"));
    take_int(&game->fullscreen, sky_json_get(window, "fullscreen"));
    take_int(&game->resizable, sky_json_get(window, "resizable"));
    take_int(&game->vsync, sky_json_get(window, "vsync"));
    take_int(&game->quit_on_escape, sky_json_get(json, "quitOnEscape"));
    take_int(&game->pause_on_focus_loss, sky_json_get(json, "pauseOnFocusLoss"));
    game->render_scale = scale ? (float)scale->number : 0;
}

bool sky_game_read(const sky_project *project, SkyGame *game, sky_error *err)
{
    *game = default_game;
    take_text(game->name, sizeof game->name, sky_str_of(strrchr(project->root, '/') + 1));
    sky_arena arena = {0};
    sky_game_settings settings;
    bool ok = sky_settings_read(project, &arena, &settings, err);
    if (ok)
        take_settings(game, settings.json);
    sky_arena_free(&arena);
    return ok;
}

const SkyReply *sky_read_game(SkyEngine *engine, SkyGame *game)
{
    *game = default_game;
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_error err;
    return sky_game_read(&engine->workspace->project, game, &err) ? sky_reply_of_text(game->name)
                                                                  : sky_reply_of_error(&err);
}

/* The first scene */

static bool find_start_scene(const sky_project *project, sky_buf *absolute, sky_error *err)
{
    sky_arena arena = {0};
    const char *path = sky_settings_start_scene(project, &arena, err);
    if (path && !*path) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no scene to play in %s", project->root);
        sky_error_hint(err, "name the folder of a game, which has a game.json or a .sky.json file");
    }
    bool ok = path && *path && sky_project_resolve(project, sky_str_of(path), absolute, err);
    sky_arena_free(&arena);
    return ok;
}

sky_result sky_game_open(sky_workspace *workspace, const char *scene_path)
{
    if (scene_path)
        return sky_dispatch_open(workspace, scene_path);
    sky_buf path = {0};
    sky_error err;
    sky_result result = find_start_scene(&workspace->project, &path, &err)
                            ? sky_dispatch_open(workspace, path.data)
                            : sky_result_of_error(&err);
    sky_buf_free(&path);
    return result;
}

const SkyReply *sky_open_game(SkyEngine *engine, const char *scene_path)
{
    return sky_reply_of(engine ? sky_game_open(engine->workspace, scene_path) : sky_result_without_engine());
}

/* Frames */

sky_capture_options sky_game_frame_options(const SkyFrameFormat *format, sky_warnings *warnings)
{
    return (sky_capture_options){
        .width = format->width,
        .height = format->height,
        .samples = format->samples,
        .style.quality = format->detail == SKY_DETAIL_FAST       ? SKY_QUALITY_FAST
                         : format->detail == SKY_DETAIL_BALANCED ? SKY_QUALITY_BALANCED
                                                                 : SKY_QUALITY_FULL,
        .style.render_scale = format->render_scale > 0 ? SKY_CLAMP(format->render_scale, 0.33f, 1) : 0,
        .style.follows_last = true,
        .scene_camera = true,
        .skips_visible = true,
        .warnings = warnings,
    };
}

static bool begin_frame(sky_sim *sim, sky_error *err)
{
    return sky_display_begin_frame(sim, sky_display_take_moment(&sky_sim_display(sim)->pacer), err);
}

bool sky_game_draw(sky_workspace *workspace, sky_capture *capture, sky_capture_options options,
                   sky_error *err)
{
    options.sim = workspace->sim;
    options.style.debug_view = workspace->viewport.style.debug_view;
    bool ok = begin_frame(workspace->sim, err) &&
              sky_capture_draw(capture, &workspace->viewport, sky_workspace_scene(workspace), &options, err);
    sky_display_end_frame(workspace->sim);
    return ok;
}

void sky_skip_frame(SkyEngine *engine)
{
    sky_error ignored;
    if (engine && begin_frame(engine->workspace->sim, &ignored))
        sky_display_end_frame(engine->workspace->sim);
}

static void describe_frame(sky_result *result, const sky_capture *capture, const char *renderer,
                           const sky_warnings *warnings)
{
    sky_arena *arena = &result->arena;
    if (capture->png.size > 0)
        result->png =
            (sky_str){sky_arena_copy(arena, capture->png.data, capture->png.size), capture->png.size};
    result->text = sky_arena_text(arena, sky_str_of(renderer));
    result->json = sky_json_object(arena);
    sky_json_add(result->json, "width", sky_json_number(arena, capture->image.width));
    sky_json_add(result->json, "height", sky_json_number(arena, capture->image.height));
    sky_json_add(result->json, "renderer", sky_json_text(arena, renderer));
    sky_json_add(result->json, "warnings", sky_warnings_to_json(warnings));
}

const SkyReply *sky_draw_frame(SkyEngine *engine, const SkyFrameFormat *format, void *pixels)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_result result = {0};
    sky_warnings warnings = {.arena = &result.arena};
    sky_capture capture = {0};
    sky_error err;
    bool ok = sky_game_draw(engine->workspace, &capture, sky_game_frame_options(format, &warnings), &err) &&
              (pixels || sky_png_encode(&capture.image, &capture.png, &err));
    if (ok)
        sky_host_note_frame(engine, &capture);
    if (ok && pixels)
        memcpy(pixels, capture.image.pixels, sizeof(sky_pixel) * format->width * format->height);
    if (ok)
        describe_frame(&result, &capture, sky_viewport_renderer_name(&engine->workspace->viewport),
                       &warnings);
    else
        sky_arena_free(&result.arena);
    sky_capture_free(&capture);
    return ok ? sky_reply_of(result) : sky_reply_of_error(&err);
}
