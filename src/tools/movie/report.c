/* A movie's status, as text and JSON. */
#include <inttypes.h>

#include "base/number.h"
#include "base/real_time.h"
#include "tools/describe.h"
#include "tools/movie/movie.h"

static const char *const states[] = {"rendering", "done", "cancelled", "failed"};

static void add_number(sky_call *call, const char *key, double value)
{
    sky_json_add(call->json, key, sky_json_number(call->arena, sky_round_decimals(value, 3)));
}

static void add_plan(const sky_movie *movie, sky_call *call)
{
    sky_arena *arena = call->arena;
    add_number(call, "first_frame", (double)movie->first_frame);
    add_number(call, "last_frame", (double)(movie->first_frame + movie->frames - 1));
    add_number(call, "fps", movie->fps);
    add_number(call, "width", movie->picture.width);
    add_number(call, "height", movie->picture.height);
    add_number(call, "duration", (double)movie->frames / movie->fps);
    sky_json_add(call->json, "camera", sky_json_text(arena, movie->camera_name));
    sky_json_add(call->json, "simulate", sky_json_bool(arena, movie->is_simulated));
    add_number(call, "shutter", movie->shutter_length);
    sky_json *samples = sky_json_add(call->json, "samples", sky_json_object(arena));
    sky_json_add(samples, "temporal", sky_json_number(arena, movie->exposures));
    sky_json_add(samples, "spatial", sky_json_number(arena, movie->picture.samples));
}

static void report_time(const sky_movie *movie, sky_call *call)
{
    bool is_rendering = movie->state == SKY_MOVIE_RENDERING;
    double elapsed = (is_rendering ? sky_real_time() : movie->ended) - movie->began;
    uint64_t drawn = movie->frames_done - movie->frames_recalled;
    double each = drawn ? elapsed / (double)drawn : 0,
           left = each * (double)(movie->frames - movie->frames_done);
    add_number(call, "elapsed_s", elapsed);
    add_number(call, "ms_per_frame", each * 1000);
    if (is_rendering && drawn) {
        add_number(call, "eta_s", left);
        sky_say(call, "about %" PRIu64 " s to go", (uint64_t)ceil(left));
    }
}

static void report_outputs(const sky_movie *movie, sky_call *call)
{
    sky_json *outputs = sky_json_add(call->json, "outputs", sky_json_array(call->arena));
    for (size_t i = 0; i < movie->outputs.count; i++) {
        const sky_output *output = &movie->outputs.items[i];
        const char *codec = sky_codec_names[output->format.codec];
        sky_json *json = sky_json_push(outputs, sky_json_object(call->arena));
        sky_json_add(json, "path", sky_json_text(call->arena, output->path));
        sky_json_add(json, "codec", sky_json_text(call->arena, codec));
        if (movie->state <= SKY_MOVIE_DONE)
            sky_say(call, "%s %s (%s)", movie->state == SKY_MOVIE_DONE ? "wrote" : "writing", output->path,
                    codec);
    }
}

void sky_movie_report(const sky_movie *movie, sky_call *call)
{
    sky_say(call, "movie %s, %s: %" PRIu64 " of %s, %dx%d at %d fps", movie->name, states[movie->state],
            movie->frames_done, sky_counted(call, movie->frames, "frame", "frames"), movie->picture.width,
            movie->picture.height, movie->fps);
    sky_json_add(call->json, "state", sky_json_text(call->arena, states[movie->state]));
    sky_json_add(call->json, "name", sky_json_text(call->arena, movie->name));
    add_number(call, "frame", (double)movie->frames_done);
    add_number(call, "frames", (double)movie->frames);
    add_number(call, "percent", 100 * (double)movie->frames_done / (double)movie->frames);
    if (movie->resumes) {
        add_number(call, "resumed", (double)movie->frames_recalled);
        sky_say(call, "%" PRIu64 " of them are from an earlier run", movie->frames_recalled);
    }
    add_plan(movie, call);
    report_time(movie, call);
    report_outputs(movie, call);
    if (movie->state == SKY_MOVIE_FAILED) {
        sky_json_add(call->json, "error", sky_json_text(call->arena, movie->error.message));
        sky_say(call, "%s [%s]", movie->error.message, sky_error_name(movie->error.code));
    }
    for (size_t i = 0; i < movie->warnings.count; i++)
        sky_warn(call->warnings, movie->warnings.items[i].place, "%s", movie->warnings.items[i].message);
}
