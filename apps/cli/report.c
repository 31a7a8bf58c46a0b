#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Standard output goes first, so that the two stay in order when they share a file. */
static FILE *errors(void)
{
    fflush(stdout);
    return stderr;
}

cli_status cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", errors());
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return CLI_FAILED;
}

void cli_warn(const char *lines)
{
    while (*lines) {
        size_t size = strcspn(lines, "\n");
        fprintf(errors(), "warning: %.*s\n", (int)size, lines);
        lines += size + (lines[size] == '\n');
    }
}

cli_status cli_settle(const SkyReply *reply)
{
    cli_warn(reply->warnings);
    cli_status status = reply->failed ? cli_fail("%s [%s]", reply->message, reply->code) : CLI_OK;
    if (*reply->hint)
        fprintf(stderr, "  hint: %s\n", reply->hint);
    sky_reply_free(reply);
    return status;
}

cli_status cli_print_string(char *string)
{
    if (!string)
        return cli_fail("out of memory");
    size_t size = strlen(string);
    printf("%s%s", string, size > 0 && string[size - 1] == '\n' ? "" : "\n");
    sky_string_free(string);
    return CLI_OK;
}
