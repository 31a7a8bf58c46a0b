#include "commands.h"
#include "common/flags.h"
#include "common/project.h"
#include "common/report.h"

static cli_status list(SkyEngine *engine, const cli_options *options)
{
    if (options->json)
        return cli_print_string(sky_tools_list(engine));
    return cli_print_string(sky_reference(engine, options->markdown ? "tools" : "index"));
}

static cli_status tools(const cli_options *options)
{
    if (options->json && options->markdown)
        return cli_misuse(&cli_tools, NULL, "choose either --json or --markdown");
    return cli_with_engine(options, list);
}

static const cli_flag json_flag = {"--json", SWITCH(json), "With their schemas, as MCP lists them"};
static const cli_flag markdown_flag = {"--markdown", SWITCH(markdown), "With their arguments, in Markdown"};

const cli_command cli_tools = {
    .name = "tools",
    .summary = "List the tools",
    .details = "To read about one: skywalker call tool_help '{\"query\": \"entity_create\"}'",
    .flags = LIST(cli_flag, &json_flag, &markdown_flag, &cli_project_flag),
    .run = tools,
};
