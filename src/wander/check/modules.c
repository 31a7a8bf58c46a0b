/* `use`: finding, loading and checking modules. Each is compiled into the program once. */
#include "wander/check/checker.h"
#include "wander/module_path.h"

static void report_unreadable(sky_checker *c, const sky_declaration *use, const char *path,
                              const sky_error *err)
{
    sky_diagnostics *d = c->diagnostics;
    if (err->code == SKY_ERR_OUT_OF_MEMORY) {
        c->program->arena.failed = true;
    } else if (err->code == SKY_ERR_NOT_FOUND) {
        sky_diagnose(d, use->place, "unknown_module", "the project has no file %s", path);
        sky_diagnose_hint(d, "a module's path starts at the project's folder");
    } else {
        const char *code = err->code == SKY_ERR_INVALID_PATH       ? "invalid_module_path"
                           : err->code == SKY_ERR_LIMIT_EXCEEDED   ? "too_large"
                           : err->code == SKY_ERR_INVALID_ENCODING ? "unexpected_character"
                                                                   : "unknown_module";
        sky_diagnose(d, use->place, code, "%s", err->message);
        if (err->hint[0])
            sky_diagnose_hint(d, "%s", err->hint);
    }
}

/* Takes out, with an error, what only a behavior may hold. */
static void keep_module_members(sky_checker *c, sky_declaration *module)
{
    for (sky_declaration **link = &module->members, *member; (member = *link);) {
        sky_declaration_kind kind = member->kind;
        if (kind == SKY_DECLARE_FN || kind == SKY_DECLARE_CONST || kind == SKY_DECLARE_USE ||
            kind == SKY_DECLARE_TEST) {
            link = &member->next;
            continue;
        }
        sky_diagnose(c->diagnostics, member->place, "module_has_behavior",
                     "a module holds only fn, const, use and test");
        sky_diagnose_hint(c->diagnostics, "handlers, states and vars belong in a behavior on an entity");
        *link = member->next;
    }
}

static sky_declaration *compile_module(sky_checker *c, const char *path, sky_str source)
{
    sky_program *program = c->program;
    const sky_declaration *user = c->file;
    const char *user_path = c->diagnostics->file;
    c->diagnostics->file = path;

    source.data = sky_arena_text(&program->arena, source);
    sky_declaration *module = program->arena.failed ? NULL : sky_parse(source, c->diagnostics);
    if (module && !sky_array_push(&program->modules, module))
        program->arena.failed = true;
    if (module && !program->arena.failed) {
        module->name = sky_str_of(path);
        keep_module_members(c, module);
        sky_check_file(c, module);
    }
    c->file = user;
    c->diagnostics->file = user_path;
    return module;
}

static sky_declaration *load_module(sky_checker *c, const sky_declaration *use, const char *path)
{
    if (c->program->modules.count == SKY_MAX_MODULES) {
        sky_diagnose(c->diagnostics, use->place, "too_many_modules", "a script can use at most %d modules",
                     SKY_MAX_MODULES);
        return NULL;
    }
    sky_buf source = {0};
    sky_error err;
    sky_declaration *module = NULL;
    if (c->host->read_module(c->host->context, sky_str_of(path), &source, &err))
        module = compile_module(c, path, sky_buf_str(&source));
    else
        report_unreadable(c, use, path, &err);
    sky_buf_free(&source);
    return module;
}

static sky_declaration *find_module(sky_checker *c, sky_declaration *use, const char *path)
{
    /* The first `use` of a path stands for the module, even when the module could not be loaded. */
    const sky_declaration *first = sky_symbol_add(c, c->program, SKY_ALIASES, sky_str_of(path), use);
    if (!first)
        return load_module(c, use, path);
    if (!first->checked) {
        sky_diagnose(c->diagnostics, use->place, "module_cycle", "%s ends up using itself", path);
        sky_diagnose_hint(c->diagnostics, "move what both modules need into a third");
    }
    return first->module;
}

void sky_check_use(sky_checker *c, sky_declaration *use)
{
    sky_diagnostics *d = c->diagnostics;
    if (!use->name.data)
        use->name = sky_module_alias(use->text);
    if (!sky_module_path_is_valid(use->text)) {
        sky_diagnose(d, use->place, "invalid_module_path", "\"%.*s\" is not a path inside the project",
                     SKY_STR_ARG(use->text));
        sky_diagnose_hint(d, "start at the project's folder and use /, as in \"lib/ai\"");
    } else if (!c->host->read_module) {
        sky_diagnose(d, use->place, "modules_unavailable", "there is no project to load modules from");
    } else if (!sky_diagnostics_full(d)) {
        use->module = find_module(c, use, sky_module_file(d->arena, use->text));
    }
    use->checked = true;
}
