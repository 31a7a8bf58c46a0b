#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "common/project.h"
#include "common/report.h"
#include "picture.h"

static cli_status play(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    const SkyReply *report =
        sky_play_replay(engine, cli_operand_path(options, path), (uint64_t)options->ticks);
    bool differs = report->failed && strcmp(report->code, "replay_differs") == 0;
    if (report->failed && !differs)
        return cli_settle(report);

    puts(options->json ? report->json : report->text);
    if (differs && !options->project && strstr(report->json, "\"change\":\"missing\""))
        fputs("  hint: if those files are in another folder, name it with --project\n", stderr);
    sky_reply_free(report);
    cli_status status = options->output ? cli_take_picture(engine, options) : CLI_OK;
    return differs ? CLI_FAILED : status;
}

static cli_status replay(const cli_options *options)
{
    return cli_with_engine(options, play);
}

static const cli_flag ticks_flag = {"--ticks", NUMBER(ticks, 1, INT_MAX),
                                    "Stop after this many ticks (default: all)"};
static const cli_flag json_flag = {"--json", SWITCH(json), "Print the result as JSON"};

const cli_command cli_replay = {
    .name = "replay",
    .operands = {"FILE"},
    .summary = "Play a replay again, and check that it goes the same way",
    .details = "Scripts and prefabs come from the project as it is now. Exits with 1 at the first tick that\n"
               "differs from the recording, and names it. With -o it draws the tick where it stopped.",
    .flags = LIST(cli_flag, &ticks_flag, &json_flag, CLI_PICTURE_FLAGS, &cli_found_project_flag,
                  &cli_mount_flag, &cli_allow_native_flag),
    .example = "replays/win.replay",
    .run = replay,
};
