#include "tools/modules/loader.h"

#include "base/compiler.h"
#include "tools/families.h"
#include "tools/modules/permission.h"
#include "tools/workspace.h"

bool sky_modules_are_allowed(const sky_workspace *workspace)
{
    return workspace->modules.is_allowed || sky_permission_is_remembered(&workspace->project);
}

/* Loading */

static void make_current(sky_workspace *workspace, const sky_loaded_module *loaded)
{
    sky_module_loader *loader = &workspace->modules;
    if (loader->current == loaded)
        return;
    loader->current = loaded;
    sky_sim_set_module(workspace->sim, sky_modules_current(loader));
}

static bool open_library(sky_loaded_module *loaded, sky_arena *arena, sky_error *err)
{
    loaded->library = sky_library_open(loaded->path, err);
    if (!loaded->library)
        return false;
    const SkyModule *(*declare)(void) =
        (const SkyModule *(*)(void))sky_library_function(loaded->library, "sky_module");
    if (!declare) {
        sky_error_set(err, SKY_ERR_LOAD_FAILED, "no file defines sky_module()");
        return sky_hint(
            err, "one has to, after including <skywalker/module.h>; native_template writes such a file");
    }
    loaded->module = sky_native_module_adopt(arena, declare(), err);
    return loaded->module != NULL;
}

static bool load_library(sky_workspace *workspace, const char *name, const char *path, uint64_t source_hash,
                         sky_error *err)
{
    sky_module_loader *loader = &workspace->modules;
    const sky_loaded_module fresh = {sky_arena_text(&loader->arena, sky_str_of(name)),
                                     sky_arena_text(&loader->arena, sky_str_of(path)), .next = loader->all};
    sky_loaded_module *loaded = sky_arena_copy(&loader->arena, &fresh, sizeof fresh);
    if (!loaded || !*fresh.path)
        return sky_fail_memory(err);
    loader->all = loaded;
    if (!open_library(loaded, &loader->arena, err)) {
        sky_error_prefix(err, "the native module does not load: ");
        return false;
    }
    loaded->module->source_hash = source_hash;
    make_current(workspace, loaded);
    return true;
}

static bool load_last_build(sky_workspace *workspace, sky_error *err)
{
    sky_module_loader *loader = &workspace->modules;
    const sky_module_build *build = &loader->last_build;
    assert(build->library); /* it has succeeded */
    for (const sky_loaded_module *known = loader->all; known; known = known->next) {
        if (known->module && known->module->source_hash == build->recipe.hash &&
            strcmp(known->path, build->library) == 0) {
            make_current(workspace, known);
            return true;
        }
    }
    return load_library(workspace, build->recipe.name, build->library, build->recipe.hash, err);
}

bool sky_modules_load_shipped(sky_workspace *workspace, const char *name, const char *path, sky_error *err)
{
    return load_library(workspace, name, path, 0, err);
}

/* Building */

/* Nothing gets past this without the user's word. */
static bool read_recipe(const sky_workspace *workspace, sky_recipe *recipe, sky_arena *arena, sky_error *err)
{
    const sky_project *project = &workspace->project;
    *recipe = (sky_recipe){0};
    if (!sky_project_lacks(project, SKY_NATIVE_FOLDER))
        recipe->sources = sky_recipe_sources(project, arena);
    if (arena->failed)
        return sky_fail_memory(err);
    if (!sky_json_first(recipe->sources)) {
        sky_error_set(err, SKY_ERR_NO_NATIVE_SOURCES, "the project has no native/*.c or native/*.cpp");
        return sky_hint(err, "native_template writes a module to start from");
    }
    if (sky_modules_are_allowed(workspace))
        return sky_recipe_read(recipe, project, arena, err);
    sky_error_set(err, SKY_ERR_NATIVE_NOT_ALLOWED,
                  "the code in native/ is left out, because the user has not allowed it for this project");
    return sky_hint(err, "it would run with all of the user's rights, so only the user can allow it: with "
                         "`skywalker allow-native FOLDER`, or the flag --allow-native");
}

/* Takes over the arena that the recipe is in. */
static bool build(sky_workspace *workspace, sky_recipe recipe, sky_arena *arena, bool force, sky_error *err)
{
    sky_module_loader *loader = &workspace->modules;
    sky_arena_free(&loader->build_arena);
    sky_module_job *job = loader->done_ahead;
    if (job && job->has_run && job->build.recipe.hash == recipe.hash && job->is_forced >= force) {
        loader->build_arena = job->arena;
        loader->last_build = job->build;
        loader->done_ahead = NULL;
        job->arena = (sky_arena){0};
        *err = job->problem;
        return job->ok;
    }
    loader->build_arena = *arena;
    *arena = (sky_arena){0};
    loader->last_build = (sky_module_build){recipe};
    return sky_module_build_run(&loader->last_build, &workspace->project, force, &loader->build_arena, err);
}

static bool note_outcome(sky_module_loader *loader, bool ok, const sky_error *err)
{
    loader->problem = ok ? (sky_error){0} : *err;
    return ok;
}

bool sky_modules_build(sky_workspace *workspace, bool force, bool load, sky_error *err)
{
    sky_arena arena = {0};
    sky_recipe recipe;
    bool ok =
        read_recipe(workspace, &recipe, &arena, err) &&
        note_outcome(&workspace->modules,
                     build(workspace, recipe, &arena, force, err) &&
                         (!load || sky_workspace_is_playing(workspace) || load_last_build(workspace, err)),
                     err);
    sky_arena_free(&arena);
    return ok;
}

static bool catch_up(sky_workspace *workspace, sky_recipe recipe, sky_arena *arena, sky_error *err)
{
    sky_module_loader *loader = &workspace->modules;
    sky_error_code last = loader->problem.code;
    bool is_same = loader->last_build.recipe.sources && loader->last_build.recipe.hash == recipe.hash;
    if (is_same && (last == SKY_ERR_COMPILE_FAILED || last == SKY_ERR_LOAD_FAILED)) {
        *err = loader->problem;
        return false;
    }
    bool is_built = (is_same && last == SKY_ERR_NONE) || build(workspace, recipe, arena, false, err);
    return note_outcome(loader, is_built && load_last_build(workspace, err), err);
}

bool sky_modules_refresh(sky_workspace *workspace, sky_error *err)
{
    if (sky_workspace_is_playing(workspace) || workspace->project.bundle)
        return true;
    sky_arena arena = {0};
    sky_recipe recipe;
    bool ok = read_recipe(workspace, &recipe, &arena, err) && catch_up(workspace, recipe, &arena, err);
    sky_arena_free(&arena);
    if (ok)
        return true;
    if (err->code == SKY_ERR_NO_NATIVE_SOURCES || err->code == SKY_ERR_NATIVE_NOT_ALLOWED)
        make_current(workspace, NULL);
    else if (err->code == SKY_ERR_COMPILE_FAILED)
        sky_error_hint(err, "native_build gives all that the compiler said");
    return err->code == SKY_ERR_NO_NATIVE_SOURCES;
}

bool sky_modules_require(sky_workspace *workspace, bool *is_withheld, sky_error *err)
{
    bool ok = sky_modules_refresh(workspace, err);
    *is_withheld = !ok && err->code == SKY_ERR_NATIVE_NOT_ALLOWED;
    return ok || *is_withheld;
}

static bool compiles_scripts(const sky_tool *tool)
{
    sky_str category = sky_str_of(tool->category), name = sky_str_of(tool->name);
    return sky_str_is(category, "wander") || sky_str_is(category, "sim") || sky_str_is(name, "scene_load") ||
           sky_str_is(name, "tool_help") || tool == &sky_open_operand_tool ||
           tool == &sky_replay_operand_tool;
}

void sky_modules_prepare_call(sky_call *call)
{
    sky_error problem;
    if (compiles_scripts(call->tool) && !sky_modules_refresh(call->workspace, &problem))
        sky_warn_of(call, "", &problem);
}

/* Building ahead */

bool sky_module_job_plan(sky_module_job *job, const sky_workspace *workspace, const sky_tool *tool)
{
    const bool is_asked_for = sky_str_is(sky_str_of(tool->name), "native_build");
    if (!is_asked_for && (!compiles_scripts(tool) || sky_workspace_is_playing(workspace)))
        return false;
    if (!read_recipe(workspace, &job->build.recipe, &job->arena, &job->problem))
        return false;
    const sky_recipe *last = &workspace->modules.last_build.recipe;
    job->root = sky_arena_copy(&job->arena, workspace->project.root, strlen(workspace->project.root) + 1);
    return job->root && (is_asked_for || !last->sources || last->hash != job->build.recipe.hash);
}

void sky_module_job_run(sky_module_job *job)
{
    if (!job->has_run)
        job->ok = sky_module_build_run(&job->build, &(sky_project){job->root}, job->is_forced, &job->arena,
                                       &job->problem);
    job->has_run = true;
}

void sky_module_job_free(sky_module_job *job)
{
    sky_arena_free(&job->arena);
}

void sky_module_loader_free(sky_module_loader *loader)
{
    for (const sky_loaded_module *loaded = loader->all; loaded; loaded = loaded->next)
        sky_library_close(loaded->library);
    sky_arena_free(&loader->arena);
    sky_arena_free(&loader->build_arena);
}
