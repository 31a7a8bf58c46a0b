#include <string.h>

#include "commands.h"
#include "common/flags.h"
#include "common/generate.h"
#include "common/help.h"
#include "common/report.h"

static const cli_command *const commands[] = {
    &cli_new,   &cli_edit,      &cli_run,     &cli_replay, &cli_render, &cli_movie,
    &cli_check, &cli_test,      &cli_sweep,   &cli_build,  &cli_diff,   &cli_merge,
    &cli_call,  &cli_setup,     &cli_mcp,     &cli_serve,  &cli_lsp,    &cli_allow_native,
    &cli_tools, &cli_reference, &cli_version, NULL,
};

static const cli_command *find_command(const char *name)
{
    if (strcmp(name, "--version") == 0)
        return &cli_version;
    for (const cli_command *const *command = commands; *command; command++)
        if (strcmp(name, (*command)->name) == 0)
            return *command;
    return NULL;
}

static cli_status refuse_command(const char *name)
{
    const char *names[sizeof commands / sizeof commands[0]] = {0};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    if (name[0] == '-')
        cli_misuse(NULL, NULL, "a command comes first, then flags such as %s", name);
    else
        cli_misuse(NULL, sky_did_you_mean(name, names), "there is no command \"%s\"", name);
    fputc('\n', stderr);
    cli_print_overview(stderr, commands);
    return CLI_MISUSED;
}

static cli_status run(char **words)
{
    if (!words[0]) {
        cli_print_overview(stderr, commands);
        return CLI_MISUSED;
    }
    if (strcmp(words[0], CLI_GENERATE) == 0)
        return cli_generate(words + 1, commands);
    bool help_first = strcmp(words[0], "help") == 0 || cli_asks_for_help((char *[]){words[0], NULL});
    if (help_first && (!*++words || words[0][0] == '-')) {
        cli_print_overview(stdout, commands);
        return CLI_OK;
    }

    const cli_command *command = find_command(words[0]);
    if (!command)
        return refuse_command(words[0]);
    if (help_first || cli_asks_for_help(words + 1)) {
        cli_print_help(command);
        return CLI_OK;
    }
    cli_options options;
    cli_status status = cli_parse(command, words + 1, &options);
    return status == CLI_OK ? command->run(&options) : status;
}

int main(int argc, char **argv)
{
    return cli_exit_status(run(argv + (argc > 0)));
}
