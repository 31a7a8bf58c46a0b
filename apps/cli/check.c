#include <stdio.h>
#include <string.h>

#include "project.h"
#include "report.h"

static cli_status compile(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    const SkyReply *report = sky_check_wander(engine, cli_operand_path(options, path));
    if (report->failed && strcmp(report->code, "compile_error") != 0)
        return cli_settle(report);

    puts(options->json ? report->json : report->text);
    cli_status status = report->failed ? CLI_FAILED : CLI_OK;
    sky_reply_free(report);
    return status;
}

static cli_status check(const cli_options *options)
{
    return cli_with_engine(options, compile);
}

static const cli_flag json_flag = {"--json", SWITCH(json), "Print the report as JSON"};

const cli_command cli_check = {
    .name = "check",
    .operands = {"FILE"},
    .summary = "Compile a Wander file and show what is wrong",
    .details = "Prints FILE:LINE:COLUMN: and a message for each error and warning, and exits with 1 if\n"
               "there is an error. Modules come from the project.",
    .flags = LIST(cli_flag, &json_flag, &cli_found_project_flag, &cli_mount_flag),
    .example = "scripts/hero.wander",
    .run = check,
};
