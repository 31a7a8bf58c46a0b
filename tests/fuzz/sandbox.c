#include "sandbox.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"
#include "scene/scene_file.h"

enum { OPEN_FOLDERS = 16 };

typedef struct kept_file {
    const char *path;
    sky_str bytes;
} kept_file;

static struct {
    sky_arena arena;
    const char *home, *project;
    SKY_ARRAY(kept_file) files;
} box;

/* Files */

static sky_str read_file(sky_arena *arena, const char *path)
{
    sky_buf bytes = {0};
    sky_error err;
    require_ok(sky_file_read(path, SKY_JSON_MAX_SIZE, &bytes, &err), &err);
    const sky_str kept = {sky_arena_text(arena, sky_buf_str(&bytes)), bytes.size};
    sky_buf_free(&bytes);
    return kept;
}

sky_str read_source(sky_arena *arena, const char *path)
{
    return read_file(arena, sky_arena_printf(arena, SKY_SOURCE_DIR "/%s", path));
}

sky_str sandbox_read(sky_arena *arena, const char *path)
{
    return read_file(arena, sky_arena_printf(arena, "%s/%s", box.project, path));
}

void sandbox_write(const char *path, sky_str bytes)
{
    sky_buf whole = {0};
    sky_error err;
    sky_buf_printf(&whole, "%s/%s", box.project, path);
    require_ok(sky_file_write(whole.data, bytes, &err), &err);
    sky_buf_free(&whole);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_tree(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void sandbox_remove(const char *path)
{
    sky_buf whole = {0};
    sky_buf_printf(&whole, "%s/%s", box.project, path);
    remove_tree(whole.data);
    sky_buf_free(&whole);
}

static int keep_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)place;
    const char *name = sky_arena_text(&box.arena, sky_str_of(path + strlen(box.project)));
    return type == FTW_F && !sky_array_push(&box.files, (kept_file){name + 1, read_file(&box.arena, path)});
}

void sandbox_restore(void)
{
    remove_tree(box.project);
    for (size_t i = 0; i < box.files.count; i++)
        sandbox_write(box.files.items[i].path, box.files.items[i].bytes);
}

/* Engines */

SkyEngine *sandbox_engine(void)
{
    SkyEngine *engine = sky_engine_create(box.project);
    require(engine);
    return engine;
}

static sky_result call(SkyEngine *engine, sky_str tool, sky_str args)
{
    const sky_result result = sky_dispatch_text(engine->workspace, tool, args, "fuzzer");
    const sky_str text = sky_str_of(result.text);
    require(text.size <= SKY_TEXT_MAX_BYTES && sky_utf8_valid_size(text) == text.size);
    require(sky_json_is(result.json, SKY_JSON_OBJECT));
    require(!result.is_error || (result.code != SKY_ERR_NONE && text.size > 0));
    return result;
}

bool try_tool(SkyEngine *engine, sky_str tool, sky_str args)
{
    sky_result result = call(engine, tool, args);
    const bool ok = !result.is_error;
    sky_result_free(&result);
    return ok;
}

static void run_calls(SkyEngine *engine, sky_str script, bool may_fail)
{
    while (script.size > 0) {
        sky_str args = sky_str_split(&script, "\n");
        const sky_str tool = sky_str_split(&args, " ");
        if (tool.size == 0)
            continue;
        sky_result result = call(engine, tool, args);
        if (result.is_error && !may_fail)
            report_fault("%.*s %.*s\n%s", SKY_STR_ARG(tool), SKY_STR_ARG(args), result.text);
        sky_result_free(&result);
    }
}

void try_calls(SkyEngine *engine, sky_str script)
{
    run_calls(engine, script, true);
}

void require_calls(SkyEngine *engine, sky_str script)
{
    run_calls(engine, script, false);
}

void require_stable_scene(SkyEngine *engine)
{
    sky_workspace *workspace = engine->workspace;
    sky_buf first = {0}, second = {0};
    sky_error err;
    require_ok(sky_scene_save(workspace->scene, &first, &err), &err);
    sky_scene *loaded = sky_scene_load(&workspace->heap, workspace->components, &workspace->project,
                                       sky_buf_str(&first), "saved", NULL, &err);
    if (!loaded)
        report_fault("this does not load: %s\n%s", err.message, first.data);
    require_ok(sky_scene_save(loaded, &second, &err), &err);
    require_same("a second save", sky_buf_str(&second), sky_buf_str(&first));
    sky_scene_destroy(loaded);
    sky_buf_free(&first);
    sky_buf_free(&second);
}

void require_reloading(SkyEngine *engine)
{
    if (!try_tool(engine, TEXT("scene_save"), TEXT("{\"path\": \"last.sky.json\", \"force\": true}")))
        return;
    require_calls(engine, TEXT("scene_load {\"path\": \"last.sky.json\"}"));
    require_stable_scene(engine);
}

/* The project */

static void close_sandbox(void)
{
    remove_tree(box.home);
    sky_array_free(&box.files);
    sky_arena_free(&box.arena);
}

static void make_home(void)
{
    const char *parent = getenv("TMPDIR");
    char *home = (char *)sky_arena_printf(&box.arena, "%s/sky-fuzz-XXXXXX", parent ? parent : "/tmp");
    require(mkdtemp(home) && atexit(close_sandbox) == 0);
    box.home = home;
    box.project = sky_arena_printf(&box.arena, "%s/game", home);

    static const char *const folders[] = {"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"};
    for (size_t i = 0; i < SKY_COUNT(folders); i++)
        setenv(folders[i], home, 1);
    setenv("SKYWALKER_AUDIO", "null", 1);
    /* Without a driver a picture is planned and not drawn. Mesa would take seconds for each engine. */
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null", 1);
}

void sandbox_open(void)
{
    static const char *const borrowed[][2] = {
        {"scripts/keeper.wander", "tests/saves/lighthouse/keeper.wander"},
        {"story/keeper.dialogue", "examples/sky_isles/story/keeper.dialogue"},
        {"models/figure.glb", "examples/sky_isles/models/figure.glb"},
    };
    make_home();
    sky_arena scratch = {0};
    for (size_t i = 0; i < SKY_COUNT(borrowed); i++)
        sandbox_write(borrowed[i][0], read_source(&scratch, borrowed[i][1]));
    SkyEngine *engine = sandbox_engine();
    require_calls(engine, read_source(&scratch, "tests/fuzz/stage.calls"));
    sky_engine_destroy(engine);
    sky_arena_free(&scratch);
    require(nftw(box.project, keep_entry, OPEN_FOLDERS, FTW_PHYS) == 0);
}
