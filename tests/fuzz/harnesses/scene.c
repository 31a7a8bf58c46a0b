/* A scene file, and after a line of dashes the prefab that it may name. A scene that loads saves stably, and
 * plays. */
#include "fuzz/harness.h"

#define DASHES "\n---\n"
#define PREFAB "prefabs/buoy.prefab.json"

enum { ENTITIES_IN_A_SEED = 6 };

static void run(sky_str input)
{
    sandbox_write("input.sky.json", sky_str_split(&input, DASHES));
    sandbox_write(PREFAB, input);
    SkyEngine *engine = sandbox_engine();
    if (try_tool(engine, TEXT("scene_load"), TEXT("{\"path\": \"input.sky.json\"}"))) {
        require_stable_scene(engine);
        try_calls(engine, TEXT("prefab_overrides {\"prefab\": \"" PREFAB "\"}\n"
                               "sim_control {\"action\": \"step\", \"ticks\": 2}\n"
                               "raycast {\"x\": 9, \"y\": 9}"));
    }
    sky_engine_destroy(engine);
}

static sky_json *parse(seeds *out, sky_str text)
{
    sky_error err;
    sky_json *json = sky_json_parse_source(&out->arena, &(sky_json_source){text, true}, &err);
    require_ok(json, &err);
    return json;
}

static void add_with_prefab(seeds *out, const sky_json *scene, sky_str prefab)
{
    sky_buf text = {0};
    sky_json_write(&text, scene);
    sky_buf_puts(&text, DASHES);
    sky_json_write(&text, parse(out, prefab));
    add_seed(out, sky_buf_str(&text));
    sky_buf_free(&text);
}

static bool has_entity(const sky_json *entities, const sky_json *id)
{
    SKY_JSON_EACH(entity, entities) {
        if (id && sky_json_equal(sky_json_get(entity, "id"), id))
            return true;
    }
    return false;
}

/* Small inputs run faster, and a change to one is more likely to matter. */
static void add_in_pieces(seeds *out, sky_str text)
{
    sky_json *scene = parse(out, text);
    const sky_json *entity = sky_json_first(sky_json_get(scene, "entities"));
    while (entity) {
        sky_json_remove(scene, TEXT("entities"));
        sky_json *piece = sky_json_add(scene, "entities", sky_json_array(&out->arena));
        for (; entity && piece->size < ENTITIES_IN_A_SEED; entity = entity->next) {
            sky_json *copy = sky_json_push(piece, sky_json_copy(&out->arena, entity));
            if (!has_entity(piece, sky_json_get(copy, "parent")))
                sky_json_remove(copy, TEXT("parent"));
        }
        add_json_seed(out, scene);
        sky_json_remove(scene, TEXT("environment"));
    }
}

static void add_prefab(seeds *out, sky_str prefab)
{
    add_with_prefab(out, parse(out, sandbox_read(&out->arena, "scenes/harbor.sky.json")), prefab);
}

static void write_seeds(seeds *out)
{
    add_in_pieces(out, sandbox_read(&out->arena, STAGE_SCENE));
    each_file(out, "{examples/{coin_run,lantern_keep}/scenes,tests/determinism/game}/*.sky.json",
              add_in_pieces);
    add_prefab(out, sandbox_read(&out->arena, PREFAB));
    each_file(out, "tests/{replays/*,determinism/game/*}/*.prefab.json", add_prefab);
}

const harness scene_harness = {"scene", MUTATE_JSON, write_seeds, run};
