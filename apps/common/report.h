/* Telling the user how things went. */
#pragma once
#include "common/command.h"

/* Writes to standard error and returns CLI_FAILED. */
cli_status cli_fail(const char *format, ...) PRINTF_LIKE(1);

/* Writes each line to standard error as a warning. */
void cli_warn(const char *lines);

/* Shows a reply's warnings and its failure, if any, on standard error, and frees it. */
cli_status cli_settle(const SkyReply *reply);

/* Prints a text that the library returned, and frees it. NULL is a lack of memory. */
cli_status cli_print_string(char *string);

cli_status cli_write_png(const SkyReply *reply, const char *path);

/* A SkyErrorHandler that writes to standard error. */
void cli_show_error(void *context, const char *lines);

/* What main returns: a failure too, when standard output could not be written. */
int cli_exit_status(cli_status status);
