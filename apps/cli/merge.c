#include <stdio.h>
#include <string.h>

#include <skywalker/compare.h>

#include "commands.h"
#include "common/project.h"
#include "common/report.h"

static cli_status combine(SkyEngine *engine, const cli_options *options)
{
    const SkyReply *reply =
        sky_merge_scenes(engine, options->operands[0], options->operands[1], options->operands[2]);
    if (reply->failed && strcmp(reply->code, "merge_conflict") != 0)
        return cli_settle(reply);

    if (*reply->text || options->json)
        puts(options->json ? reply->json : reply->text);
    cli_status status = reply->failed ? CLI_FAILED : CLI_OK;
    sky_reply_free(reply);
    return status;
}

static cli_status merge(const cli_options *options)
{
    return cli_with_engine(options, combine);
}

static const cli_flag json_flag = {"--json", SWITCH(json), "Print the conflicts as JSON"};

const cli_command cli_merge = {
    .name = "merge",
    .operands = {"BASE", "OURS", "THEIRS"},
    .summary = "Merge two versions of a scene, as a git merge driver",
    .details = "Brings the changes from BASE to THEIRS into the file OURS, field by field. After a\n"
               "conflict it exits with 1 and names it, and OURS still loads. To let git use it:\n"
               "\n"
               "  git config merge.skywalker.driver \"skywalker merge %O %A %B\"\n"
               "  echo \"*.sky.json merge=skywalker\" >> .gitattributes",
    .flags = LIST(cli_flag, &json_flag),
    .run = merge,
};
