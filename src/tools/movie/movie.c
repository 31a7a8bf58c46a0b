#include "tools/movie/movie.h"

#include "base/number.h"
#include "base/real_time.h"
#include "render/camera.h"
#include "scene/record.h"

#define TICKING_SECONDS 0.004

sky_movie *sky_movie_start(sky_call *call, bool may_leave_project, sky_error *err)
{
    sky_movie *movie = calloc(1, sizeof *movie);
    if (!(movie ? sky_movie_plan(movie, call, may_leave_project, err) : sky_fail_memory(err))) {
        sky_movie_destroy(movie);
        return NULL;
    }
    movie->viewport = &call->workspace->viewport;
    movie->began = sky_real_time();
    return movie;
}

void sky_movie_end(sky_movie *movie, sky_movie_state state)
{
    sky_outputs_close(&movie->outputs);
    sky_take_close(&movie->take);
    sky_shutter_free(&movie->shutter);
    sky_image_free(&movie->frame);
    movie->state = state;
    movie->ended = sky_real_time();
}

void sky_movie_destroy(sky_movie *movie)
{
    if (!movie)
        return;
    sky_movie_end(movie, SKY_MOVIE_CANCELLED);
    sky_arena_free(&movie->arena);
    free(movie);
}

/* Pictures */

sky_entity *sky_movie_find_camera(const sky_movie *movie, sky_error *err)
{
    sky_entity *entity = sky_scene_find_json(sky_take_scene(&movie->take), movie->camera_title, NULL, err);
    if (entity && sky_entity_component(entity, &sky_camera_def))
        return entity;
    if (entity) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "%s has no camera component",
                      sky_string_text(entity->name));
        sky_error_hint(err, "scene_query {\"component\": \"camera\"} lists the cameras");
    }
    sky_error_prefix(err, "camera_entity: ");
    return NULL;
}

static bool follow_route(const sky_movie *movie, double seconds, sky_view *view, sky_error *err)
{
    sky_pose pose;
    if (!sky_route_pose(&movie->route, seconds, sky_take_scene(&movie->take), &pose, err))
        return false;
    return sky_view_of_pose(view, &pose, (float)movie->picture.width / (float)movie->picture.height) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "at %s s the camera stands on its target, or too far out",
                    sky_format_general(seconds).text);
}

/* `view` is where a view for this one picture goes. */
static bool aim(const sky_movie *movie, double seconds, sky_capture_options *options, sky_view *view,
                sky_error *err)
{
    if (movie->route.count > 0) {
        options->view = view;
        return follow_route(movie, seconds, view, err);
    }
    if (movie->camera_title)
        return (options->camera = sky_movie_find_camera(movie, err)) != NULL;
    if (!(options->camera = sky_primary_camera(sky_take_scene(&movie->take))))
        options->orbit = &movie->editor_camera;
    return true;
}

static bool draw(sky_movie *movie, double seconds, sky_capture *capture, sky_error *err)
{
    sky_take *take = &movie->take;
    double since = movie->has_drawn ? seconds - movie->shown_time : 1.0 / movie->fps / movie->exposures;
    sky_capture_options options = movie->picture;
    options.style.follows_last = movie->has_drawn && sky_take_moves(take);
    sky_view view;
    bool ok =
        sky_display_begin_frame(take->sim, (sky_moment){sky_take_alpha(take, seconds), since, true}, err) &&
        aim(movie, seconds, &options, &view, err) &&
        sky_capture_draw(capture, movie->viewport, sky_take_scene(take), &options, err);
    sky_display_end_frame(take->sim);
    movie->has_drawn = true;
    movie->shown_time = seconds;
    return ok;
}

/* Frames */

static bool keep_frame(sky_movie *movie, bool was_recalled, sky_error *err)
{
    if (!sky_outputs_add(&movie->outputs, movie->first_frame + movie->frames_done, &movie->frame,
                         was_recalled, err))
        return false;
    movie->frames_done++;
    movie->frames_recalled += was_recalled;
    movie->has_looked_back = false;
    return true;
}

static bool expose(sky_movie *movie, double seconds, sky_error *err)
{
    sky_capture capture = {0};
    bool ok = draw(movie, seconds, &capture, err);
    if (ok && movie->exposures == 1)
        memcpy(movie->frame.pixels, capture.image.pixels,
               sizeof(sky_pixel) * movie->frame.width * movie->frame.height);
    else if (ok)
        ok = sky_shutter_add(&movie->shutter, &capture.image) || sky_fail_memory(err);
    sky_capture_free(&capture);
    if (ok && movie->shutter.count == movie->exposures)
        sky_shutter_develop(&movie->shutter, &movie->frame);
    return ok && (movie->shutter.count > 0 || keep_frame(movie, false, err));
}

/* The middle of the coming exposure's share of the time that the shutter is open. */
static double coming_time(const sky_movie *movie)
{
    double frame = (double)(movie->first_frame + movie->frames_done);
    double into = movie->shutter_length * (movie->shutter.count + 0.5) / movie->exposures;
    return (frame + movie->shutter_opens + into) / movie->fps;
}

static bool repeats_frame(const sky_movie *movie)
{
    return movie->has_drawn && movie->shutter.count == 0 && !movie->resumes && movie->route.count == 0 &&
           !sky_take_moves(&movie->take);
}

static bool go_on(sky_movie *movie, sky_error *err)
{
    if (movie->resumes && !movie->has_looked_back) {
        movie->has_looked_back = true;
        if (sky_outputs_recall(&movie->outputs, movie->first_frame + movie->frames_done, &movie->frame))
            return keep_frame(movie, true, err);
    }
    if (repeats_frame(movie))
        return keep_frame(movie, false, err);

    double seconds = coming_time(movie), pause = sky_real_time() + TICKING_SECONDS;
    while (!sky_take_has_reached(&movie->take, seconds)) {
        if (!sky_take_tick(&movie->take, seconds, err))
            return false;
        if (sky_real_time() >= pause)
            return true;
    }
    return expose(movie, seconds, err);
}

void sky_movie_work(sky_movie *movie)
{
    assert(movie->state == SKY_MOVIE_RENDERING);
    if (!go_on(movie, &movie->error))
        sky_movie_end(movie, SKY_MOVIE_FAILED);
    else if (movie->frames_done == movie->frames)
        sky_movie_end(movie,
                      sky_outputs_finish(&movie->outputs, &movie->error) ? SKY_MOVIE_DONE : SKY_MOVIE_FAILED);
}
