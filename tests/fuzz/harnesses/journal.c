/* A journal that a crash has left. Each line gets its hash, unless it starts with a digit. What is recovered
 * saves stably, and one undo takes it back. */
#include <glob.h>

#include "fuzz/harness.h"
#include "scene/journal/file.h"
#include "scene/scene_file.h"

#define LOAD "scene_load {\"path\": \"scenes/harbor.sky.json\"}"

static void write_journal(sky_str input)
{
    sky_buf lines = {0};
    while (input.size > 0) {
        const sky_str line = sky_str_split(&input, "\n");
        if (line.size > 0 && sky_is_digit(line.data[0])) {
            sky_buf_append(&lines, line);
            continue;
        }
        const size_t start = sky_journal_line_begin(&lines);
        sky_buf_append(&lines, line);
        sky_journal_line_end(&lines, start);
    }
    sandbox_remove(SKY_JOURNAL_FOLDER);
    sandbox_write(SKY_JOURNAL_FOLDER "/" SKY_JOURNAL_PREFIX "input", sky_buf_str(&lines));
    sky_buf_free(&lines);
}

/* The id counter comes before them, and only ever rises. */
static sky_str entities_of(SkyEngine *engine, sky_buf *text)
{
    sky_error err;
    require_ok(sky_scene_save(engine->workspace->scene, text, &err), &err);
    sky_str rest = sky_buf_str(text);
    sky_str_split(&rest, "\n  \"entities\"");
    return rest;
}

static void run(sky_str input)
{
    write_journal(input);
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, TEXT(LOAD));
    sky_buf before = {0}, after = {0};
    const sky_str expected = entities_of(engine, &before);
    if (try_tool(engine, TEXT("scene_recover"), TEXT("")))
        try_calls(engine, TEXT("history {\"action\": \"undo\"}"));
    require_same("taking the recovery back", entities_of(engine, &after), expected);
    if (try_tool(engine, TEXT("history"), TEXT("{\"action\": \"redo\"}")))
        require_reloading(engine);
    sky_buf_free(&before);
    sky_buf_free(&after);
    sky_engine_destroy(engine);
}

static void add_journal_of(seeds *out, sky_str calls)
{
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, TEXT(LOAD));
    require_calls(engine, calls);

    const char *root = engine->workspace->project.root;
    glob_t found;
    require(glob(sky_arena_printf(&out->arena, "%s/" SKY_JOURNAL_FOLDER "/" SKY_JOURNAL_PREFIX "*", root), 0,
                 NULL, &found) == 0);
    sky_buf texts = {0};
    sky_str lines = sandbox_read(&out->arena, found.gl_pathv[0] + strlen(root)), text;
    while (sky_journal_line_take(&lines, &text))
        sky_buf_printf(&texts, "%.*s\n", SKY_STR_ARG(text));
    add_seed(out, sky_buf_str(&texts));
    sky_buf_free(&texts);
    globfree(&found);
    sky_engine_destroy(engine);
}

static void write_seeds(seeds *out)
{
    add_journal_of(out,
                   TEXT("entity_create {\"name\": \"Rope\", \"parent\": \"Buoy\", \"vars\": {\"a\": [1]}}\n"
                        "entity_update {\"entity\": \"Pier\", \"parent\": \"Rope\"}\n"
                        "entity_delete {\"entity\": \"Beacon\"}\nhistory {\"action\": \"undo\"}"));
    add_journal_of(out,
                   TEXT("environment_update {\"ambient\": 1}\n"
                        "prefab_instantiate {\"prefab\": \"prefabs/buoy.prefab.json\"}\n"
                        "behavior_set {\"entity\": \"Pier\", \"name\": \"B\", \"source\": \"var a = 1\"}"));
    add_journal_of(out, TEXT("prefab_apply {\"entity\": \"Beacon\"}\nprefab_unpack {\"entity\": \"Buoy\"}"));
}

const harness journal_harness = {"journal", MUTATE_JSON, write_seeds, run};
