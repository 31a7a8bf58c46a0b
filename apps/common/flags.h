/* Reading the words of a command line. */
#pragma once
#include "common/command.h"

/* `words` are those after the command's name. They end in NULL, and the options point into them. */
cli_status cli_parse(const cli_command *command, char **words, cli_options *options);
bool cli_asks_for_help(char **words);

/* `what` names the flag or operand. `choices` ends in NULL. */
cli_status cli_check_choice(const cli_command *command, const char *what, const char *typed,
                            const char *const *choices);

/* Says what is wrong and, unless `command` is NULL, how to use it. `meant` is a suggestion, or NULL. */
cli_status cli_misuse(const cli_command *command, const char *meant, const char *format, ...) PRINTF_LIKE(3);
