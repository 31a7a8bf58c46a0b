/* A movie in the making: what it is to be, and how far it has come. */
#pragma once
#include "render/capture.h"
#include "tools/movie/output.h"
#include "tools/movie/route.h"
#include "tools/movie/shutter.h"
#include "tools/movie/studio.h"
#include "tools/movie/take.h"

typedef enum sky_movie_state {
    SKY_MOVIE_RENDERING,
    SKY_MOVIE_DONE,
    SKY_MOVIE_CANCELLED,
    SKY_MOVIE_FAILED
} sky_movie_state;

typedef struct sky_movie {
    sky_arena arena;
    sky_warnings warnings;

    /* What the arguments have settled: plan.c */
    const char *name;
    sky_take take;
    sky_outputs outputs;
    sky_capture_options picture; /* but for its camera */
    int fps;
    uint64_t first_frame, frames;
    double shutter_length, shutter_opens; /* in frames; the second from the frame's own time */
    int exposures;                        /* pictures for each frame */
    bool is_simulated, resumes;

    /* The camera is the first of these that there is, with the scene's primary one before the last. */
    sky_route route;
    const sky_json *camera_title;
    sky_orbit editor_camera;
    const char *camera_name;

    /* How far it has come: movie.c */
    sky_movie_state state;
    sky_error error;
    sky_viewport *viewport;
    sky_image frame;
    sky_shutter shutter;
    uint64_t frames_done, frames_recalled;
    bool has_looked_back; /* for the coming frame, among those of an earlier run */
    bool has_drawn;
    double shown_time;
    double began, ended; /* in real time */
} sky_movie;

enum { SKY_MOVIE_RENDER, SKY_MOVIE_STATUS, SKY_MOVIE_CANCEL };
extern const char *const sky_movie_actions[];
extern const sky_param sky_movie_params[];

/* Fills a movie that is zero from a call with those parameters, and opens its take and its outputs. */
bool sky_movie_plan(sky_movie *movie, sky_call *call, bool may_leave_project, sky_error *err);

/* The entity that `camera_title` names. NULL on failure: not_found, or invalid_arguments when it is no
 * camera. */
sky_entity *sky_movie_find_camera(const sky_movie *movie, sky_error *err);

/* NULL on failure. */
sky_movie *sky_movie_start(sky_call *call, bool may_leave_project, sky_error *err);

/* Draws a picture, or runs ticks for a few milliseconds. */
void sky_movie_work(sky_movie *movie);

/* Lets go of all but what its report needs. Frames that have been written stay. */
void sky_movie_end(sky_movie *movie, sky_movie_state state);
void sky_movie_destroy(sky_movie *movie);

/* Its status, as the result of a call: report.c */
void sky_movie_report(const sky_movie *movie, sky_call *call);
