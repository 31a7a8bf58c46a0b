/* Help, written from the rows of the commands. */
#pragma once
#include <stdio.h>

#include "common/command.h"

/* `commands` ends in NULL. */
void cli_print_overview(FILE *out, const cli_command *const *commands);
void cli_print_usage(FILE *out, const cli_command *command);
void cli_print_help(const cli_command *command);
