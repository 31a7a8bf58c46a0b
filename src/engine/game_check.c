/* Whether a game starts, plays and draws without a problem. */
#include "base/number.h"
#include "engine/game.h"
#include "engine/notice.h"
#include "sim/play.h"

enum { MOST_PROBLEMS = 50 };

typedef struct inspection {
    SkyEngine *engine;
    sky_arena *arena;
    sky_json *problems;
    sky_warnings warnings;
    uint64_t log_lines;
    sky_workspace_hooks hooks; /* the engine's own */
} inspection;

/* A script that fails in every tick is one problem. */
static void add_problem(inspection *in, sky_str text)
{
    SKY_JSON_EACH(known, in->problems)
        if (sky_str_equal(sky_json_str(known), text))
            return;
    if (in->problems && in->problems->size < MOST_PROBLEMS)
        sky_json_push(in->problems, sky_json_string(in->arena, text));
}

static bool note_error(inspection *in, const sky_error *err)
{
    add_problem(in, sky_str_of(err->message));
    return false;
}

/* Frees the result, and tells whether it was a success. */
static bool note_result(inspection *in, sky_result result)
{
    bool ok = !result.is_error;
    SKY_JSON_EACH(warning, sky_json_get(result.json, "warnings"))
        sky_warn(&in->warnings, "", "%s", sky_json_str(warning).data);
    if (!ok)
        add_problem(in, sky_str_of(result.text));
    sky_result_free(&result);
    return ok;
}

static void hear_message(void *context, const sky_message *message)
{
    inspection *in = context;
    in->hooks.on_message(in->hooks.context, message);
    if (message->kind == SKY_MESSAGE_LOG) {
        in->log_lines++;
        return;
    }
    sky_buf lines = {0};
    sky_put_play_error(&lines, in->engine->workspace, message, 0);
    add_problem(in, sky_str_trim(sky_buf_str(&lines)));
    in->arena->failed |= lines.failed;
    sky_buf_free(&lines);
}

static sky_result call(const inspection *in, const char *tool, const char *args)
{
    return sky_dispatch_text(in->engine->workspace, sky_str_of(tool), sky_str_of(args), "cli");
}

static void play(inspection *in, int ticks, const SkyFrameFormat *format)
{
    sky_input_viewport(in->engine, format->width, format->height);
    for (int tick = 0; tick < ticks && !sky_quit_is_requested(in->engine); tick++) {
        sky_skip_frame(in->engine);
        sky_update(in->engine, 1.0 / 60);
    }
}

/* The standard deviation of the pixels' brightness, which runs from 0 to 1. */
static double contrast_of(const sky_image *image)
{
    size_t count = (size_t)image->width * image->height;
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        const sky_pixel pixel = image->pixels[i];
        double brightness = (0.2126 * pixel.r + 0.7152 * pixel.g + 0.0722 * pixel.b) / 255;
        sum += brightness;
        squares += brightness * brightness;
    }
    double mean = count ? sum / (double)count : 0;
    return count ? sqrt(fmax(squares / (double)count - mean * mean, 0)) : 0;
}

static bool draw(inspection *in, sky_capture *capture, const SkyFrameFormat *format)
{
    sky_capture_options options = sky_game_frame_options(format, &in->warnings);
    options.skips_visible = false;
    sky_error err;
    return sky_game_draw(in->engine->workspace, capture, options, &err) || note_error(in, &err);
}

static sky_json *render_json(inspection *in, const sky_capture *capture, bool is_drawn)
{
    sky_arena *arena = in->arena;
    sky_str device = sky_str_of(sky_viewport_renderer_name(&in->engine->workspace->viewport));
    sky_str backend = sky_str_split(&device, " on ");
    double contrast = sky_round_decimals(contrast_of(&capture->image), 3);
    if (is_drawn && contrast == 0)
        sky_warn(&in->warnings, "", "the last frame is all of one color");
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "backend", sky_json_string(arena, backend));
    sky_json_add(json, "device", sky_json_string(arena, device));
    sky_json_add(json, "ok", sky_json_bool(arena, is_drawn));
    sky_json_add(json, "contrast", sky_json_number(arena, contrast));
    sky_json_add(json, "visible_entities", sky_json_uint(arena, capture->visible.count));
    return json;
}

static sky_json *audio_json(const inspection *in)
{
    sky_result mix = call(in, "audio_mix", "");
    sky_json *json = mix.is_error ? sky_json_null(in->arena) : sky_json_copy(in->arena, mix.json);
    sky_json_remove(json, sky_str_of("mix")); /* the buses' volumes say nothing of whether sound works */
    sky_result_free(&mix);
    return json;
}

static sky_json *inspect(inspection *in, const char *scene_path, int ticks, const SkyFrameFormat *format)
{
    sky_workspace *workspace = in->engine->workspace;
    SkyGame game;
    sky_error err;
    bool has_started = (sky_game_read(&workspace->project, &game, &err) || note_error(in, &err)) &&
                       note_result(in, sky_game_open(workspace, scene_path)) &&
                       note_result(in, call(in, "sim_control", "{\"action\": \"play\"}"));
    if (has_started)
        play(in, ticks, format);
    sky_capture capture = {0};
    bool is_drawn = has_started && draw(in, &capture, format);

    sky_arena *arena = in->arena;
    uint64_t played = sky_sim_clock(workspace->sim).frame;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_text(arena, game.name));
    sky_json_add(json, "bundled", sky_json_bool(arena, workspace->project.bundle != NULL));
    sky_json_add(json, "start_scene", sky_json_text(arena, sky_workspace_path(workspace)));
    sky_json_add(json, "entities", sky_json_uint(arena, sky_workspace_scene(workspace)->count));
    sky_json_add(json, "ticks", sky_json_uint(arena, played));
    sky_json_add(json, "sim_seconds", sky_json_number(arena, sky_round_decimals((double)played / 60, 3)));
    sky_json_add(json, "logs", sky_json_uint(arena, in->log_lines));
    sky_json_add(json, "audio", audio_json(in));
    sky_json_add(json, "render", render_json(in, &capture, is_drawn));
    sky_json_add(json, "ok", sky_json_bool(arena, !sky_json_first(in->problems)));
    sky_json_add(json, "problems", in->problems);
    if (in->warnings.count > 0)
        sky_json_add(json, "warnings", sky_warnings_to_json(&in->warnings));
    sky_capture_free(&capture);
    return json;
}

const SkyReply *sky_check_game(SkyEngine *engine, const char *scene_path, int ticks,
                               const SkyFrameFormat *format)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_result result = {0};
    sky_workspace_hooks *hooks = &engine->workspace->hooks;
    inspection in = {engine, &result.arena, sky_json_array(&result.arena), {&result.arena}, .hooks = *hooks};
    *hooks = (sky_workspace_hooks){.on_message = hear_message, .context = &in};
    sky_sim_config *config = &engine->workspace->sim->config;
    int64_t (*calendar)(void) = config->calendar;
    config->calendar = NULL; /* a check writes no saves */
    result.json = inspect(&in, scene_path, ticks, format);
    config->calendar = calendar;
    *hooks = in.hooks;

    const sky_json *problem = sky_json_first(in.problems);
    result.is_error = problem != NULL;
    result.code = problem ? SKY_ERR_TEST_FAILED : SKY_ERR_NONE;
    result.text = problem ? sky_json_str(problem).data : "the game plays without a problem";
    return sky_reply_of(result);
}
