/* The studio, and its tool: movie_render. */
#include <inttypes.h>

#include "tools/families.h"
#include "tools/movie/movie.h"
#include "tools/step.h"

const char *const sky_movie_actions[] = {"render", "status", "cancel", NULL};

bool sky_studio_is_busy(const sky_studio *studio)
{
    return studio->movie && studio->movie->state == SKY_MOVIE_RENDERING;
}

void sky_studio_work(sky_studio *studio)
{
    studio->is_tended = true;
    if (sky_studio_is_busy(studio))
        sky_movie_work(studio->movie);
}

void sky_studio_free(sky_studio *studio)
{
    sky_movie_destroy(studio->movie);
    *studio = (sky_studio){0};
}

static bool start(sky_call *call, sky_studio *studio, sky_error *err)
{
    if (sky_studio_is_busy(studio)) {
        sky_error_set(err, SKY_ERR_INVALID_STATE, "the movie %s is still being rendered",
                      studio->movie->name);
        return sky_hint(err, "the action 'status' tells how far it is, and 'cancel' ends it");
    }
    sky_movie *movie = sky_movie_start(call, studio->order != NULL, err);
    if (!movie)
        return false;
    sky_movie_destroy(studio->movie);
    studio->movie = movie;
    studio->serial++;
    return true;
}

static void work_to_the_end(const sky_studio *studio)
{
    const sky_movie_order *order = studio->order;
    sky_movie *movie = studio->movie;
    while (movie->state == SKY_MOVIE_RENDERING) {
        if (order && !order->goes_on(order->context, movie->frames_done, movie->frames))
            sky_movie_end(movie, SKY_MOVIE_CANCELLED);
        else
            sky_movie_work(movie);
    }
}

/* For the call that has waited for the movie of this serial number. */
static bool conclude(sky_call *call, const sky_studio *studio, uint64_t serial, sky_error *err)
{
    const sky_movie *movie = studio->movie;
    if (serial != studio->serial)
        return sky_fail(err, SKY_ERR_CANCELLED, "someone else has started another movie since this one");
    if (movie->state == SKY_MOVIE_FAILED) {
        *err = movie->error;
        return false;
    }
    if (movie->state == SKY_MOVIE_CANCELLED) {
        sky_error_set(err, SKY_ERR_CANCELLED,
                      "the movie was cancelled after %" PRIu64 " of %" PRIu64 " frames", movie->frames_done,
                      movie->frames);
        return sky_outputs_have_frames(&movie->outputs) &&
               sky_hint(err, "with resume, it goes on from there");
    }
    sky_movie_report(movie, call);
    return true;
}

static bool runs_in_background(sky_call *call, const sky_studio *studio)
{
    if (!sky_arg_bool(call, "background"))
        return false;
    bool can = studio->is_tended && !studio->order;
    if (!can)
        sky_warn(call->warnings, "",
                 "background has no effect, because nothing runs this engine between calls");
    return can;
}

/* Each report of the movie repeats them. */
static void hand_over_warnings(const sky_call *call, sky_movie *movie)
{
    for (size_t i = 0; i < call->warnings->count; i++)
        sky_warn(&movie->warnings, call->warnings->items[i].place, "%s", call->warnings->items[i].message);
}

/* A server works on the movie between its clients' turns, and dispatches this call again until it is over. */
static bool render(sky_call *call, sky_studio *studio, sky_error *err)
{
    uint64_t serial = sky_step_ticket(call->workspace);
    bool answers_now = false;
    if (serial == 0) {
        if (!start(call, studio, err))
            return false;
        serial = studio->serial;
        answers_now = runs_in_background(call, studio);
        hand_over_warnings(call, studio->movie);
    }
    call->warnings->count = 0; /* the movie has them */
    if (answers_now) {
        sky_movie_report(studio->movie, call);
        return true;
    }
    if (serial == studio->serial && sky_studio_is_busy(studio)) {
        if (studio->is_tended && sky_step_come_back(call->workspace, serial))
            return true;
        work_to_the_end(studio);
    }
    return conclude(call, studio, serial, err);
}

static bool movie_render(sky_call *call, sky_error *err)
{
    sky_studio *studio = &call->workspace->studio;
    size_t action = sky_arg_choice(call, "action");
    if (action == SKY_MOVIE_RENDER)
        return render(call, studio, err);
    if (action == SKY_MOVIE_CANCEL && sky_studio_is_busy(studio))
        sky_movie_end(studio->movie, SKY_MOVIE_CANCELLED);
    if (studio->movie) {
        sky_movie_report(studio->movie, call);
    } else {
        sky_json_add(call->json, "state", sky_json_text(call->arena, "idle"));
        sky_say(call, "no movie has been rendered");
    }
    return true;
}

static const sky_tool tools[] = {
    {"movie_render", "Render a movie",
     "Renders PNG frames, or a video if ffmpeg is installed: of the scene as it stands, of the game as it "
     "plays "
     "(simulate), of a sequence or of a replay. The camera is the scene's, or follows keys, or makes shots "
     "such as an orbit "
     "around an entity. It works on a copy, so the scene and a running play stay as they are, and it has no "
     "sound. Without a GPU a large frame takes seconds: try a small width first, and for a long movie use "
     "background and then the action status.",
     "render", SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_WHILE_HELD | SKY_TOOL_UNLISTED,
     sky_movie_params, .run = movie_render},
};

const sky_tool_family sky_movie_tools = {tools, SKY_COUNT(tools)};
