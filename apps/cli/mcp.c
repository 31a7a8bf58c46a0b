#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "project.h"
#include "report.h"

/* Moves standard output to a descriptor that only the protocol knows, and leaves standard error in its
 * place, so that whatever a driver or a library prints cannot reach the client. -1 on failure. */
static int take_standard_output(void)
{
    int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
        return output;
    return freopen("/dev/null", "w", stdout) ? output : -1;
}

static cli_status serve(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    if ((options->scene ? cli_find_scene(options, path) : cli_open_starter_scene(engine)) != CLI_OK)
        return CLI_FAILED;
    if (isatty(STDIN_FILENO))
        fputs("Waiting for an MCP client's JSON-RPC on standard input. Ctrl-D ends it.\n", stderr);

    int output = take_standard_output();
    if (output < 0)
        return cli_fail("cannot use standard output: %s", strerror(errno));
    signal(SIGPIPE, SIG_IGN);
    unsigned flags = (options->structured ? SKY_MCP_STRUCTURED : 0) |
                     (strcmp(options->tools, "all") == 0 ? SKY_MCP_ALL_TOOLS : 0);
    return cli_settle(sky_serve_mcp(engine, STDIN_FILENO, output, options->scene ? path : NULL, flags));
}

static cli_status mcp(const cli_options *options)
{
    return cli_with_engine(options, serve);
}

static const cli_flag tools_flag = {"--tools", TEXT(tools, "short|all"),
                                    "List at most 40 tools, or all of them", .fallback = "short",
                                    .choices = LIST(char, "short", "all")};
static const cli_flag structured_flag = {"--structured", SWITCH(structured),
                                         "Send each result's whole JSON as structuredContent too"};

const cli_command cli_mcp = {
    .name = "mcp",
    .summary = "Serve the tools to an agent over MCP",
    .details = "An MCP client starts this command and speaks to it on standard input and output:\n"
               "  {\"mcpServers\": {\"skywalker\": {\"command\": \"skywalker\",\n"
               "                                \"args\": [\"mcp\", \"--project\", \"/path/to/game\"]}}}",
    .flags = LIST(cli_flag, &cli_project_flag, &cli_scene_flag, &tools_flag, &structured_flag),
    .run = mcp,
};
