/* From what a module declares to rows of the language's library. */
#include "base/utf8.h"
#include "sim/play.h"
#include "wander/vocabulary.h"

#define refuse(err, ...) sky_fail(err, SKY_ERR_LOAD_FAILED, __VA_ARGS__)

static_assert((int)SKY_MODULE_MAX_PARAMETERS <= (int)SKY_MAX_PARAMETERS, "a row has room for them");

static bool check_name(const char *name, sky_error *err)
{
    bool is_word = *name && !sky_is_digit(*name);
    for (const char *c = name; *c; c++)
        is_word &= *c == '_' || sky_is_digit(*c) || sky_lower(*c) != sky_upper(*c);
    return is_word || refuse(err, "a name has letters, digits and _, and does not start with a digit");
}

static bool is_type(unsigned kinds)
{
    return kinds != 0 && kinds <= SKY_KIND_ANY;
}

static bool check_parameters(const SkyParameter *parameters, sky_error *err)
{
    for (size_t i = 0; i < SKY_MODULE_MAX_PARAMETERS && parameters[i].name; i++) {
        if (!check_name(parameters[i].name, err))
            return false;
        if (!is_type(parameters[i].kinds))
            return refuse(err, "the parameter '%s' needs SKY_KIND_ values as its kinds", parameters[i].name);
        if (i > 0 && parameters[i - 1].optional && !parameters[i].optional)
            return refuse(err, "the parameter '%s' follows an optional one, so it must be optional too",
                          parameters[i].name);
    }
    return true;
}

static bool check_builtin(const SkyBuiltin *all, const SkyBuiltin *builtin, sky_error *err)
{
    sky_str name = sky_str_of(builtin->name), doc = sky_str_of(builtin->doc);
    if (sky_is_reserved_word(name) || sky_engine_builtin(NULL, name))
        return refuse(err, "Wander has that name already");
    for (; all < builtin; all++) {
        if (sky_str_is(name, all->name))
            return refuse(err, "it is declared twice");
    }
    if (!builtin->run)
        return refuse(err, "it has no function to run");
    if (!is_type(builtin->result))
        return refuse(err, "it needs SKY_KIND_ values as its result, SKY_KIND_NONE if it gives nothing");
    if (doc.size == 0 || sky_utf8_valid_size(doc) < doc.size)
        return refuse(err, "it needs a doc in UTF-8, which wander_reference shows");
    return check_name(builtin->name, err) && check_parameters(builtin->parameters, err);
}

static bool check_state(const SkyModule *declared, sky_error *err)
{
    if (declared->state_size > 0 && declared->create)
        return refuse(err, "a module has `state_size` or `create`, not both");
    if (!declared->create != !declared->destroy)
        return refuse(err, "`create` and `destroy` go together");
    if (!declared->save != !declared->restore || (declared->save && !declared->create))
        return refuse(err, "`save` and `restore` go together, and need `create`");
    return true;
}

static bool check_module(const SkyModule *declared, sky_error *err)
{
    if (!declared || declared->version != SKY_MODULE_VERSION)
        return refuse(err, "sky_module() must give a SkyModule whose version is SKY_MODULE_VERSION");
    for (const SkyBuiltin *builtin = declared->builtins; builtin && builtin->name; builtin++) {
        if (!check_builtin(declared->builtins, builtin, err)) {
            sky_error_prefix(err, "the builtin '%s': ", builtin->name);
            return false;
        }
    }
    for (const SkySystem *system = declared->systems; system && system->name; system++) {
        if (!check_name(system->name, err) || (!system->tick && !refuse(err, "it has no function to tick"))) {
            sky_error_prefix(err, "the system '%s': ", system->name);
            return false;
        }
    }
    return check_state(declared, err);
}

static sky_builtin row_of(const SkyBuiltin *builtin)
{
    sky_builtin row = {builtin->name, sky_module_run_builtin, .result = builtin->result,
                       .flags = builtin->reads_only ? SKY_READS_ONLY : 0, .doc = builtin->doc};
    for (size_t i = 0; i < SKY_MODULE_MAX_PARAMETERS && builtin->parameters[i].name; i++) {
        const SkyParameter *parameter = &builtin->parameters[i];
        row.parameters[i] = (sky_parameter){parameter->name, parameter->kinds, parameter->optional};
    }
    return row;
}

sky_native_module *sky_native_module_adopt(sky_arena *arena, const SkyModule *declared, sky_error *err)
{
    if (!check_module(declared, err))
        return NULL;
    size_t count = 0;
    while (declared->builtins && declared->builtins[count].name)
        count++;

    sky_native_module *module = sky_arena_new(arena, sky_native_module);
    sky_builtin *rows = sky_arena_array(arena, sky_builtin, count + 1);
    if (!module || !rows) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        rows[i] = row_of(&declared->builtins[i]);
    *module = (sky_native_module){*declared, {"Native", rows, count}};
    return module;
}

void sky_sim_set_module(sky_sim *sim, const sky_native_module *module)
{
    assert(sim->mode == SKY_EDITING);
    sky_module_state_free(&sim->module_state);
    sim->config.module = sim->module_state.module = module;
    sky_sim_fill_library(sim);
}
