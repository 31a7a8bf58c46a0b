#include "common/color.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const cli_flag cli_color_flag = {"--color", TEXT(color, "WHEN"),
                                 "always, never, or auto: on a terminal, unless NO_COLOR is set",
                                 .fallback = "auto", .choices = LIST(char, "auto", "always", "never")};

static bool environment_allows_color(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

unsigned cli_show_flags(const cli_options *options, FILE *stream)
{
    if (strcmp(options->color, "always") == 0)
        return SKY_SHOW_SOURCE | SKY_SHOW_COLOR;
    if (!isatty(fileno(stream)))
        return 0;
    bool colored = strcmp(options->color, "auto") == 0 && environment_allows_color();
    return SKY_SHOW_SOURCE | (colored ? SKY_SHOW_COLOR : 0);
}
