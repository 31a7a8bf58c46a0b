#include <string.h>

#include "commands.h"
#include "common/color.h"
#include "common/project.h"
#include "common/report.h"

static unsigned check_flags(const cli_options *options)
{
    unsigned formatting = options->write ? SKY_CHECK_REWRITE : options->format ? SKY_CHECK_FORMAT : 0;
    return cli_show_flags(options, stdout) | formatting | (options->quiet ? SKY_CHECK_QUIET : 0) |
           (options->disassemble ? SKY_CHECK_DISASSEMBLE : 0);
}

static cli_status compile(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    const SkyReply *report = sky_check_scripts(engine, cli_operand_path(options, path), check_flags(options));
    if (report->failed && strcmp(report->code, "compile_error") != 0)
        return cli_settle(report);

    if (options->json || *report->text)
        puts(options->json ? report->json : report->text);
    cli_status status = report->failed ? CLI_FAILED : CLI_OK;
    sky_reply_free(report);
    return status;
}

/* Each file may lie in a project of its own. */
static cli_status check(const cli_options *options)
{
    cli_status status = CLI_OK;
    cli_options one = *options;
    for (size_t i = 0; i < options->file_count; i++) {
        one.operands[0] = options->files[i];
        if (cli_with_engine(&one, compile) != CLI_OK)
            status = CLI_FAILED;
    }
    return status;
}

static const cli_flag format_flag = {"--format", SWITCH(format), "Print the script in the canonical layout"};
static const cli_flag write_flag = {"--write", SWITCH(write), "Format the file itself instead"};
static const cli_flag disassemble_flag = {"--disassemble", SWITCH(disassemble), "Print the bytecode"};
static const cli_flag quiet_flag = {"--quiet", SWITCH(quiet), "Leave out warnings and the last line"};
static const cli_flag json_flag = {"--json", SWITCH(json), "Print the report as JSON"};

const cli_command cli_check = {
    .name = "check",
    .operands = {"FILE..."},
    .summary = "Compile Wander and show what is wrong",
    .details = "A FILE is a script, a dialogue, or a scene or prefab with behaviors in it. Prints\n"
               "FILE:LINE:COLUMN: and a message for each error and warning, and exits with 1 if there is an\n"
               "error. Modules come from the project.",
    .flags = LIST(cli_flag, &format_flag, &write_flag, &disassemble_flag, &quiet_flag, &json_flag,
                  &cli_color_flag, &cli_found_project_flag, &cli_mount_flag, &cli_allow_native_flag),
    .example = "scripts/*.wander --format --write",
    .run = check,
};
