#include <stdio.h>
#include <string.h>

#include <skywalker/start.h>

#include "commands.h"
#include "common/flags.h"
#include "common/project.h"
#include "common/report.h"
#include "self.h"

enum { PROJECT_FLAG };

static unsigned flags_of(const cli_start_options *start)
{
    return (start->global ? SKY_SETUP_GLOBAL : 0) | (start->dry_run ? SKY_SETUP_DRY_RUN : 0) |
           (start->print ? SKY_SETUP_PRINT : 0) | (start->no_skills ? SKY_SETUP_NO_SKILLS : 0) |
           (start->verbose ? SKY_SETUP_VERBOSE : 0) |
           (strcmp(start->mode, "attach") == 0 ? SKY_SETUP_ATTACH : 0) |
           (strcmp(start->mode, "headless") == 0 ? SKY_SETUP_HEADLESS : 0);
}

static cli_status set_up(const char *client, const cli_options *options)
{
    char path[PATH_MAX];
    const cli_start_options *start = &options->start;
    const char *project = start->global && !options->given[PROJECT_FLAG] ? NULL : options->project;
    const SkyReply *reply = sky_setup_client(
        client, project, start->binary ? start->binary : cli_own_command(path), start->home, flags_of(start));
    if (!reply->failed)
        puts(reply->text);
    fflush(stdout);
    return cli_settle(reply);
}

/* With "all", a fault in one client's file does not hold up the others. */
static cli_status setup(const cli_options *options)
{
    const char *const *clients = LIST(char, "all", "claude", "codex", "gemini", "cursor");
    const char *chosen = options->operands[0];
    cli_status status = cli_check_choice(&cli_setup, "CLIENT", chosen, clients);
    if (status != CLI_OK)
        return status;
    if (options->start.home && !options->start.global)
        cli_warn("--home has no effect without --global");
    if (strcmp(chosen, "all") != 0)
        return set_up(chosen, options);
    while (*++clients) {
        if (options->start.print)
            printf("# %s\n", *clients);
        if (set_up(*clients, options) != CLI_OK)
            status = CLI_FAILED;
    }
    return status;
}

const cli_command cli_setup = {
    .name = "setup",
    .operands = {"CLIENT"},
    .summary = "Connect claude, codex, gemini or cursor to a project",
    .details = "CLIENT is one of those, or all. The MCP server is merged into the client's configuration,\n"
               "and the rest of that file stays as it is. Skills, short guides that the client loads\n"
               "when it needs them, are installed too. A second run changes nothing.",
    .flags = LIST(cli_flag, [PROJECT_FLAG] = &cli_project_flag,
                  FLAG("--global", SWITCH(start.global), "Set it up in your home folder, for every project"),
                  FLAG("--mode", TEXT(start.mode, "MODE"),
                       "Whether to join the open editor: auto, attach or headless", .fallback = "auto",
                       .choices = LIST(char, "auto", "attach", "headless")),
                  FLAG("--binary", TEXT(start.binary, "PATH"),
                       "The program for the client to start (default: this one)"),
                  FLAG("--no-skills", SWITCH(start.no_skills), "Do not install the skills"),
                  FLAG("--dry-run", SWITCH(start.dry_run), "Say what would change, and write nothing"),
                  FLAG("--print", SWITCH(start.print), "Print the entry to paste, and write nothing"),
                  FLAG("--home", TEXT(start.home, "DIR"), "The home folder for --global"),
                  FLAG("--verbose", SWITCH(start.verbose), "Show the server's command, and name each skill")),
    .example = "claude",
    .run = setup,
};
