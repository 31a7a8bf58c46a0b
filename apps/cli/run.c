#include <stdio.h>

#include "commands.h"
#include "common/color.h"
#include "common/native.h"
#include "common/project.h"
#include "common/report.h"
#include "picture.h"

enum { TICKS_A_SECOND = 60, TICKS_A_CALL = 600, MOST_PROFILED_TICKS = 36000 };

static void print_message(void *error_count, const char *json, int is_error)
{
    puts(json);
    *(size_t *)error_count += is_error != 0;
}

/* In short calls, so that a reader of the output sees it as it comes. */
static cli_status play(SkyEngine *engine, int ticks)
{
    cli_status status = cli_settle(sky_run_tool(engine, "sim_control", "{\"action\": \"play\"}", CLI_ACTOR));
    for (int left = ticks; left > 0 && status == CLI_OK; left -= TICKS_A_CALL) {
        char args[64];
        snprintf(args, sizeof args, "{\"action\": \"step\", \"ticks\": %d}",
                 left < TICKS_A_CALL ? left : TICKS_A_CALL);
        status = cli_settle(sky_run_tool(engine, "sim_control", args, CLI_ACTOR));
        fflush(stdout);
    }
    return status;
}

/* Of a longer play, it measures the end. */
static cli_status play_and_profile(SkyEngine *engine, int ticks)
{
    int measured = ticks < MOST_PROFILED_TICKS ? ticks : MOST_PROFILED_TICKS;
    cli_status status = play(engine, ticks - measured);
    if (status != CLI_OK || measured == 0)
        return status;
    char args[64];
    snprintf(args, sizeof args, "{\"ticks\": %d, \"messages\": false}", measured);
    const SkyReply *reply = sky_run_tool(engine, "wander_profile", args, CLI_ACTOR);
    if (!reply->failed)
        printf("%s\n\n", reply->text);
    return cli_settle(reply);
}

static cli_status play_scene(SkyEngine *engine, const cli_options *options)
{
    if (cli_open_operand(engine, options) != CLI_OK)
        return CLI_FAILED;

    cli_choose_native(engine, options);
    size_t errors = 0;
    sky_set_message_handler(engine, print_message, &errors);
    unsigned shown = cli_show_flags(options, stderr);
    sky_set_error_handler(engine, shown ? cli_show_error : NULL, NULL, shown);
    cli_status status = (options->profile ? play_and_profile : play)(engine, options->ticks);
    sky_set_message_handler(engine, NULL, NULL);
    if (status != CLI_OK)
        return status;

    printf("simulated %d ticks (%.2fs)\n", options->ticks, (double)options->ticks / TICKS_A_SECOND);
    if (options->output)
        status = cli_take_picture(engine, options);
    return errors ? cli_fail("scripts reported %zu error%s", errors, errors == 1 ? "" : "s") : status;
}

static cli_status run(const cli_options *options)
{
    return cli_with_engine(options, play_scene);
}

static const cli_flag ticks_flag = {"--ticks", NUMBER(ticks, 0, INT_MAX),
                                    "How long to play, at 60 ticks a second", .fallback = "60"};

static const cli_flag profile_flag = {"--profile", SWITCH(profile),
                                      "Show the steps and time of systems, handlers and lines"};

const cli_command cli_run = {
    .name = "run",
    .operands = {"SCENE"},
    .summary = "Play a scene as fast as it will go",
    .details = "Prints each log line and script error as a line of JSON, and exits with 1 if there was\n"
               "an error. With -o it draws the last tick. The scene's file stays as it is.",
    .flags = LIST(cli_flag, &ticks_flag, &cli_native_flag, &profile_flag, CLI_PICTURE_FLAGS, &cli_color_flag,
                  &cli_found_project_flag, &cli_mount_flag, &cli_allow_native_flag),
    .example = "scenes/main.sky.json --ticks 600 -o after.png --scene-camera",
    .run = run,
};
