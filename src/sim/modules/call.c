/* Calling a module's builtins and systems, and the values that cross over. */
#include "sim/modules/call.h"

#include "sim/process.h"
#include "wander/library/library.h"

#define SAME_KIND(name) ((int)SKY_KIND_##name == (int)SKY_##name)
static_assert(SAME_KIND(NONE) && SAME_KIND(BOOL) && SAME_KIND(NUMBER) && SAME_KIND(VECTOR) &&
                  SAME_KIND(ENTITY) && SAME_KIND(COLOR) && SAME_KIND(STRING) && SAME_KIND(LIST) &&
                  SAME_KIND(MAP),
              "kinds cross over as they are");

/* Values */

SkyValue sky_module_export(sky_value value)
{
    switch (value.kind) {
    case SKY_BOOL:
        return sky_make_bool(value.boolean);
    case SKY_NUMBER:
        return sky_make_number(value.number);
    case SKY_VECTOR:
        return sky_make_vector(value.x, value.y, value.z);
    case SKY_ENTITY:
        return sky_make_entity(value.id);
    case SKY_COLOR: {
        sky_color color = value.color->rgba;
        return sky_make_color(color.r, color.g, color.b, color.a);
    }
    case SKY_STRING:
        return (SkyValue){SKY_KIND_STRING, .text = value.string->data, .size = value.object->size,
                          .handle = value.object};
    case SKY_LIST:
        return (SkyValue){SKY_KIND_LIST, .size = value.list->count, .handle = value.object};
    case SKY_MAP:
        return (SkyValue){SKY_KIND_MAP, .size = value.map->table.count, .handle = value.object};
    default:
        return sky_make_none();
    }
}

bool sky_module_hold(sky_module_call *call, sky_value value)
{
    if (!(value.kind & SKY_COUNTED) || sky_array_push(&sky_sim_of(call->vm)->module_values, value))
        return true;
    sky_release(call->vm->heap, value);
    return sky_fail_memory(&call->vm->error);
}

bool sky_module_import(sky_module_call *call, SkyValue value, sky_value *out)
{
    switch (value.kind) {
    case SKY_KIND_NONE:
        return sky_give(out, sky_none());
    case SKY_KIND_BOOL:
        return sky_give_bool(out, value.number != 0);
    case SKY_KIND_NUMBER:
        return sky_give_number(out, value.number);
    case SKY_KIND_VECTOR:
        return sky_give(out, sky_vector((sky_vec3){value.x, value.y, value.z}));
    case SKY_KIND_ENTITY:
        return sky_give(out, sky_entity_reference(value.entity, 0));
    case SKY_KIND_COLOR:
        return sky_vm_allocated(
                   call->vm,
                   sky_color_new(call->vm->heap, (sky_color){value.x, value.y, value.z, value.w}, out)) &&
               sky_module_hold(call, *out);
    case SKY_KIND_STRING:
    case SKY_KIND_LIST:
    case SKY_KIND_MAP:
        if (value.handle)
            return sky_give(out, (sky_value){.object = (sky_object *)value.handle, .kind = value.kind});
        break;
    default:
        break;
    }
    sky_error_set(&call->vm->error, SKY_ERR_INVALID_VALUE, "it passed a SkyValue that is no value");
    return sky_hint(&call->vm->error, "make one with a sky_make_ function, or with string, list or map");
}

/* Calls */

static sky_module_call begin(sky_vm *vm, const char *name)
{
    const sky_script *script = vm->script;
    sky_module_call call = {{.self = sky_module_export(script->self),
                             .state = sky_sim_of(vm)->module_state.data,
                             script->dt,
                             vm->time,
                             sky_vm_game_frame(vm)},
                            vm,
                            name};
    for (size_t i = 0; i < SKY_MODULE_MAX_PARAMETERS; i++)
        call.shown.args[i] = sky_make_none();
    return call;
}

static void let_go(sky_sim *sim)
{
    while (sim->module_values.count > 0)
        sky_release(sim->config.heap, sim->module_values.items[--sim->module_values.count]);
}

static bool take_result(sky_module_call *call, const sky_builtin *row, SkyValue given, sky_value *result)
{
    sky_value value;
    if (call->shown.failed || !sky_module_import(call, given, &value))
        return false;
    if (!(value.kind & row->result))
        return sky_fail_kind(&call->vm->error, "its result", row->result, value.kind);
    return sky_give(result, sky_retain(value));
}

bool sky_module_run_builtin(sky_vm *vm, const sky_value *args, size_t count, sky_value *result)
{
    sky_sim *sim = sky_sim_of(vm);
    const sky_native_module *module = sim->config.module;
    const sky_builtin *row = vm->at->site->builtin;
    size_t index = module ? ((uintptr_t)row - (uintptr_t)module->builtins.builtins) / sizeof *row : 0;
    if (!module || index >= module->builtins.count)
        return sky_vm_fail(vm, SKY_ERR_INVALID_STATE, "%s() is from an earlier build of the native module",
                           row->name);
    if (!sky_vm_allocated(vm, sky_module_state_start(&sim->module_state))) /* a probe needs no play */
        return false;

    sky_module_call call = begin(vm, row->name);
    call.reads_only = row->flags & SKY_READS_ONLY;
    for (size_t i = 0; i < count; i++)
        call.shown.args[i] = row->parameters[i].kinds == SKY_BOOL ? sky_make_bool(sky_vm_truth(vm, args[i]))
                                                                  : sky_module_export(args[i]);
    const SkyBuiltin *builtin = &module->declared.builtins[index];
    bool ok = take_result(&call, row, builtin->run(&sky_module_api, &call.shown), result);
    let_go(sim);
    if (!ok)
        sky_error_prefix(&vm->error, "%s(): ", row->name);
    return ok;
}

void sky_module_say(const sky_module_call *call, sky_message message)
{
    const sky_sim *sim = sky_sim_of(call->vm);
    message.script = call->name;
    if (sim->config.on_message && !sim->record.is_silent)
        sim->config.on_message(sim->config.context, &message);
}

static void tick_system(sky_sim *sim, const SkySystem *system)
{
    sky_error *error = &sim->vm.error;
    sky_module_call call = begin(&sim->vm, system->name);
    call.is_system = true;
    sim->vm.steps = INT64_MAX; /* the budget is for scripts */
    system->tick(&sky_module_api, &call.shown);
    let_go(sim);
    if (!call.shown.failed)
        return;
    sky_error_prefix(error, "the system %s: ", system->name);
    sky_module_say(&call, (sky_message){SKY_MESSAGE_RUNTIME_ERROR, .file = "native",
                                        .code = sky_error_name(error->code),
                                        .hint = error->hint[0] ? error->hint : NULL,
                                        .text = sky_str_of(error->message)});
}

/* To the engine's builtins, a system is a script without an entity. */
void sky_module_tick(sky_sim *sim)
{
    if (sim->clock.in_force.paused)
        return;
    sky_script nobody = {.self = sky_none(), .dt = sky_scaled_dt(sim->clock.in_force.scale)};
    sky_script *script = sim->vm.script;
    sim->vm.script = &nobody;
    sky_vm_limit_memory(&sim->vm, true);
    for (const SkySystem *system = sim->config.module->declared.systems; system && system->name; system++)
        tick_system(sim, system);
    sky_vm_limit_memory(&sim->vm, false);
    sim->vm.script = script;
}
