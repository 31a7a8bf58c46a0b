#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "common/flags.h"
#include "common/project.h"
#include "common/report.h"

enum { PROJECT_FLAG };

/* Moves standard output to a descriptor that only the protocol knows, and leaves standard error in its
 * place, so that whatever a driver or a library prints cannot reach the client. -1 on failure. */
static int take_standard_output(void)
{
    int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
        return output;
    return freopen("/dev/null", "w", stdout) ? output : -1;
}

/* Gives the descriptor to answer on, or -1. */
static int prepare_for_client(void)
{
    if (isatty(STDIN_FILENO))
        fputs("Waiting for an MCP client's JSON-RPC on standard input. Ctrl-D ends it.\n", stderr);
    signal(SIGPIPE, SIG_IGN);
    int output = take_standard_output();
    if (output < 0)
        cli_fail("cannot use standard output: %s", strerror(errno));
    return output;
}

static unsigned client_flags(const cli_options *options)
{
    return (options->structured ? SKY_MCP_STRUCTURED : 0) |
           (strcmp(options->tools, "all") == 0 ? SKY_MCP_ALL_TOOLS : 0);
}

static cli_status serve(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX] = SKY_STARTER_SCENE;
    if (options->scene && cli_find_scene(options, path) != CLI_OK)
        return CLI_FAILED;
    int output = prepare_for_client();
    if (output < 0)
        return CLI_FAILED;
    return cli_settle(sky_serve_mcp(engine, STDIN_FILENO, output, path, client_flags(options)));
}

static cli_status relay(int connection, const cli_options *options)
{
    cli_warn_of_unused_flags(options);
    int output = prepare_for_client();
    cli_status status = CLI_FAILED;
    if (output >= 0)
        status = cli_settle(sky_relay_mcp(connection, STDIN_FILENO, output, client_flags(options)));
    close(connection);
    return status;
}

static cli_status attach(const char *socket, const cli_options *options)
{
    int connection;
    const SkyReply *reply = cli_attach(socket, options->project, options->given[PROJECT_FLAG], &connection);
    if (options->automatic && strcmp(reply->code, "not_found") == 0) {
        sky_reply_free(reply);
        return cli_with_engine(options, serve);
    }
    if (options->automatic && !reply->failed)
        fprintf(stderr, "attached to %s\n", reply->text);
    return cli_settle(reply) == CLI_OK ? relay(connection, options) : CLI_FAILED;
}

static cli_status mcp(const cli_options *options)
{
    const char *operand = options->operands[0];
    if (options->attach && options->automatic)
        return cli_misuse(&cli_mcp, NULL, "choose either --attach or --auto");
    if (operand && options->socket)
        return cli_misuse(&cli_mcp, NULL, "choose either SOCKET or --socket");
    if (options->attach || options->automatic || options->socket)
        return attach(operand ? operand : options->socket, options);
    if (operand)
        return cli_misuse(&cli_mcp, NULL, "\"%s\" would be a socket, which needs --attach", operand);
    return cli_with_engine(options, serve);
}

static const cli_flag tools_flag = {"--tools", TEXT(tools, "short|all"),
                                    "List at most 40 tools, or all of them", .fallback = "short",
                                    .choices = LIST(char, "short", "all")};
static const cli_flag structured_flag = {"--structured", SWITCH(structured),
                                         "Send each result's whole JSON as structuredContent too"};
static const cli_flag attach_flag = {"--attach", SWITCH(attach),
                                     "Join the server on SOCKET, or the project's, or else the editor"};
static const cli_flag auto_flag = {"--auto", SWITCH(automatic),
                                   "Attach if a server is listening, and else run an engine alone"};
static const cli_flag socket_flag = {"--socket", TEXT(socket, "PATH"), "The same as SOCKET"};

const cli_command cli_mcp = {
    .name = "mcp",
    .operands = {"[SOCKET]"},
    .summary = "Serve the tools to an agent over MCP",
    .details = "An MCP client starts this command and speaks to it on standard input and output.\n"
               "\"skywalker setup\" writes the configuration, which is like this:\n"
               "  {\"mcpServers\": {\"skywalker\": {\"command\": \"skywalker\",\n"
               "                                \"args\": [\"mcp\", \"--project\", \"/path/to/game\"]}}}",
    .flags = LIST(cli_flag, [PROJECT_FLAG] = &cli_project_flag, &cli_scene_flag, &attach_flag, &auto_flag,
                  &socket_flag, &tools_flag, &structured_flag, &cli_mount_flag, &cli_allow_native_flag),
    .run = mcp,
};
