#include "common/report.h"

#include <errno.h>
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

cli_status cli_write_png(const SkyReply *reply, const char *path)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(reply->png, 1, reply->png_size, file) == reply->png_size;
    if ((file && fclose(file) != 0) || !written)
        return cli_fail("cannot write %s: %s", path, strerror(errno));
    return CLI_OK;
}

void cli_show_error(void *context, const char *lines)
{
    (void)context;
    fputs(lines, errors());
}

int cli_exit_status(cli_status status)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        status = cli_fail("cannot write the output: %s", strerror(errno));
    return (int)status;
}
