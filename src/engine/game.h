/* What stands behind skywalker/player.h. */
#pragma once
#include <skywalker/player.h>

#include "engine/engine.h"
#include "render/capture.h"

/* As sky_read_game and sky_open_game. */
bool sky_game_read(const sky_project *project, SkyGame *game, sky_error *err);
sky_result sky_game_open(sky_workspace *workspace, const char *scene_path);

/* The options for a frame of the game in this format. */
sky_capture_options sky_game_frame_options(const SkyFrameFormat *format, sky_warnings *warnings);

/* Fills an empty `capture` with the frame that real time has come to. */
bool sky_game_draw(sky_workspace *workspace, sky_capture *capture, sky_capture_options options,
                   sky_error *err);
