#include <stdio.h>

#include "commands.h"
#include "common/project.h"
#include "common/report.h"

static cli_status decide(SkyEngine *engine, const cli_options *options)
{
    const SkyReply *reply =
        sky_allow_native(engine, options->revoke ? SKY_NATIVE_REVOKE : SKY_NATIVE_REMEMBER);
    if (!reply->failed)
        puts(reply->text);
    return cli_settle(reply);
}

static cli_status allow_native(const cli_options *options)
{
    cli_options in_folder = *options;
    in_folder.project = options->operands[0];
    return cli_with_engine(&in_folder, decide);
}

static const cli_flag revoke_flag = {"--revoke", SWITCH(revoke), "Take the permission back"};

const cli_command cli_allow_native = {
    .name = "allow-native",
    .operands = {"FOLDER"},
    .summary = "Let a project's native code be built and run",
    .details = "The C and C++ in FOLDER/native then runs with all your rights, as it is now and after any\n"
               "change, whoever makes it. The permission is kept in your configuration folder.",
    .flags = LIST(cli_flag, &revoke_flag),
    .example = "examples/coin_run",
    .run = allow_native,
};
