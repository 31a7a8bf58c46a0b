#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <skywalker/language.h>

#include "commands.h"
#include "common/project.h"
#include "common/report.h"

static cli_status serve(SkyEngine *engine, const cli_options *options)
{
    (void)options;
    if (isatty(STDIN_FILENO))
        fputs("Waiting for an editor's messages on standard input. Ctrl-D ends it.\n", stderr);
    signal(SIGPIPE, SIG_IGN);
    return cli_settle(sky_serve_lsp(engine, STDIN_FILENO, STDOUT_FILENO));
}

static cli_status lsp(const cli_options *options)
{
    return cli_with_engine(options, serve);
}

static const cli_flag project_flag = {"--project", TEXT(project, "DIR"),
                                      "The project when neither a game.json nor the editor names one",
                                      .fallback = "."};
static const cli_flag stdio_flag = {"--stdio", SWITCH(stdio), "Changes nothing; some editors pass it"};

const cli_command cli_lsp = {
    .name = "lsp",
    .summary = "Serve Wander to a text editor over LSP",
    .details =
        "An editor starts this command and speaks the Language Server Protocol to it on standard input\n"
        "and output. It gets diagnostics, completion, hover, signature help, definitions, symbols and\n"
        "formatting.",
    .flags = LIST(cli_flag, &project_flag, &cli_mount_flag, &stdio_flag),
    .run = lsp,
};
