#include "picture.h"

#include <stdio.h>

#include "common/report.h"

enum { MAX_SAMPLES = 64 };

const cli_flag cli_output_flag = {"--output", TEXT(output, "PNG"), "Write the picture to this file",
                                  .short_name = "-o"};
const cli_flag cli_width_flag = {"--width", NUMBER(width, 1, CLI_MAX_SIDE), "In pixels", .fallback = "1280"};
const cli_flag cli_height_flag = {"--height", NUMBER(height, 1, CLI_MAX_SIDE), "In pixels",
                                  .fallback = "720"};
const cli_flag cli_samples_flag = {"--samples", NUMBER(samples, 1, MAX_SAMPLES),
                                   "Anti-aliasing samples for each pixel", .fallback = "8"};
const cli_flag cli_annotate_flag = {"--annotate", SWITCH(annotate), "Box and label each visible entity"};
const cli_flag cli_scene_camera_flag = {"--scene-camera", SWITCH(scene_camera),
                                        "Look through the scene's camera instead of framing everything"};

cli_status cli_take_picture(SkyEngine *engine, const cli_options *options)
{
    unsigned flags = SKY_RENDER_FRAME_ALL | (options->annotate ? SKY_RENDER_ANNOTATE : 0) |
                     (options->scene_camera ? SKY_RENDER_SCENE_CAMERA : 0);
    const SkyReply *picture =
        sky_render_png(engine, options->width, options->height, options->samples, flags);
    if (picture->failed)
        return cli_settle(picture);

    cli_warn(picture->warnings);
    cli_status status = cli_write_png(picture, options->output);
    if (status == CLI_OK)
        fprintf(options->json ? stderr : stdout, "wrote %s (%s)\n", options->output, picture->text);
    sky_reply_free(picture);
    return status;
}
