#include "common/native.h"

#include "common/report.h"

const cli_flag cli_native_flag = {"--native", SWITCH(native),
                                  "Compile the behaviors to machine code first; needs a C compiler"};

void cli_choose_native(SkyEngine *engine, const cli_options *options)
{
    if (!options->native)
        return;
    const SkyReply *reply = sky_run_tool(engine, "wander_compile_native", "{\"auto\": true}", CLI_ACTOR);
    if (reply->failed) {
        cli_warn(reply->message);
        cli_warn("--native has no effect, so the behaviors are interpreted");
    }
    sky_reply_free(reply);
}
