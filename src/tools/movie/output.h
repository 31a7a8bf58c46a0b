/* Where a movie's frames go: into numbered PNG files, or into a video. */
#pragma once
#include "assets/project.h"
#include "tools/movie/encoder.h"
#include "tools/tool.h"

typedef struct sky_output {
    const char *path; /* as the user wrote it; of frames, with a run of # for the number */
    sky_video_format format;
    sky_encoder encoder;
} sky_output;

/* Zero has none. */
typedef struct sky_outputs {
    const sky_project *project;
    bool may_leave_project;
    sky_output *items;
    size_t count;
} sky_outputs;

/* Reads the arguments output, outputs, codec and bitrate_mbps into a list that has its project. With none of
 * them, frames go to renders/NAME. The list lives in the arena. */
bool sky_outputs_read(sky_outputs *outputs, sky_call *call, const char *name, sky_arena *arena,
                      sky_error *err);

bool sky_outputs_have_frames(const sky_outputs *outputs);
bool sky_outputs_have_video(const sky_outputs *outputs);

/* Writing: reel.c */

/* Checks the paths, and starts the videos. */
bool sky_outputs_open(sky_outputs *outputs, int width, int height, int fps, sky_error *err);

/* Fills an image, which has the movie's size, with a frame that an earlier run has left whole in every output
 * of frames. False when there is none. */
bool sky_outputs_recall(const sky_outputs *outputs, uint64_t frame, sky_image *image);

/* A frame that was recalled goes only into the videos. */
bool sky_outputs_add(sky_outputs *outputs, uint64_t frame, const sky_image *image, bool was_recalled,
                     sky_error *err);

/* Gives the videos their names. */
bool sky_outputs_finish(sky_outputs *outputs, sky_error *err);

/* Drops the videos that are not finished. The paths stay. */
void sky_outputs_close(sky_outputs *outputs);
