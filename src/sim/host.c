/* The scene, as the language sees it. */
#include "scene/link.h"
#include "sim/play.h"
#include "wander/library/library.h"

static const sky_builtin_group *const core_library[SKY_CORE_GROUPS] = {
    &sky_math_builtins,       &sky_vector_builtins,    &sky_random_builtins,
    &sky_scene_builtins,      &sky_input_builtins,     &sky_time_builtins,
    &sky_conversion_builtins, &sky_collection_methods, &sky_string_methods,
};

/* A module comes before the systems, so that it keeps its names when a later engine has them too. */
void sky_sim_fill_library(sky_sim *sim)
{
    memcpy(sim->library, core_library, sizeof core_library);
    const sky_builtin_group **next = sim->library + SKY_CORE_GROUPS;
    if (sim->config.module && sim->config.module->builtins.count > 0)
        *next++ = &sim->config.module->builtins;
    SKY_SYSTEMS_EACH(system, sim->config.components) {
        if ((*system)->builtins)
            *next++ = (*system)->builtins;
    }
    *next = NULL;
}

static const sky_builtin *find_function(const sky_builtin_group *group, sky_str name)
{
    for (size_t i = 0; group && name.size > 0 && i < group->count; i++) {
        const sky_builtin *builtin = &group->builtins[i];
        if (name.data[0] == builtin->name[0] && !builtin->receiver && sky_str_is(name, builtin->name))
            return builtin;
    }
    return NULL;
}

const sky_builtin *sky_engine_builtin(const sky_component_set *set, sky_str name)
{
    const sky_builtin *found = NULL;
    for (size_t i = 0; !found && i < SKY_CORE_GROUPS; i++)
        found = find_function(core_library[i], name);
    if (!set)
        return found;
    SKY_SYSTEMS_EACH(system, set)
        found = found ? found : find_function((*system)->builtins, name);
    return found;
}

static sky_component_info find_component(void *context, sky_str name)
{
    const sky_sim *sim = context;
    const sky_component_def *def = sky_component_find(sim->config.components, name);
    return (sky_component_info){def || sky_component_is_reserved(name), def, def && def->cosmetic};
}

static sky_field_info field_at(const sky_component_def *def, size_t index)
{
    const sky_field *field = index < def->field_count ? &def->fields[index] : NULL;
    return field ? (sky_field_info){field, field->name, sky_field_kind(field)} : (sky_field_info){0};
}

static sky_entity *resolve(void *context, sky_value reference)
{
    const sky_sim *sim = context;
    return sky_scene_resolve(sim->scene, reference);
}

static const sky_string *name_of(void *context, sky_value reference)
{
    const sky_entity *entity = resolve(context, reference);
    return entity ? entity->name : NULL;
}

static bool answers_to(const sky_entity *entity, sky_str name_or_tag)
{
    return sky_str_equal_ignoring_case(sky_string_str(entity->name), name_or_tag) ||
           sky_entity_has_tag(entity, name_or_tag);
}

static sky_table *vars_of(sky_entity *entity)
{
    return &entity->vars;
}

static bool get_field(sky_vm *vm, sky_entity *entity, const sky_component_def *def, const sky_field *field,
                      sky_value *out)
{
    const void *data = sky_entity_component(entity, def);
    if (!data)
        return sky_give(out, sky_none());
    if (field->type != SKY_FIELD_LINK)
        return sky_vm_allocated(vm, sky_field_get_value(vm->heap, field, data, out));
    const sky_entity *target =
        sky_link_target(sky_scene_of(vm), entity, &SKY_FIELD_READ(sky_link, field, data));
    return sky_give(out, target ? sky_entity_value(target) : sky_none());
}

static bool set_field(sky_vm *vm, sky_entity *entity, const sky_component_def *def, const sky_field *field,
                      sky_value value)
{
    sky_scene *scene = sky_scene_of(vm);
    bool had_component = sky_entity_component(entity, def);
    void *data = sky_vm_charge(vm, sky_value_size(value))
                     ? sky_entity_edit_component(scene, entity, def, &vm->error)
                     : NULL;
    if (data &&
        (field->type == SKY_FIELD_LINK ? sky_link_set_value(scene, entity, field, data, value, &vm->error)
                                       : sky_field_set_value(vm->heap, field, data, value, &vm->error)))
        return true;
    sky_error unused; /* outside a transaction, removing cannot fail */
    if (!had_component)
        sky_entity_remove_component(scene, entity, def, &unused);
    return false;
}

static void report(void *context, const char *file, const sky_error *error)
{
    sky_sim_say(context, (sky_message){SKY_MESSAGE_RUNTIME_ERROR, .file = file, .line = error->line,
                                       .column = error->column, .code = sky_error_name(error->code),
                                       .hint = error->hint[0] ? error->hint : NULL,
                                       .text = sky_str_of(error->message)});
}

sky_wander_host sky_sim_host(sky_sim *sim)
{
    return (sky_wander_host){
        .context = sim,
        .library = sim->library,
        .commands = sky_commands,
        .properties = sky_entity_properties,
        .find_component = find_component,
        .field_at = field_at,
        .read_module = sim->config.project ? sky_sources_read_module : NULL,
        .put_shortcuts = sky_put_shortcuts,
        .resolve = resolve,
        .name_of = name_of,
        .vars_of = vars_of,
        .position_of = sky_entity_world_position,
        .answers_to = answers_to,
        .get_field = get_field,
        .set_field = set_field,
        .report = report,
    };
}
