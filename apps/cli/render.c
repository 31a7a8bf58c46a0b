#include "commands.h"
#include "common/flags.h"
#include "common/project.h"
#include "picture.h"

static cli_status draw(SkyEngine *engine, const cli_options *options)
{
    cli_status status = cli_open_operand(engine, options);
    return status == CLI_OK ? cli_take_picture(engine, options) : status;
}

static cli_status render(const cli_options *options)
{
    if (!options->output)
        return cli_misuse(&cli_render, NULL, "say where the picture goes with -o PNG");
    return cli_with_engine(options, draw);
}

const cli_command cli_render = {
    .name = "render",
    .operands = {"SCENE"},
    .summary = "Draw a scene into a PNG",
    .details = "Needs no display and no GPU. No script runs: for a picture of the game in play, use\n"
               "\"skywalker run\" with -o.",
    .flags =
        LIST(cli_flag, CLI_PICTURE_FLAGS, &cli_found_project_flag, &cli_mount_flag, &cli_allow_native_flag),
    .example = "scenes/main.sky.json -o shot.png --annotate",
    .run = render,
};
