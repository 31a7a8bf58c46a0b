#include "commands.h"
#include "common/flags.h"
#include "common/project.h"
#include "common/report.h"

static cli_status print_page(SkyEngine *engine, const cli_options *options)
{
    return cli_print_string(sky_reference(engine, options->operands[0]));
}

static cli_status reference(const cli_options *options)
{
    const char *const *pages = LIST(char, "tools", "components", "builtins", "python");
    cli_status status = cli_check_choice(&cli_reference, "PAGE", options->operands[0], pages);
    return status == CLI_OK ? cli_with_engine(options, print_page) : status;
}

const cli_command cli_reference = {
    .name = "reference",
    .operands = {"PAGE"},
    .summary = "Print the reference on tools, components or builtins",
    .details = "PAGE is one of those three words. The page is Markdown, written from the tables that\n"
               "the engine runs on. The page python is the source of the Python package's tool methods.",
    .flags = LIST(cli_flag, &cli_project_flag),
    .example = "components",
    .run = reference,
};
