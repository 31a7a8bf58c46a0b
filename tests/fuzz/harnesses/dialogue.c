/* A dialogue file: checked, previewed, and held in a game. */
#include "fuzz/harness.h"

static void run(sky_str input)
{
    sandbox_write("story/keeper.dialogue", input);
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, TEXT("scene_load {\"path\": \"scenes/talk.sky.json\"}"));
    try_tool(engine, TEXT("dialogue_check"), TEXT("{\"entity\": \"Guard\"}"));
    if (try_tool(engine, TEXT("dialogue_preview"), TEXT("{\"entity\": \"Guard\", \"choices\": [0, 1, 0]}")))
        try_calls(engine, TEXT("sim_control {\"action\": \"step\", \"ticks\": 1}\n"
                               "dialogue_control {\"action\": \"start\", \"entity\": \"Guard\"}\n"
                               "dialogue_control {\"action\": \"advance\"}\n"
                               "dialogue_control {\"action\": \"choose\", \"choice\": 0}\n"
                               "sim_control {\"action\": \"step\", \"ticks\": 1}"));
    sky_engine_destroy(engine);
}

static void add_if_dialogue(seeds *out, sky_str text)
{
    if (sky_str_find(text, TEXT("title:"), 0) != SKY_NOT_FOUND)
        add_seed(out, text);
}

static void write_seeds(seeds *out)
{
    each_file(out, "examples/*/*/*.dialogue", add_seed);
    each_block(out, "text", add_if_dialogue);
    add_seed(out,
             TEXT("title: Start\n---\n<<set $a = min(dice(6), 2) * -$gold % 3>>\n<<wait 0.01>>\n"
                  "Ann: {string($a) + \"!\"} #mood:calm\n-> Go <<if not $a xor true>>\n  <<stop>>\n===\n"));
}

const harness dialogue_harness = {"dialogue", MUTATE_BYTES, write_seeds, run};
