/* The scene and its file: starting, loading, saving and recovering it, and its own keys. */
#include <inttypes.h>
#include <limits.h>

#include "assets/catalog.h"
#include "assets/settings.h"
#include "scene/scene_file.h"
#include "sim/input/map.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/recovery.h"
#include "tools/request.h"

static const char starter_scene[] =
    "{\"format\": \"skywalker.scene\", \"version\": 1, \"entities\": ["
    "{\"id\": 1, \"name\": \"Ground\", \"tags\": [\"static\"], \"components\": {"
    "  \"transform\": {\"scale\": [40, 1, 40]},"
    "  \"mesh\": {\"mesh\": \"plane\", \"color\": \"#8a9a80\", \"roughness\": 0.9}}},"
    "{\"id\": 2, \"name\": \"Cube\", \"components\": {"
    "  \"transform\": {\"position\": [0, 0.5, 0]},"
    "  \"mesh\": {\"mesh\": \"cube\", \"color\": \"#f2a65a\", \"roughness\": 0.45}}},"
    "{\"id\": 3, \"name\": \"Main Camera\", \"components\": {"
    "  \"transform\": {\"position\": [0, 3, 8], \"rotation\": [-15, 0, 0]},"
    "  \"camera\": {\"fov\": 55}}}]}";

/* Takes over `scene`, also when it fails. `path` is absolute, or NULL for a scene without a file. */
static bool switch_to(sky_call *call, sky_scene *scene, const char *path, uint64_t hash, sky_error *err)
{
    sky_scene_file file = {path ? sky_str_copy(sky_str_of(path)) : NULL, hash};
    if ((path && !file.path) || call->arena->failed) {
        free(file.path);
        sky_scene_destroy(scene);
        return sky_fail_memory(err);
    }
    sky_workspace_replace_scene(call->workspace, scene, file);
    call->scene = scene;

    sky_str name = sky_string_str(scene->name);
    sky_json_add(call->json, "name", sky_json_string(call->arena, name));
    sky_json_add(call->json, "entities", sky_json_uint(call->arena, scene->count));
    sky_say(call, "%s %s: \"%s\", %s", path ? "loaded" : "new",
            path ? sky_workspace_path(call->workspace) : "scene", sky_excerpt(call, name),
            sky_counted(call, scene->count, "entity", "entities"));
    sky_offer_recovery(call);
    return true;
}

static bool scene_new(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    if (!sky_workspace_check_may_drop(workspace, call->request->actor, err))
        return false;
    sky_scene *scene = sky_arg_bool(call, "empty")
                           ? sky_scene_create(&workspace->heap, workspace->components)
                           : sky_scene_load(&workspace->heap, workspace->components, &workspace->project,
                                            sky_str_of(starter_scene), "starter", NULL, err);
    if (!scene)
        return sky_fail_memory(err);
    sky_str name = sky_arg_string(call, "name");
    if (!sky_scene_set_name(scene, name.size ? name : sky_str_of("Untitled"), err)) {
        sky_scene_destroy(scene);
        return false;
    }
    return switch_to(call, scene, NULL, 0, err);
}

/* Loading */

/* The first error in a behavior's code, or "" when it compiles. NULL without memory. */
static const char *first_error(sky_call *call, const sky_behavior *behavior)
{
    sky_behavior_text code = sky_behavior_text_of(behavior);
    sky_program *program = sky_sim_compile_behavior(call->workspace->sim, &code);
    if (!program)
        return NULL;
    const char *text = "", *own_file = sky_string_text(sky_behavior_file(behavior));
    sky_diagnostic_list diagnostics = sky_program_diagnostics(program);
    for (size_t i = 0; i < diagnostics.count && !*text; i++) {
        const sky_diagnostic *d = &diagnostics.items[i];
        const char *file = d->file ? d->file : own_file;
        if (d->is_error)
            text = sky_arena_printf(call->arena, "%s%sline %u: %s [%s]%s%s", file, *file ? ", " : "", d->line,
                                    d->message, d->code, d->hint ? "; " : "", d->hint ? d->hint : "");
    }
    sky_program_free(program);
    return text;
}

/* Sources and paths are interned, so `verdicts` can remember each by its address, which is even. False
 * without memory. */
static bool check_behavior(sky_call *call, sky_index *verdicts, const sky_entity *entity,
                           const sky_behavior *behavior)
{
    const sky_string *file = sky_behavior_file(behavior);
    uint64_t key = file ? sky_address_key(file) + 1 : sky_address_key(behavior->source);
    const char *error = sky_index_get(verdicts, key);
    if (!error) {
        error = first_error(call, behavior);
        if (!error || !sky_index_put(verdicts, key, (void *)error))
            return false;
    }
    if (*error)
        sky_warn(call->warnings, sky_entity_title(call, entity), "behavior \"%s\" does not compile: %s",
                 sky_excerpt(call, sky_string_str(behavior->name)), error);
    return true;
}

static bool check_behaviors(sky_call *call, const sky_scene *scene)
{
    sky_index verdicts = {0};
    bool ok = true;
    SKY_SCENE_EACH(entity, scene)
        for (size_t i = 0; ok && i < entity->behaviors.count; i++)
            ok = check_behavior(call, &verdicts, entity, &entity->behaviors.items[i]);
    sky_index_free(&verdicts);
    return ok;
}

static bool load_bytes(sky_call *call, const char *path, sky_str bytes, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_scene *scene = sky_scene_load(&workspace->heap, workspace->components, &workspace->project, bytes,
                                      sky_project_relative(&workspace->project, path), call->warnings, err);
    if (!scene)
        return false;
    if (!check_behaviors(call, scene)) {
        sky_scene_destroy(scene);
        return sky_fail_memory(err);
    }
    if (!switch_to(call, scene, path, sky_hash_text(bytes), err))
        return false;
    sky_json_add(call->json, "warnings", sky_json_array(call->arena));
    return true;
}

static bool load(sky_call *call, const char *path, sky_error *err)
{
    sky_buf bytes = {0};
    bool ok = sky_staging_read(&call->workspace->project.staged, path, SKY_JSON_MAX_SIZE, &bytes, err) &&
              load_bytes(call, path, sky_buf_str(&bytes), err);
    sky_buf_free(&bytes);
    return ok;
}

static bool scene_load(sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_str target;
    if (!sky_workspace_check_may_drop(call->workspace, call->request->actor, err) ||
        !sky_asset_target(project, call->arena, sky_arg_string(call, "path"), &target, err))
        return false;
    sky_buf path = {0};
    bool ok = sky_project_resolve(project, target, &path, err) && load(call, path.data, err);
    if (!ok && err->code == SKY_ERR_NOT_FOUND) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the project has no file \"%.*s\"", SKY_STR_ARG(target));
        sky_asset_hint(project, target, err);
    }
    sky_buf_free(&path);
    return ok;
}

static bool open_operand(sky_call *call, sky_error *err)
{
    const char *operand = sky_arg_string(call, "path").data;
    char resolved[PATH_MAX];
    /* What has no real path is either a pipe, which reads well, or missing, which the read reports. */
    return load(call, realpath(operand, resolved) ? resolved : operand, err);
}

/* Saving */

/* A file that is gone holds nobody's work, so only other contents stand in the way. */
static bool check_unchanged(sky_call *call, const char *path, sky_error *err)
{
    const sky_scene_file *file = &call->workspace->file;
    if (sky_arg_bool(call, "force") || !file->path || strcmp(file->path, path) != 0)
        return true;
    sky_buf bytes = {0};
    bool exists = sky_staging_read(&call->workspace->project.staged, path, SKY_JSON_MAX_SIZE, &bytes, err);
    bool changed = exists && sky_hash_text(sky_buf_str(&bytes)) != file->hash;
    sky_buf_free(&bytes);
    if (!changed)
        return exists || err->code == SKY_ERR_NOT_FOUND;
    sky_error_set(err, SKY_ERR_FILE_CHANGED, "%s has changed on disk since it was loaded or saved here",
                  sky_workspace_path(call->workspace));
    return sky_hint(err,
                    "save under another path to keep both, scene_load it to drop your edits, or pass force "
                    "to overwrite it");
}

/* A slip of the pen must not put a scene in the place of a prefab, a script or the game's settings. */
static bool check_replaceable(sky_call *call, const char *path, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    const char *open = call->workspace->file.path, *shown = sky_project_relative(project, path);
    sky_asset_type type = sky_asset_type_of(sky_str_of(shown));
    bool is_other_kind = (type != SKY_ASSET_SCENE && type != SKY_ASSET_NONE) ||
                         strcmp(shown, SKY_SETTINGS_FILE) == 0 || strcmp(shown, SKY_INPUT_FILE) == 0;
    if (!is_other_kind || sky_arg_bool(call, "force") || (open && strcmp(open, path) == 0) ||
        sky_staging_status(&project->staged, path).kind == SKY_FILE_ABSENT)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_PATH, "%s exists and is not a scene", shown);
    return sky_hint(err, "a scene's name ends in .sky.json; pass force to overwrite the file anyway");
}

static bool choose_path(sky_call *call, sky_buf *path, sky_error *err)
{
    const sky_workspace *workspace = call->workspace;
    sky_str given = sky_arg_string(call, "path"), target;
    if (given.size > 0)
        return sky_asset_target(&workspace->project, call->arena, given, &target, err) &&
               sky_project_resolve_writable(&workspace->project, target, path, err);
    if (!workspace->file.path) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "path is required, since this scene has no file yet");
        return sky_hint(err, "the usual place is \"scenes/main.sky.json\"");
    }
    /* A file outside the project, such as an operand of the command line, is free of its rules. */
    if (sky_workspace_path(workspace) != workspace->file.path)
        return sky_project_resolve_writable(&workspace->project, sky_str_of(workspace->file.path), path, err);
    sky_buf_puts(path, workspace->file.path);
    return !path->failed || sky_fail_memory(err);
}

static bool scene_save(sky_call *call, sky_error *err)
{
    if (!sky_workspace_check_editing(call->workspace, "scene_save", err))
        return false;
    sky_remind_of_recovery(call);
    sky_buf path = {0}, text = {0};
    bool ok = choose_path(call, &path, err) && check_unchanged(call, path.data, err) &&
              check_replaceable(call, path.data, err) && sky_scene_save(call->scene, &text, err) &&
              sky_staging_write(&call->workspace->project.staged, path.data, sky_buf_str(&text), err) &&
              sky_request_move_file(call->request, path.data, sky_hash_text(sky_buf_str(&text)), err);
    sky_buf_free(&text);
    sky_buf_free(&path);
    if (!ok)
        return false;
    sky_json_add(call->json, "path", sky_json_text(call->arena, sky_workspace_path(call->workspace)));
    sky_say(call, "saved %s", sky_workspace_path(call->workspace));
    return true;
}

/* The scene's own keys */

static bool scene_update(sky_call *call, sky_error *err)
{
    sky_scene *scene = call->scene;
    if (sky_arg_given(call, "name")) {
        if (sky_arg_string(call, "name").size == 0)
            return sky_fail(err, SKY_ERR_INVALID_VALUE, "name cannot be empty");
        if (!sky_scene_set_name(scene, sky_arg_string(call, "name"), err))
            return false;
    }
    if (sky_arg_given(call, "seed"))
        sky_scene_set_seed(scene, (uint64_t)sky_arg_int(call, "seed"));

    sky_str name = sky_string_str(scene->name);
    sky_json_add(call->json, "name", sky_json_string(call->arena, name));
    sky_json_add(call->json, "seed", sky_json_uint(call->arena, scene->seed));
    sky_label(call, "Scene settings");
    sky_say(call, "scene \"%s\", seed %" PRIu64, sky_excerpt(call, name), scene->seed);
    return true;
}

static const sky_param update_params[] = {
    {"name", SKY_ARG_STRING, "The scene's name. Its file keeps the name it has."},
    {"seed", SKY_ARG_INTEGER, "What each play's random numbers start from.", .max = INFINITY},
    {0},
};

static const sky_param new_params[] = {
    {"name", SKY_ARG_STRING, "The scene's name. Default `Untitled`."},
    {"empty", SKY_ARG_BOOL, "Start with no entities at all."},
    {0},
};

static const sky_param load_params[] = {
    {"path", SKY_ARG_STRING, "A scene file in the project, such as `scenes/main.sky.json`.",
     .required = true},
    {0},
};

static const sky_param save_params[] = {
    {"path", SKY_ARG_STRING,
     "Where in the project to save, such as `scenes/main.sky.json`. Default: the open file."},
    {"force", SKY_ARG_BOOL,
     "Overwrite the open file though someone else has changed it, or a file of another kind."},
    {0},
};

enum { REPLACES_SCENE = SKY_TOOL_EDITS | SKY_TOOL_DESTRUCTIVE | SKY_TOOL_IRREVERSIBLE };

static const sky_tool tools[] = {
    {"scene_new", "Start a new scene",
     "Replaces the open scene with a new one that has a ground plane, a cube and a camera, or nothing. "
     "Stops a play. Unsaved edits and the undo history are lost.",
     "scene", REPLACES_SCENE, new_params, .run = scene_new},
    {"scene_load", "Open a scene file",
     "Replaces the open scene with one from a file, and warns of unknown data, of behaviors that do not "
     "compile, and of edits that a crash left unsaved. Stops a play. Unsaved edits and the undo history "
     "are lost, unless the load fails: then nothing changes.",
     "scene", REPLACES_SCENE, load_params, .run = scene_load},
    {"scene_save", "Save the scene",
     "Writes the scene to a file, which becomes the open file. Edits reach the file in no other way. Makes "
     "missing folders, and never leaves half a file. Fails during a play, and with file_changed when someone "
     "else has changed the open file.",
     "scene", SKY_TOOL_MUTATES, save_params, .run = scene_save},
    {"scene_recover", "Recover edits after a crash",
     "Brings back the edits to the open scene that an engine had not saved when it crashed or was killed, "
     "as one undo step. scene_load and scene_new warn when there are any. Call it before you edit, and "
     "scene_save afterwards. It does not touch the scene's file.",
     "scene", SKY_TOOL_EDITS | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_UNLISTED, .run = sky_recover_scene},
    {"scene_update", "Set the scene's name or seed",
     "Changes the scene's own keys, and gives both. A new seed takes effect when the next play starts.",
     "scene", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, update_params, .run = scene_update},
};

const sky_tool_family sky_file_tools = {tools, SKY_COUNT(tools)};

const sky_tool sky_open_operand_tool = {"open", .flags = REPLACES_SCENE, .params = load_params,
                                        .run = open_operand};
