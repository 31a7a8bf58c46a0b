#include <stdio.h>

#include "commands.h"

static cli_status version(const cli_options *options)
{
    (void)options;
    printf("skywalker %s\n", sky_version());
    return CLI_OK;
}

const cli_command cli_version = {
    .name = "version",
    .summary = "Print the version",
    .flags = (const cli_flag *const[]){NULL},
    .run = version,
};
