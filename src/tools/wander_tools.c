/* Checking Wander. */
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/program_report.h"
#include "tools/workspace.h"

static bool wander_check(sky_call *call, sky_error *err)
{
    sky_program *program = sky_sim_compile(call->workspace->sim, sky_arg_string(call, "source"));
    if (!program)
        return sky_fail_memory(err);
    size_t errors = sky_program_diagnostics(program).errors;
    if (errors > 0)
        sky_say(call, "it does not compile: %s", sky_counted(call, errors, "error", "errors"));
    else
        sky_say(call, "ok: it compiles");
    sky_report_program(call, program);
    sky_program_free(program);
    return true;
}

static const sky_param check_params[] = {
    {"source", SKY_ARG_STRING, "The Wander code.", .required = true},
    {0},
};

static const sky_tool tools[] = {
    {"wander_check", "Check Wander code",
     "Compiles Wander code without attaching or running it. Gives each error and warning with its line, "
     "column "
     "and a hint, and lists the vars, states and handlers it found. behavior_set shows what the language "
     "looks "
     "like.",
     "wander", .params = check_params, .run = wander_check},
};

const sky_tool_family sky_wander_tools = {tools, SKY_COUNT(tools)};
