/* From the arguments of movie_render to a movie that is ready to be drawn. */
#include "base/number.h"
#include "base/utf8.h"
#include "render/camera.h"
#include "sim/input/input.h"
#include "tools/movie/movie.h"

#define USUAL_SECONDS 5.0

enum { LONGEST_NAME = 80, MOST_SAMPLES = 256, USUAL_EXPOSURES = 8, FEWEST_SHARED_SAMPLES = 4 };

static const char *const resolutions[] = {"720p", "1080p", "1440p", "4k", NULL};
static const int resolution_heights[] = {720, 1080, 1440, 2160};

static const char *const timings[] = {"center", "open", "close", NULL};
static const double timing_leads[] = {0.5, 0, 1}; /* how much of the open time lies before the frame's own */

const sky_param sky_movie_params[] = {
    {"action", SKY_ARG_STRING, "Default: render. The others are about the latest movie.",
     .choices = sky_movie_actions},
    {"simulate", SKY_ARG_BOOL,
     "Film the game from its start, without input. Otherwise the scene stands still."},
    {"replay", SKY_ARG_STRING, "Film this file of sim_replay instead."},
    {"sequence", SKY_ARG_ANY,
     "Film this cutscene: a path, or its entity. Scripts and physics run only with simulate.",
     .mostly_text = true},
    {"camera", SKY_ARG_OBJECT, "A camera of the movie's own, which has keys or shots.",
     .members = sky_route_params},
    {"camera_entity", SKY_ARG_ANY,
     "Look through this entity. Default: the primary camera, else the editor's.", .mostly_text = true},
    {"start", SKY_ARG_NUMBER, "Seconds.", .max = SKY_LONGEST_MOVIE},
    {"end", SKY_ARG_NUMBER,
     "Default: where the replay, the sequence or else the camera ends, or after 5 seconds.",
     .max = SKY_LONGEST_MOVIE},
    {"duration", SKY_ARG_NUMBER, "Seconds, in place of end.", .max = SKY_LONGEST_MOVIE},
    {"fps", SKY_ARG_INTEGER, "Frames a second.", .fallback = 24, .min = 1, .max = 120},
    {"resolution", SKY_ARG_STRING, "Default: 1080p.", .choices = resolutions},
    {"width", SKY_ARG_INTEGER, "Pixels, in place of resolution. One side alone makes the other 16:9.",
     .min = 2, .max = SKY_IMAGE_MAX_SIDE},
    {"height", SKY_ARG_INTEGER, "Pixels.", .min = 2, .max = SKY_IMAGE_MAX_SIDE},
    {"samples", SKY_ARG_INTEGER, "Anti-aliasing samples for each pixel of a frame.", .fallback = 8, .min = 1,
     .max = MOST_SAMPLES},
    {"shutter", SKY_ARG_NUMBER,
     "Motion blur: the part of a frame's time that it gathers. Default: the camera's motionBlur.", .max = 1},
    {"shutter_samples", SKY_ARG_INTEGER, "Pictures in a blurred frame. Default: 8.", .max = MOST_SAMPLES},
    {"shutter_timing", SKY_ARG_STRING, "What the shutter does at the frame's own time. Default: center.",
     .choices = timings},
    {"quality", SKY_ARG_STRING, "Default: full.", .choices = sky_quality_names},
    {"clay", SKY_ARG_BOOL, "Draw every surface plain and grey."},
    {"debug_view", SKY_ARG_STRING, "As for viewport_capture."},
    {"output", SKY_ARG_STRING,
     "A folder, name_####.png, an .mp4 or a .mov. Default: renders/NAME/frame_####.png."},
    {"outputs", SKY_ARG_ANY, "More of them, each a path or {path, codec, bitrate_mbps}.", .list = true,
     .mostly_text = true},
    {"codec", SKY_ARG_STRING, "Default: h264 for .mp4, prores for .mov.", .choices = sky_codec_names},
    {"bitrate_mbps", SKY_ARG_NUMBER, "Of h264 and hevc. Default: as much as an even quality takes.",
     .max = SKY_MOST_MEGABITS},
    {"name", SKY_ARG_STRING, "Default: the scene's."},
    {"resume", SKY_ARG_BOOL, "Keep the PNG frames that are there already, and draw only the others."},
    {"background", SKY_ARG_BOOL, "Answer at once, and go on rendering between other calls."},
    {"warmup", SKY_ARG_INTEGER, "No effect: a first frame needs none before it."},
    {0},
};

/* NULL also for "", which some clients send for what they leave out. */
static const sky_json *given(const sky_call *call, const char *name)
{
    const sky_json *json = sky_arg_json(call, name);
    return sky_json_is(json, SKY_JSON_STRING) && json->size == 0 ? NULL : json;
}

/* It becomes part of a path. */
static const char *choose_name(sky_movie *movie, const sky_call *call)
{
    sky_str name = sky_arg_string(call, "name");
    name = sky_utf8_truncate(name.size ? name : sky_string_str(sky_take_scene(&movie->take)->name),
                             LONGEST_NAME);
    char safe[LONGEST_NAME + 1] = "";
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        bool is_plain = c & 0x80 || c == '-' || sky_is_digit(c) || sky_lower(c) != sky_upper(c);
        safe[i] = (char)(is_plain ? c : '_');
    }
    return name.size ? sky_arena_text(&movie->arena, sky_str_of(safe)) : "movie";
}

static bool plan_camera(sky_movie *movie, sky_call *call, sky_error *err)
{
    const sky_json *route = sky_arg_json(call, "camera"), *title = given(call, "camera_entity");
    if (sky_json_is(title, SKY_JSON_NUMBER) && title->number == 0)
        title = NULL;
    sky_scene *scene = sky_take_scene(&movie->take);
    movie->editor_camera = call->workspace->viewport.camera;
    if (sky_json_first(route)) {
        if (title)
            sky_warn(call->warnings, "", "camera_entity is not used, because camera comes first");
        if (!sky_route_read(&movie->route, route, &movie->arena, err))
            return false;
        movie->camera_name = sky_route_kind(&movie->route);
        return sky_take_moves(&movie->take) || sky_route_check(&movie->route, scene, err);
    }
    movie->camera_name = title                       ? "entity"
                         : given(call, "sequence")   ? "sequence"
                         : sky_primary_camera(scene) ? "scene"
                                                     : "editor";
    movie->camera_title = title ? sky_json_copy(&movie->arena, title) : NULL;
    /* In a play, a script may have yet to spawn it. */
    return !movie->camera_title || sky_take_moves(&movie->take) || sky_movie_find_camera(movie, err);
}

static double choose_end(const sky_movie *movie, sky_call *call, double start)
{
    double replay_end = movie->take.replay ? (double)sky_replay_ticks(movie->take.replay) / 60 : INFINITY;
    double duration = sky_arg_number(call, "duration"), end = sky_arg_number(call, "end");
    if (duration > 0 && end > 0 && fabs(start + duration - end) > 1e-9)
        sky_warn(call->warnings, "", "duration is not used, because end comes first");
    if (!sky_arg_given(call, "duration") && !sky_arg_given(call, "end"))
        return movie->take.replay                 ? replay_end
               : movie->take.cutscene_seconds > 0 ? movie->take.cutscene_seconds
               : movie->route.seconds > 0         ? movie->route.seconds
                                                  : start + USUAL_SECONDS;
    end = end > 0 ? end : start + duration;
    if (end > replay_end)
        sky_warn(call->warnings, "", "the movie ends with its replay, at %s s",
                 sky_format_general(replay_end).text);
    return fmin(end, replay_end);
}

static double choose_shutter(const sky_movie *movie, const sky_call *call)
{
    if (sky_arg_given(call, "shutter") || movie->route.count > 0 || !sky_take_moves(&movie->take))
        return sky_arg_number(call, "shutter");
    sky_error ignored;
    const sky_entity *entity = movie->camera_title ? sky_movie_find_camera(movie, &ignored)
                                                   : sky_primary_camera(sky_take_scene(&movie->take));
    const sky_camera *camera = entity ? sky_entity_component(entity, &sky_camera_def) : NULL;
    return camera ? SKY_CLAMP(camera->motion_blur, 0, 1) : 0;
}

static bool plan_time(sky_movie *movie, sky_call *call, sky_error *err)
{
    double start = sky_arg_number(call, "start"), end = choose_end(movie, call, start);
    if (end <= start) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS,
                      "the movie starts at %s s and ends at %s s, so it has no frame",
                      sky_format_general(start).text, sky_format_general(end).text);
        return sky_hint(err, "give a duration above 0, or an end after the start");
    }
    movie->fps = (int)sky_arg_int(call, "fps");
    movie->first_frame = (uint64_t)round(start * movie->fps);
    movie->frames = (uint64_t)fmax(round(end * movie->fps) - (double)movie->first_frame, 1);

    int exposures = (int)sky_arg_int(call, "shutter_samples");
    movie->shutter_length = choose_shutter(movie, call);
    movie->shutter_opens = -movie->shutter_length * timing_leads[sky_arg_choice(call, "shutter_timing")];
    movie->exposures = movie->shutter_length == 0 ? 1 : exposures > 0 ? exposures : USUAL_EXPOSURES;
    return true;
}

static int sixteen_by_nine(int side, double ratio)
{
    return (int)SKY_CLAMP(2 * round(side * ratio / 2), 2, SKY_IMAGE_MAX_SIDE);
}

static void plan_size(sky_movie *movie, sky_call *call)
{
    int width = (int)sky_arg_int(call, "width"), height = (int)sky_arg_int(call, "height");
    if (!width && !height)
        height =
            resolution_heights[sky_arg_given(call, "resolution") ? sky_arg_choice(call, "resolution") : 1];
    width = width ? width : sixteen_by_nine(height, 16.0 / 9);
    height = height ? height : sixteen_by_nine(width, 9.0 / 16);
    if (sky_outputs_have_video(&movie->outputs) && (width % 2 || height % 2)) {
        width += width % 2;
        height += height % 2;
        sky_warn(call->warnings, "", "a video's sides must be even, so it has %dx%d pixels", width, height);
    }
    movie->picture.width = width;
    movie->picture.height = height;
}

/* The exposures of a frame share its samples, but each keeps enough for the edges that stand still. */
static bool plan_picture(sky_movie *movie, sky_call *call, sky_error *err)
{
    int samples = (int)sky_arg_int(call, "samples"),
        share = (samples + movie->exposures - 1) / movie->exposures;
    movie->picture = (sky_capture_options){
        .samples = SKY_CLAMP(share, SKY_MIN(samples, FEWEST_SHARED_SAMPLES), SKY_CAPTURE_MAX_SAMPLES),
        .style.quality = (sky_quality)sky_arg_choice(call, "quality"),
        .style.clay = sky_arg_bool(call, "clay"),
        .sim = movie->take.sim,
        .skips_visible = true,
        .warnings = &movie->warnings,
    };
    plan_size(movie, call);
    return sky_debug_view_parse(&movie->picture.style.debug_view, sky_arg_string(call, "debug_view"),
                                call->warnings, err) &&
           sky_image_create(&movie->frame, movie->picture.width, movie->picture.height, err);
}

bool sky_movie_plan(sky_movie *movie, sky_call *call, bool may_leave_project, sky_error *err)
{
    movie->warnings.arena = &movie->arena;
    movie->take.warnings = &movie->warnings;
    movie->outputs = (sky_outputs){&call->workspace->project, may_leave_project};
    if (!sky_take_open(&movie->take, call, given(call, "sequence"), may_leave_project, err))
        return false;
    movie->name = choose_name(movie, call);
    if (!plan_camera(movie, call, err) || !plan_time(movie, call, err) ||
        !sky_outputs_read(&movie->outputs, call, movie->name, &movie->arena, err) ||
        !plan_picture(movie, call, err))
        return false;

    int width = movie->picture.width, height = movie->picture.height;
    movie->is_simulated = movie->take.replay || sky_arg_bool(call, "simulate");
    if (sky_take_moves(&movie->take) && !movie->take.replay &&
        !sky_input_report(movie->take.sim, sky_viewport_item(width, height), err))
        return false;
    movie->resumes = sky_arg_bool(call, "resume");
    if (movie->resumes && !sky_outputs_have_frames(&movie->outputs))
        sky_warn(call->warnings, "",
                 "resume has no effect: a video resumes only from an output of PNG frames");
    return sky_outputs_open(&movie->outputs, width, height, movie->fps, err);
}
