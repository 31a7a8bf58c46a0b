/* A saved game. An object gets its checksum, and every other one is compressed. A game that loads goes on,
 * and can be saved and loaded again. */
#include "fuzz/harness.h"
#include "systems/saves/file.h"

#define SLOT_FILE ".skywalker/saves/one.save.json"
#define SLOT " {\"slot\": \"one\"}\n"
#define STEP "sim_control {\"action\": \"step\", \"ticks\": 3}\n"

static void write_slot(sky_str input)
{
    sky_arena arena = {0};
    sky_buf sealed = {0};
    sky_error err;
    sky_json *save = sky_json_parse(&arena, input, &err);
    if (sky_json_is(save, SKY_JSON_OBJECT)) {
        sky_json_remove(save, TEXT("hash"));
        (void)sky_save_seal(&arena, save, input.size % 2, &sealed, &err); /* fills it even with a bad one */
    }
    sandbox_remove(".skywalker");
    sandbox_write(SLOT_FILE, sealed.size > 0 ? sky_buf_str(&sealed) : input);
    sky_buf_free(&sealed);
    sky_arena_free(&arena);
}

static SkyEngine *start_game(void)
{
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, TEXT("scene_load {\"path\": \"" STAGE_SCENE "\"}\n"
                               "sim_control {\"action\": \"step\", \"ticks\": 1}"));
    return engine;
}

static void run(sky_str input)
{
    write_slot(input);
    SkyEngine *engine = start_game();
    try_calls(engine, TEXT("save_list\nsave_inspect" SLOT));
    if (try_tool(engine, TEXT("load_game"), TEXT(SLOT))) {
        try_calls(engine, TEXT(STEP));
        if (try_tool(engine, TEXT("save_game"), TEXT(SLOT)))
            try_calls(engine, TEXT("load_game" SLOT));
    }
    sky_engine_destroy(engine);
}

static void add_save_after(seeds *out, sky_str calls)
{
    SkyEngine *engine = start_game();
    require_calls(engine, calls);
    require_calls(engine, TEXT(STEP "save_game" SLOT));
    sky_engine_destroy(engine);
    sky_error err;
    sky_json *save = sky_save_unseal(&out->arena, sandbox_read(&out->arena, SLOT_FILE), &err);
    require_ok(save, &err);
    add_json_seed(out, save);
}

static void write_seeds(seeds *out)
{
    add_save_after(out, TEXT(""));
    add_save_after(out,
                   TEXT("sim_input {\"event\": \"sighted\", \"data\": {\"name\": \"Tern\"}}\n"
                        "dialogue_control {\"action\": \"start\", \"entity\": \"Guard\"}\n"
                        "sequence_play {\"sequence\": \"Opening\"}\n"
                        "scene_additive_load {\"scene\": \"harbor\"}\n" STEP STEP STEP STEP STEP STEP STEP));
    each_file(out, "tests/saves/*/*.save.json", add_seed);
}

const harness save_harness = {"save", MUTATE_JSON, write_seeds, run};
