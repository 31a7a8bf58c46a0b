/* The man page and the shell completions of a program, written from the rows of its commands. */
#pragma once
#include "common/command.h"

#define CLI_GENERATE "--generate"

/* `commands` ends in NULL: those of skywalker, or the one row of a program. */

/* `words` follow CLI_GENERATE, and say which of the four to print. */
cli_status cli_generate(char **words, const cli_command *const *commands);

void cli_print_man_page(const cli_command *const *commands);
void cli_print_bash_completion(const cli_command *const *commands);
void cli_print_zsh_completion(const cli_command *const *commands);
void cli_print_fish_completion(const cli_command *const *commands);

static inline const char *cli_program_name(const cli_command *const *commands)
{
    return commands[0]->is_program ? commands[0]->name : "skywalker";
}
