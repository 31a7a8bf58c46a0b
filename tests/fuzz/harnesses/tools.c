/* A script of tool calls, on the stage. Whatever they do, the scene can be saved and loaded. */
#include "fuzz/harness.h"

#define LOAD "scene_load {\"path\": \"" STAGE_SCENE "\"}"

static void run(sky_str input)
{
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, TEXT(LOAD));
    try_calls(engine, input);
    try_calls(engine,
              TEXT("sim_control {\"action\": \"step\", \"ticks\": 1}\nsim_control {\"action\": \"stop\"}"));
    require_reloading(engine);
    sky_engine_destroy(engine);
    sandbox_restore();
}

static void add_valid_calls(seeds *out, sky_str calls)
{
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, TEXT(LOAD));
    require_calls(engine, calls);
    sky_engine_destroy(engine);
    sandbox_restore();
    add_seed(out, calls);
}

static void write_seeds(seeds *out)
{
    each_example(out, add_valid_calls);
}

const harness tools_harness = {"tools", MUTATE_CALLS, write_seeds, run};
