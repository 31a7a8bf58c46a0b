#include "engine/sweep/pack.h"

#include <inttypes.h>

#include "assets/catalog.h"
#include "assets/settings.h"
#include "scene/scene_file.h"
#include "sim/input/map.h"

#define PACK_FORMAT "skywalker.sweep " SKY_VERSION

/* What a play reads that is no asset. */
static const char *const plain_files[] = {SKY_INPUT_FILE};
static const char *const plain_endings[] = {".atlas.json", ".tileset.json", ".uistyle.json", ".animctl.json",
                                            ".sequence.json"};

typedef struct packer {
    sky_workspace *workspace;
    sky_arena *arena;
    sky_json *files;
    sky_index packed, compiled; /* by the hash of a path; by the address of a source or a path */
    sky_buf text;
    sky_error *err;
} packer;

/* A file that is missing or is not text is left out, and is an error of the run that asks for it. */
static bool add_file(packer *p, sky_str path)
{
    uint64_t key = sky_hash_text(path) | 1;
    if (sky_index_get(&p->packed, key))
        return true;
    if (!sky_project_read_text(&p->workspace->project, path, SKY_JSON_MAX_SIZE, &p->text, p->err))
        return p->err->code != SKY_ERR_OUT_OF_MEMORY;
    sky_json_add_copy(p->arena, p->files, path, sky_json_string(p->arena, sky_buf_str(&p->text)));
    return sky_index_put(&p->packed, key, p) || sky_fail_memory(p->err);
}

/* Files in mounts are packed under the mount's name, so game.json goes without its `mounts`. It comes first,
 * to be staged before the paths that it would redirect. */
static bool add_settings(packer *p)
{
    sky_document file = {0};
    if (!sky_settings_read_unchecked(&p->workspace->project, p->arena, &file, p->err))
        return p->err->code != SKY_ERR_OUT_OF_MEMORY && add_file(p, sky_str_of(SKY_SETTINGS_FILE));
    if (!sky_json_is(file.json, SKY_JSON_OBJECT) || !sky_json_remove(file.json, sky_str_of("mounts")))
        return add_file(p, sky_str_of(SKY_SETTINGS_FILE));
    sky_buf_clear(&p->text);
    sky_json_write(&p->text, file.json);
    sky_json_add(p->files, SKY_SETTINGS_FILE, sky_json_string(p->arena, sky_buf_str(&p->text)));
    return !p->text.failed || sky_fail_memory(p->err);
}

static bool travels(sky_str path)
{
    for (size_t i = 0; i < SKY_COUNT(plain_endings); i++) {
        if (sky_path_has_ending(path, plain_endings[i]))
            return true;
    }
    const sky_asset_type type = sky_asset_type_of(path);
    return type != SKY_ASSET_NONE && type != SKY_ASSET_MESH && type != SKY_ASSET_TEXTURE &&
           type != SKY_ASSET_AUDIO && type != SKY_ASSET_VIDEO;
}

static bool add_assets(packer *p)
{
    sky_asset_paths paths;
    bool ok = sky_project_scan(&p->workspace->project, travels, p->arena, &paths, p->err);
    for (size_t i = 0; ok && i < SKY_COUNT(plain_files); i++)
        ok = add_file(p, sky_str_of(plain_files[i]));
    for (size_t i = 0; ok && i < paths.count; i++) {
        sky_str path = sky_str_of(paths.items[i]);
        ok = add_file(p, path) &&
             add_file(p, sky_str_of(sky_arena_printf(p->arena, "%s" SKY_META_ENDING, path.data)));
    }
    return ok;
}

static bool refuse_errors(const sky_program *program, const sky_entity *entity, const sky_behavior *behavior,
                          sky_error *err)
{
    sky_diagnostic_list diagnostics = sky_program_diagnostics(program);
    if (diagnostics.errors == 0)
        return true;
    const sky_diagnostic *first = diagnostics.items;
    while (!first->is_error)
        first++;
    const char *file = first->file ? first->file : sky_string_text(sky_behavior_file(behavior));
    sky_error_set(err, SKY_ERR_COMPILE_FAILED,
                  "every run would fail, since %s/%s does not compile: %s%s%u:%u: %s",
                  sky_string_text(entity->name), sky_string_text(behavior->name), file, *file ? ":" : "",
                  first->line, first->column, first->message);
    return first->hint && sky_hint(err, "%s", first->hint);
}

/* Code may lie where no scan looks: behind a link, or in a hidden folder. */
static bool add_code(packer *p, const sky_entity *entity, const sky_behavior *behavior)
{
    const sky_string *file = sky_behavior_file(behavior);
    uint64_t key = file ? sky_address_key(file) + 1 : sky_address_key(behavior->source);
    bool would_run = entity->active && behavior->enabled;
    if (!key || sky_index_get(&p->compiled, key))
        return true;
    sky_behavior_text code = sky_behavior_text_of(behavior);
    sky_program *program = sky_sim_compile_behavior(p->workspace->sim, &code);
    bool ok = (program && (!would_run || sky_index_put(&p->compiled, key, p))) || sky_fail_memory(p->err);
    ok = ok && (!would_run || refuse_errors(program, entity, behavior, p->err)) &&
         (!file || add_file(p, sky_string_str(file)));

    sky_arena scratch = {0};
    SKY_JSON_EACH(module, ok ? sky_json_get(sky_program_report(program, &scratch), "modules") : NULL)
        ok = ok && add_file(p, sky_json_str(module));
    p->arena->failed |= scratch.failed;
    sky_arena_free(&scratch);
    sky_program_free(program);
    return ok;
}

static bool add_all_code(packer *p)
{
    SKY_SCENE_EACH(entity, p->workspace->scene)
        for (size_t i = 0; i < entity->behaviors.count; i++)
            if (!add_code(p, entity, &entity->behaviors.items[i]))
                return false;
    return true;
}

static sky_json *settings_to_json(sky_arena *arena, const SkySweepSetting *settings, size_t count)
{
    sky_json *pairs = sky_json_array(arena);
    for (size_t i = 0; i < count; i++) {
        sky_json *pair = sky_json_push(pairs, sky_json_array(arena));
        sky_json_push(pair, sky_json_string(arena, sky_str_of(settings[i].name)));
        sky_json_push(pair, sky_json_string(arena, sky_str_of(settings[i].value)));
    }
    return pairs;
}

static sky_sweep_pack_parts parts_of(const sky_json *whole)
{
    return (sky_sweep_pack_parts){whole,
                                  sky_json_get(whole, "settings"),
                                  sky_json_str(sky_json_get(whole, "scene")),
                                  sky_json_str(sky_json_get(whole, "scenePath")),
                                  sky_json_get(whole, "files"),
                                  sky_json_str(sky_json_get(whole, "module"))};
}

static const char *module_text(const sky_native_module *module, sky_arena *arena)
{
    return module ? sky_arena_printf(arena, "%016" PRIx64, module->source_hash) : "";
}

bool sky_sweep_pack_gather(sky_sweep_pack_parts *pack, sky_arena *arena, sky_workspace *workspace,
                           const SkySweepSetting *settings, size_t count, sky_error *err)
{
    sky_json *whole = sky_json_object(arena);
    sky_json_add(whole, "format", sky_json_text(arena, PACK_FORMAT));
    sky_json_add(whole, "settings", settings_to_json(arena, settings, count));
    const sky_native_module *module = sky_modules_current(&workspace->modules);
    if (module)
        sky_json_add(whole, "module", sky_json_text(arena, module_text(module, arena)));
    packer p = {workspace, arena, sky_json_add(whole, "files", sky_json_object(arena)), .err = err};

    bool ok = sky_scene_save(workspace->scene, &p.text, err);
    sky_json_add(whole, "scene", sky_json_string(arena, sky_buf_str(&p.text)));
    sky_json_add(whole, "scenePath", sky_json_text(arena, sky_workspace_path(workspace)));
    ok = ok && add_settings(&p) && add_assets(&p) && add_all_code(&p);
    sky_index_free(&p.packed);
    sky_index_free(&p.compiled);
    sky_buf_free(&p.text);
    *pack = parts_of(whole);
    return arena->failed ? sky_fail_memory(err) : ok;
}

bool sky_sweep_pack_parse(sky_sweep_pack_parts *pack, sky_arena *arena, sky_str text, sky_error *err)
{
    *pack = parts_of(sky_json_parse(arena, text, err));
    if (!pack->whole)
        return false;
    if (!sky_json_is(pack->settings, SKY_JSON_ARRAY) || !sky_json_is(pack->files, SKY_JSON_OBJECT))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "the text is not a packed sweep");
    sky_str format = sky_json_str(sky_json_get(pack->whole, "format"));
    if (sky_str_is(format, PACK_FORMAT))
        return true;
    sky_error_set(err, SKY_ERR_UNSUPPORTED,
                  "the pack is a \"%s\", and this library reads \"" PACK_FORMAT "\"", format.data);
    return sky_hint(err, "install the same version of Skywalker on every machine");
}

bool sky_sweep_pack_check_module(const sky_sweep_pack_parts *pack, const sky_native_module *module,
                                 sky_arena *arena, sky_error *err)
{
    if (sky_str_is(pack->module, module_text(module, arena)))
        return true;
    sky_error_set(err, SKY_ERR_UNSUPPORTED,
                  "this engine's native module is not the one that the sweep was made with");
    return sky_hint(err, "a pack carries no native code: sweep on one machine, or unpack in a project that "
                         "has the same native/ and is allowed to run it");
}

bool sky_sweep_pack_stage(const sky_sweep_pack_parts *pack, sky_project *project, sky_error *err)
{
    SKY_JSON_EACH(file, pack->files)
        if (!sky_project_write(project, sky_json_key(file), sky_json_str(file), err))
            return false;
    return true;
}
