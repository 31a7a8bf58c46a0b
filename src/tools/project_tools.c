/* The project's text files and its settings: file_read, file_write and game_settings. */
#include "assets/catalog.h"
#include "assets/settings.h"
#include "base/text.h"
#include "scene/material.h"
#include "scene/prefab/prefab.h"
#include "scene/scene_file.h"
#include "sim/input/map.h"
#include "sim/readings.h"
#include "sim/system.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/request.h"

enum { MAX_READ_SIZE = 64 << 20 }; /* as much as one message can write */

static const char *describe_text(sky_call *call, sky_str text)
{
    size_t lines = text.size > 0 && text.data[text.size - 1] != '\n';
    for (size_t i = 0; i < text.size; i++)
        lines += text.data[i] == '\n';
    sky_json_add(call->json, "size", sky_json_uint(call->arena, text.size));
    sky_json_add(call->json, "lines", sky_json_uint(call->arena, lines));
    return sky_arena_printf(call->arena, "%s, %s", sky_counted(call, lines, "line", "lines"),
                            sky_counted(call, text.size, "byte", "bytes"));
}

/* file_read */

static void answer_text(sky_call *call, const char *path, sky_str text)
{
    sky_json_add(call->json, "path", sky_json_text(call->arena, path));
    sky_say(call, "%s: %s", path, describe_text(call, text));
    sky_json_add(call->json, "text", sky_json_string(call->arena, text));
    sky_buf_append(&call->text, text);
    if (text.size > 0 && text.data[text.size - 1] != '\n')
        sky_buf_put(&call->text, '\n');
}

static bool file_read(sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    const char *path = sky_asset_path(project, call->arena, sky_arg_string(call, "path"), err);
    if (!path)
        return false;
    sky_buf text = {0};
    bool ok = sky_project_read_text(project, sky_str_of(*path ? path : "."), MAX_READ_SIZE, &text, err);
    if (ok)
        answer_text(call, path, sky_buf_str(&text));
    else if (err->code == SKY_ERR_NOT_FOUND)
        sky_asset_hint(project, sky_str_of(path), err);
    sky_buf_free(&text);
    return ok;
}

/* Checking a text by the kind of file that it is to become */

/* With a tool that takes a `source` beside these arguments, and gives `ok` and `diagnostics`. */
static bool check_with(sky_call *call, const sky_tool *checker, sky_json *args, const char *path,
                       sky_str source, sky_error *err)
{
    sky_json_add(args, "source", sky_json_string(call->arena, source));
    if (call->arena->failed)
        return sky_fail_memory(err);

    sky_warnings unused;
    sky_call check = sky_call_begin(call->request, &unused);
    bool ran = checker && sky_call_run(&check, checker, args, err);
    const sky_json *diagnostics = sky_json_get(check.json, "diagnostics"),
                   *ok = sky_json_get(check.json, "ok");
    const char *report = sky_call_keep_text(call, &check.text);
    if (!ran || call->arena->failed)
        return ran && sky_fail_memory(err);

    if (sky_json_first(diagnostics)) {
        sky_json_add(call->json, "diagnostics", sky_json_copy(call->arena, diagnostics));
        sky_buf_puts(&call->text, report);
    }
    call->explains_failure = !ok->boolean;
    return ok->boolean || sky_fail(err, SKY_ERR_COMPILE_FAILED, "%s was not written", path);
}

static bool check_wander(sky_call *call, const char *path, sky_str source, sky_error *err)
{
    const sky_tool *checker = sky_registry_find(&call->workspace->registry, sky_str_of("wander_check"), err);
    return check_with(call, checker, sky_json_object(call->arena), path, source, err);
}

/* No one node has to be there, since it is not known where its talks will start. */
static bool check_dialogue(sky_call *call, const char *path, sky_str source, sky_error *err)
{
    const sky_tool *checker =
        sky_registry_find(&call->workspace->registry, sky_str_of("dialogue_check"), err);
    sky_json *args = sky_json_object(call->arena);
    sky_json_add(args, "start", sky_json_text(call->arena, ""));
    return !checker || check_with(call, checker, args, path, source, err);
}

static bool check_controller(sky_call *call, const char *path, sky_str source, sky_error *err)
{
    const sky_tool *checker =
        sky_registry_find(&call->workspace->registry, sky_str_of("animator_check"), err);
    return !checker || check_with(call, checker, sky_json_object(call->arena), path, source, err);
}

static bool check_scene(sky_call *call, const char *path, sky_str text, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_scene *scene = sky_scene_load(&workspace->heap, workspace->components, &workspace->project, text,
                                      path, call->warnings, err);
    bool ok = scene;
    sky_scene_destroy(scene);
    return ok;
}

static bool check_prefab(sky_call *call, const char *path, sky_str text, sky_error *err)
{
    sky_prefab *prefab = sky_prefab_parse(call->scene, text, path, call->warnings, err);
    bool ok = prefab;
    sky_prefab_free(prefab);
    return ok;
}

static bool check_material(sky_call *call, const sky_document *file, sky_error *err)
{
    sky_material material;
    bool ok = sky_material_parse(call->scene, call->arena, &material, file, call->warnings, err);
    sky_material_release(call->scene, &material);
    return ok;
}

static bool check_input_map(sky_call *call, const sky_document *file, sky_error *err)
{
    sky_input_map *map = sky_input_map_create(&call->workspace->heap, file->json, err);
    bool ok = map || sky_document_reject(file, err->line, err);
    sky_input_map_release(map, &call->workspace->heap);
    return ok;
}

/* By where it leads, since a file such as game.json may be a link. */
static bool is_file(sky_call *call, const char *path, const char *name)
{
    sky_error ignored;
    const char *target = sky_asset_path(&call->workspace->project, call->arena, sky_str_of(name), &ignored);
    call->arena->failed |= !target && ignored.code == SKY_ERR_OUT_OF_MEMORY;
    return target && strcmp(target, path) == 0;
}

static bool check_json(sky_call *call, const char *path, sky_str text, sky_error *err)
{
    sky_document file = {path};
    if (!sky_document_parse(&file, call->arena, text, err))
        return false;
    if (is_file(call, path, SKY_SETTINGS_FILE))
        return sky_settings_check(file.json, err) || sky_document_reject(&file, err->line, err);
    if (is_file(call, path, SKY_INPUT_FILE))
        return check_input_map(call, &file, err);
    if (sky_asset_type_of(sky_str_of(path)) == SKY_ASSET_MATERIAL)
        return check_material(call, &file, err);
    return !sky_path_has_ending(sky_str_of(path), SKY_META_ENDING) || sky_meta_check(&file, err);
}

static bool check_plain_text(sky_call *call, const char *path, sky_str text, sky_error *err)
{
    sky_str name = sky_str_of(path);
    SKY_SYSTEMS_EACH(system, call->workspace->components) {
        const sky_text_format *format = (*system)->files;
        if (format && sky_path_has_ending(name, format->ending))
            return sky_format_read_text(format, name, text, call->arena, err);
    }
    switch (sky_asset_type_of(name)) {
    case SKY_ASSET_SCRIPT:
        return check_wander(call, path, text, err);
    case SKY_ASSET_DIALOGUE:
        return check_dialogue(call, path, text, err);
    case SKY_ASSET_CONTROLLER:
        return check_json(call, path, text, err) && check_controller(call, path, text, err);
    case SKY_ASSET_SCENE:
        return check_scene(call, path, text, err);
    case SKY_ASSET_PREFAB:
        return check_prefab(call, path, text, err);
    default:
        return !(sky_path_has_ending(name, ".json") || sky_path_has_ending(name, SKY_META_ENDING)) ||
               check_json(call, path, text, err);
    }
}

static bool check_text(sky_call *call, const char *path, sky_str text, sky_error *err)
{
    sky_buf plain = {0};
    sky_buf_append(&plain, text);
    bool ok = (!plain.failed || sky_fail_memory(err)) && sky_text_decode(&plain, err) &&
              check_plain_text(call, path, sky_buf_str(&plain), err);
    sky_buf_free(&plain);
    return ok;
}

/* Settings that are well formed may still point at what is not there, or not allowed. */
static void warn_of_settings(sky_call *call)
{
    const sky_project *project = &call->workspace->project;
    sky_game_settings settings;
    sky_error problem;
    if (!sky_settings_read(project, call->arena, &settings, &problem) ||
        !sky_settings_start_scene(project, call->arena, &problem))
        sky_warn_of(call, "", &problem);

    SKY_JSON_EACH(mount, sky_json_get(settings.json, "mounts")) {
        sky_file_status status;
        if (!sky_project_status(project, sky_json_key(mount), &status, &problem))
            sky_warn_of(call, "", &problem);
        else if (status.kind != SKY_FILE_FOLDER)
            sky_warn(call->warnings, "", "the mount \"%s\" leads to no folder", mount->key);
    }
}

/* file_write */

static bool write_checked(sky_call *call, const char *path, const char *absolute, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_str text = sky_arg_string(call, "text");
    bool is_new = sky_staging_status(&workspace->project.staged, absolute).kind == SKY_FILE_ABSENT;
    sky_json_add(call->json, "path", sky_json_text(call->arena, path));
    if (!check_text(call, path, text, err) ||
        !sky_staging_write(&workspace->project.staged, absolute, text, err))
        return false;

    sky_json_add(call->json, "created", sky_json_bool(call->arena, is_new));
    sky_say(call, "%s %s: %s", is_new ? "created" : "replaced", path, describe_text(call, text));
    if (is_file(call, path, SKY_SETTINGS_FILE))
        warn_of_settings(call);
    if (workspace->file.path && strcmp(workspace->file.path, absolute) == 0)
        sky_warn(call->warnings, "",
                 "this is the open scene's own file, and the open scene has not changed: "
                 "scene_load takes the new text, and scene_save needs force to overwrite it");
    return true;
}

static bool file_write(sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_str given = sky_arg_string(call, "path"), target;
    const char *path = sky_asset_path(project, call->arena, given, err);
    sky_buf absolute = {0};
    bool ok = path && sky_asset_target(project, call->arena, given, &target, err) &&
              sky_project_resolve_writable(project, target, &absolute, err) &&
              write_checked(call, path, absolute.data, err);
    sky_buf_free(&absolute);
    return ok;
}

/* game_settings */

/* Only the result is checked, so that a patch can mend a faulty file. */
static bool patch_settings(sky_call *call, sky_document *file, sky_error *err)
{
    file->json = sky_json_merge(call->arena, file->json, sky_arg_json(call, "patch"));
    if (call->arena->failed)
        return sky_fail_memory(err);
    if (!sky_settings_check(file->json, err)) {
        err->line = 0;
        sky_error_prefix(err, SKY_SETTINGS_FILE " is unchanged, because ");
        return false;
    }
    sky_warn_of_comments(call, file->path, file->comment_line);
    return sky_document_write(&call->workspace->project, file->path, file->json, err);
}

static bool game_settings(sky_call *call, sky_error *err)
{
    sky_document file;
    bool patches = sky_json_first(sky_arg_json(call, "patch"));
    if (!sky_settings_read_unchecked(&call->workspace->project, call->arena, &file, err))
        return false;
    if (patches && !patch_settings(call, &file, err))
        return false;
    if (!patches && !sky_settings_check(file.json, err))
        return sky_document_reject(&file, err->line, err);

    warn_of_settings(call);
    if (patches)
        sky_say(call, "updated " SKY_SETTINGS_FILE);
    sky_json_add(call->json, "settings", file.json);
    return true;
}

static const sky_param read_params[] = {
    {"path", SKY_ARG_STRING, "A text file in the project, such as `scripts/util.wander`.", .required = true},
    {0},
};

static const sky_param write_params[] = {
    {"path", SKY_ARG_STRING, "Where in the project, such as `scripts/util.wander`.", .required = true},
    {"text", SKY_ARG_STRING, "The whole contents.", .required = true},
    {0},
};

static const sky_param settings_params[] = {
    {"patch", SKY_ARG_OBJECT,
     "Keys to set, such as `{\"title\": \"Moth\", \"window\": {\"width\": 960}}`. "
     "Objects merge, and null removes a key."},
    {0},
};

static const sky_tool tools[] = {
    {"file_read", "Read a project file",
     "Gives a text file of the project: a Wander module, a prefab, a material, game.json, notes. "
     "A line with its size comes first. asset_list finds files.",
     "asset", SKY_TOOL_LONG_TEXT, read_params, .run = file_read},
    {"file_write", "Write a project file",
     "Creates or replaces a text file of the project, making missing folders. "
     "A `.wander` or `.dialogue` file must compile and a JSON file must parse; a scene, a prefab, a "
     "material, "
     "game.json and input.json must also load. Otherwise nothing is written. Undo does not cover files.",
     "asset", SKY_TOOL_MUTATES | SKY_TOOL_DESTRUCTIVE, write_params, .run = file_write},
    {"game_settings", "Read or change game.json",
     "Gives the project's settings in game.json, after applying `patch` if there is one. "
     "The keys are id, title, genre, mood, pitch, assets, startScene, window, quality, renderScale, "
     "quitOnEscape, pauseOnFocusLoss, icon, bundleId, version, copyright, include, exclude, render, "
     "mounts, scenes, sceneFlow, saves, localization and limits. "
     "`limits.entities` is where `spawn` stops.",
     "asset", SKY_TOOL_MUTATES | SKY_TOOL_SHOWS_JSON | SKY_TOOL_UNLISTED, settings_params,
     .run = game_settings},
};

const sky_tool_family sky_project_tools = {tools, SKY_COUNT(tools)};
