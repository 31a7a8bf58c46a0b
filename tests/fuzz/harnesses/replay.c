/* A replay. Its digests are checked as it plays, so a changed one would end at its first tick. So three in
 * four are given a single digest, at their end. */
#include "fuzz/harness.h"
#include "sim/record/digest.h"

#define REPLAY "\"path\": \"input.replay\""
#define DIGESTS "{\"digests\""

static void play(sky_str replay)
{
    sandbox_write("input.replay", replay);
    SkyEngine *engine = sandbox_engine();
    try_calls(engine, TEXT("sim_replay {\"action\": \"load\", " REPLAY ", \"frame\": 64}\n"
                           "sim_control {\"action\": \"rewind\", \"frame\": 1}"));
    sky_engine_destroy(engine);
}

/* False when it has no header to mend. */
static bool keep_one_digest(sky_arena *arena, sky_str replay, sky_buf *out)
{
    sky_error err;
    sky_json *header = sky_json_parse(arena, sky_str_split(&replay, "\n"), &err);
    const sky_json *ticks = sky_json_get(header, "ticks");
    if (!ticks || !sky_json_remove(header, TEXT("stride")))
        return false;
    sky_json_add(header, "stride", sky_json_copy(arena, ticks));
    sky_json_write(out, header);
    sky_buf_put(out, '\n');
    sky_buf_append(out, sky_str_split(&replay, DIGESTS));
    sky_buf_printf(out, DIGESTS ":\"%0*d\"}\n", SKY_DIGEST_TEXT_SIZE, 0);
    return true;
}

static void run(sky_str input)
{
    sky_arena arena = {0};
    sky_buf mended = {0};
    const bool is_mended = input.size % 4 != 0 && keep_one_digest(&arena, input, &mended);
    play(is_mended ? sky_buf_str(&mended) : input);
    sky_buf_free(&mended);
    sky_arena_free(&arena);
}

static void add_recording(seeds *out, const char *scene, sky_str calls)
{
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, sky_str_of(sky_arena_printf(&out->arena, "scene_load {\"path\": \"%s\"}", scene)));
    require_calls(engine, TEXT("sim_control {\"action\": \"step\", \"ticks\": 1}"));
    require_calls(engine, calls);
    require_calls(engine, TEXT("sim_control {\"action\": \"step\", \"ticks\": 3}\n"
                               "sim_replay {\"action\": \"save\", " REPLAY "}"));
    sky_engine_destroy(engine);
    add_seed(out, sandbox_read(&out->arena, "input.replay"));
}

static void write_seeds(seeds *out)
{
    add_recording(out, STAGE_SCENE,
                  TEXT("fx_burst {\"entity\": \"Anvil\"}\nsequence_play {\"sequence\": \"Opening\"}\n"
                       "ui_interact {\"element\": \"Go\"}\nsim_teleport {\"entity\": \"Crate\"}"));
    add_recording(out, "scenes/talk.sky.json",
                  TEXT("dialogue_control {\"action\": \"start\", \"entity\": \"Guard\"}\n"
                       "scene_additive_load {\"scene\": \"harbor\"}\nsave_game {\"slot\": \"one\"}\n"
                       "load_game {\"slot\": \"one\"}\nscene_change {\"scene\": \"harbor\"}"));
    add_recording(out, "scenes/harbor.sky.json",
                  TEXT("entity_delete {\"entity\": \"Beacon\"}\n"
                       "prefab_instantiate {\"prefab\": \"prefabs/buoy.prefab.json\"}"));
    each_file(out, "tests/replays/orchard/*.replay", add_seed);
}

const harness replay_harness = {"replay", MUTATE_JSON, write_seeds, run};
