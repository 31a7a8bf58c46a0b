/* Telling the user how things went. */
#pragma once
#include "command.h"

/* Writes to standard error and returns CLI_FAILED. */
cli_status cli_fail(const char *format, ...) PRINTF_LIKE(1);

/* Writes each line to standard error as a warning. */
void cli_warn(const char *lines);

/* Shows a reply's warnings and its failure, if any, on standard error, and frees it. */
cli_status cli_settle(const SkyReply *reply);

/* Prints a text that the library returned, and frees it. NULL is a lack of memory. */
cli_status cli_print_string(char *string);
