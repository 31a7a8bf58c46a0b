/* A project's native module: native_template, native_build and native_list. */
#include "base/compiler.h"
#include "base/utf8.h"
#include "module_header.h"
#include "module_template.h"
#include "sim/native.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

enum { LONGEST_NAME = 64, LONGEST_OUTPUT = 16000 };

/* native_template */

static const char *const languages[] = {"cpp", "c", NULL};

static bool check_name(sky_str name, sky_error *err)
{
    bool ok = name.size > 0 && name.size <= LONGEST_NAME;
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        ok &= c == '_' || c == '-' || sky_is_digit(c) || sky_lower(c) != sky_upper(c);
    }
    return ok || sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "name must be 1 to %d letters, digits, _ and -",
                          LONGEST_NAME);
}

static bool write_file(sky_call *call, const char *path, const char *text, sky_error *err)
{
    sky_json_push(sky_json_get(call->json, "files"), sky_json_text(call->arena, path));
    sky_say(call, "wrote %s", path);
    return sky_call_write_file(call, sky_str_of(path), sky_str_of(text), err);
}

static bool native_template(sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_str name = sky_arg_given(call, "name") ? sky_arg_string(call, "name") : sky_str_of("gameplay");
    const char *path = sky_arena_printf(call->arena, SKY_NATIVE_FOLDER "/%s.%s", name.data,
                                        languages[sky_arg_choice(call, "language")]);
    sky_file_status source, manifest;
    if (!check_name(name, err) || !sky_project_status(project, sky_str_of(path), &source, err) ||
        !sky_project_status(project, sky_str_of(SKY_MODULE_MANIFEST), &manifest, err))
        return false;
    bool overwrite = sky_arg_bool(call, "overwrite");
    if (source.kind != SKY_FILE_ABSENT && !overwrite) {
        sky_error_set(err, SKY_ERR_EXISTS, "%s exists", path);
        return sky_hint(err, "pass overwrite to replace it");
    }
    const sky_json *others = sky_recipe_sources(project, call->arena);
    if (others && others->size > (source.kind != SKY_FILE_ABSENT))
        sky_warn(call->warnings, "",
                 "native/ has other sources, and only one of them may define sky_module()");

    sky_json_add(call->json, "files", sky_json_array(call->arena));
    const char *settings = sky_arena_printf(
        call->arena, "{\n  \"name\": \"%s\",\n  \"flags\": [],\n  \"link\": []\n}\n", name.data);
    if (!write_file(call, path, sky_txt_template, err) ||
        ((manifest.kind == SKY_FILE_ABSENT || overwrite) &&
         !write_file(call, SKY_MODULE_MANIFEST, settings, err)))
        return false;
    sky_say(call, "native_list with `header` shows all that a module can call, and native_build compiles it");
    return true;
}

/* Reports */

static sky_json *build_json(sky_arena *arena, const sky_module_build *build)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "ok", sky_json_bool(arena, build->library != NULL));
    sky_json_add(json, "up_to_date", sky_json_bool(arena, build->up_to_date));
    sky_json_add(json, "library", sky_json_string(arena, sky_str_of(build->library)));
    sky_json_add(json, "sources", sky_json_copy(arena, build->recipe.sources));
    sky_json_add(json, "diagnostics", sky_json_copy(arena, build->diagnostics));
    sky_json_add(json, "ms", sky_json_uint(arena, (uint64_t)(build->seconds * 1000)));
    return json;
}

static sky_json *builtin_json(sky_call *call, const sky_builtin *builtin)
{
    sky_buf text = {0};
    sky_builtin_signature(&text, builtin);
    const char *signature = sky_call_keep_text(call, &text);
    sky_say_item(call, "  %s", signature);

    sky_json *json = sky_json_object(call->arena);
    sky_json_add(json, "name", sky_json_text(call->arena, builtin->name));
    sky_json_add(json, "signature", sky_json_text(call->arena, signature));
    sky_json_add(json, "doc", sky_json_text(call->arena, builtin->doc));
    return json;
}

static void report_module(sky_call *call, const char *key, const sky_loaded_module *loaded)
{
    sky_arena *arena = call->arena;
    const sky_native_module *module = loaded->module;
    sky_say(call, "the module %s is loaded", sky_excerpt(call, sky_str_of(loaded->name)));
    sky_json *json = sky_json_add(call->json, key, sky_json_object(arena));
    sky_json_add(json, "name", sky_json_text(arena, loaded->name));
    sky_json_add(json, "library", sky_json_text(arena, loaded->path));
    sky_json_add(json, "state", sky_json_text(arena, sky_module_state_sort(module)));
    sky_json *builtins = sky_json_add(json, "builtins", sky_json_array(arena));
    for (size_t i = 0; i < module->builtins.count; i++)
        sky_json_push(builtins, builtin_json(call, &module->builtins.builtins[i]));
    sky_json *systems = sky_json_add(json, "systems", sky_json_array(arena));
    for (const SkySystem *system = module->declared.systems; system && system->name; system++) {
        sky_json_push(systems, sky_json_text(arena, system->name));
        sky_say_item(call, "  the system %s", system->name);
    }
}

/* native_build */

static void report_build(sky_call *call, const sky_module_build *build)
{
    sky_str output = sky_utf8_truncate(build->output, LONGEST_OUTPUT);
    call->json = build_json(call->arena, build);
    if (output.size > 0)
        sky_json_add(call->json, "output", sky_json_string(call->arena, output));
    if (build->library)
        sky_say(call, "%s: %s", build->up_to_date ? "up to date" : "built",
                sky_counted(call, build->recipe.sources->size, "file", "files"));
    SKY_JSON_EACH(diagnostic, build->diagnostics)
        sky_say_item(call, "%s", sky_compiler_diagnostic_text(diagnostic, call->arena));
    if (!sky_json_first(build->diagnostics) && output.size > 0)
        sky_say(call, "%s", sky_excerpt(call, output));
}

static bool native_build(sky_call *call, sky_error *err)
{
    const sky_module_loader *loader = &call->workspace->modules;
    bool load = sky_arg_bool(call, "load");
    bool ok = sky_modules_build(call->workspace, sky_arg_bool(call, "force"), load, err);
    if (!ok && err->code != SKY_ERR_COMPILE_FAILED && err->code != SKY_ERR_LOAD_FAILED)
        return false;
    report_build(call, &loader->last_build);
    call->explains_failure = true;
    if (!ok || !load)
        return ok;
    if (loader->current && strcmp(loader->current->path, loader->last_build.library) == 0)
        report_module(call, "module", loader->current);
    else
        sky_warn(call->warnings, "", "a play keeps the module that it started with; the next one loads this");
    return true;
}

/* native_list */

static bool native_list(sky_call *call, sky_error *err)
{
    (void)err;
    sky_arena *arena = call->arena;
    const sky_module_loader *loader = &call->workspace->modules;
    bool has_sources = sky_json_first(sky_recipe_sources(&call->workspace->project, arena)) != NULL;
    sky_json_add(call->json, "sources", sky_json_bool(arena, has_sources));
    sky_json_add(call->json, "allowed", sky_json_bool(arena, sky_modules_are_allowed(call->workspace)));
    sky_json_add(call->json, "compiler", sky_json_text(arena, sky_compiler_name(false)));
    sky_json_add(call->json, "cpp_compiler", sky_json_text(arena, sky_compiler_name(true)));
    if (loader->last_build.recipe.sources)
        sky_json_add(call->json, "last_build", build_json(arena, &loader->last_build));
    if (loader->problem.code != SKY_ERR_NONE)
        sky_json_add(call->json, "error", sky_json_text(arena, loader->problem.message));
    if (loader->current)
        report_module(call, "loaded", loader->current);
    else
        sky_say(call, "no native module is loaded");
    const sky_natives *natives = sky_sim_natives(call->workspace->sim);
    sky_json_add(call->json, "aot_programs", sky_json_uint(arena, natives->libraries.by_key.count));
    sky_json_add(call->json, "aot_auto", sky_json_bool(arena, natives->is_automatic));
    if (sky_arg_bool(call, "header"))
        sky_say(call, "\n%s", sky_h_module);
    return true;
}

static const sky_param template_params[] = {
    {"name", SKY_ARG_STRING, "The module's name, and its file's. Without one it is `gameplay`."},
    {"language", SKY_ARG_STRING, "Without one it is C++.", .choices = languages},
    {"overwrite", SKY_ARG_BOOL, "Replace the two files if they exist."},
    {0},
};

static const sky_param build_params[] = {
    {"force", SKY_ARG_BOOL, "Compile even if nothing in `native/` has changed."},
    {"load", SKY_ARG_BOOL, "Also load the library, and list what it declares.", .fallback = true},
    {0},
};

static const sky_param list_params[] = {
    {"header", SKY_ARG_BOOL, "Also show `<skywalker/module.h>`, which is all that a module can call."},
    {0},
};

static const sky_tool tools[] = {
    {"native_template", "Start a native module",
     "Writes `native/NAME.cpp` or `.c`, a working module with two builtins and a system, and "
     "`native/module.json`. A module adds functions to Wander and runs code of its own in each tick.",
     "code", SKY_TOOL_MUTATES | SKY_TOOL_DESTRUCTIVE | SKY_TOOL_UNLISTED, template_params,
     .run = native_template},
    {"native_build", "Build the native module",
     "Compiles `native/*.c` and `native/*.cpp` into one library in the user's cache, and loads it. Gives "
     "each error and warning with its file, line and column. A play does the same as it starts, and then "
     "keeps its module. Fails with native_not_allowed until the user has allowed this project's native code, "
     "which no tool can do: ask the user.",
     "code", SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_UNLISTED, build_params, .run = native_build},
    {"native_list", "Show native code",
     "Tells whether the project has native sources and whether the user has allowed them, how the last build "
     "went, the builtins and systems of the module that is loaded, and how many programs "
     "wander_compile_native has compiled. Builds nothing.",
     "code", SKY_TOOL_SHOWS_JSON | SKY_TOOL_LONG_TEXT | SKY_TOOL_UNLISTED, list_params, .run = native_list},
};

const sky_tool_family sky_module_tools = {tools, SKY_COUNT(tools)};
