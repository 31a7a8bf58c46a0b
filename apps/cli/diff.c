#include <stdio.h>

#include <skywalker/compare.h>

#include "commands.h"
#include "common/project.h"
#include "common/report.h"

static cli_status compare(SkyEngine *engine, const cli_options *options)
{
    const SkyReply *reply = sky_diff_scenes(engine, options->operands[0], options->operands[1]);
    if (reply->failed)
        return cli_settle(reply);

    bool differs = *reply->text;
    if (differs || options->json)
        puts(options->json ? reply->json : reply->text);
    sky_reply_free(reply);
    return differs ? CLI_FAILED : CLI_OK;
}

static cli_status diff(const cli_options *options)
{
    return cli_with_engine(options, compare);
}

static const cli_flag json_flag = {"--json", SWITCH(json), "Print the differences as JSON"};

const cli_command cli_diff = {
    .name = "diff",
    .operands = {"A", "B"},
    .summary = "Show how two scene files differ",
    .details = "Names each entity and field that differs, whatever the layout of the files. Exits with 0\n"
               "when the scenes are equal, and otherwise with 1.",
    .flags = LIST(cli_flag, &json_flag),
    .example = "scenes/old.sky.json scenes/main.sky.json",
    .run = diff,
};
