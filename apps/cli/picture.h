/* Pictures, for the commands that write one. */
#pragma once
#include "common/command.h"

extern const cli_flag cli_output_flag, cli_width_flag, cli_height_flag, cli_samples_flag, cli_annotate_flag,
    cli_scene_camera_flag;
#define CLI_PICTURE_FLAGS \
    &cli_output_flag, &cli_width_flag, &cli_height_flag, &cli_samples_flag, &cli_annotate_flag, \
        &cli_scene_camera_flag

/* Draws the scene as the picture flags say, and writes it to the output. */
cli_status cli_take_picture(SkyEngine *engine, const cli_options *options);
