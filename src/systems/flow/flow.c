/* The system, and its builtins. */
#include "sim/play.h"
#include "systems/flow/layers.h"
#include "systems/flow/state.h"
#include "value/convert.h"
#include "wander/library/library.h"

/* Builtins */

/* An entity among the options goes by its id, as in a tool call. */
static sky_json *option_json(sky_arena *arena, sky_value value)
{
    if (value.kind == SKY_ENTITY)
        return sky_json_text(arena, sky_arena_printf(arena, "#%llu", (unsigned long long)value.id));
    if (value.kind != SKY_LIST)
        return sky_value_to_json(arena, value);
    sky_json *list = sky_json_array(arena);
    for (uint32_t i = 0; i < value.list->count; i++)
        sky_json_push(list, option_json(arena, value.list->items[i]));
    return list;
}

static bool make_request(sky_vm *vm, const sky_value *args, size_t count, sky_arena *arena, sky_json *request)
{
    sky_json_add(request, "scene", sky_json_string(arena, sky_string_str(args[0].string)));
    const sky_table *options = count > 1 ? &args[1].map->table : &(const sky_table){0};
    SKY_TABLE_EACH(slot, options) {
        const sky_str key = sky_string_str(options->keys[slot]);
        if (sky_str_is(key, "scene") || sky_str_is(key, "immediate"))
            return sky_vm_fail(vm, SKY_ERR_INVALID_ARGUMENTS, "%s is not an option for scripts", key.data);
        sky_json_add_copy(arena, request, key, option_json(arena, options->values[slot]));
    }
    return !arena->failed || sky_fail_memory(&vm->error);
}

/* A request pays as for a list of the scene's entities, and at least for looking at the disk. */
static bool pay_for_scene(sky_vm *vm, const sky_value *args, size_t count)
{
    enum { LOOKUP_BYTES = 64 << 10 };
    sky_scene_source source;
    return sky_vm_charge(vm, LOOKUP_BYTES + sky_value_size(args[0]) +
                                 (count > 1 ? sky_value_size(args[1]) : 0)) &&
           sky_source_open(&source, sky_sim_of(vm), sky_string_str(args[0].string), NULL, &vm->error) &&
           sky_vm_charge(vm, source.scene->count * SKY_ITEM_SIZE);
}

static bool ask(sky_vm *vm, const sky_value *args, size_t count,
                bool (*act)(sky_sim *sim, const sky_json *request, bool at_once, sky_error *err))
{
    sky_arena arena = {0};
    sky_json *request = sky_json_object(&arena);
    const bool ok = pay_for_scene(vm, args, count) && make_request(vm, args, count, &arena, request) &&
                    act(sky_sim_of(vm), request, false, &vm->error);
    sky_arena_free(&arena);
    vm->error.line = vm->error.column = 0; /* a place in a scene file is none in the script */
    return ok;
}

static bool give_text(sky_vm *vm, sky_str text, sky_value *result)
{
    sky_string *string = sky_string_new(vm->heap, text);
    return sky_vm_allocated(vm, string != NULL) && sky_give(result, sky_string_value(string));
}

SKY_BUILTIN(change_scene)
{
    return ask(vm, args, count, sky_change_ask);
}

SKY_BUILTIN(load_additive)
{
    const sky_flow *flow = sky_flow_of(sky_sim_of(vm));
    const size_t handles = flow->additives.count; /* each of which may be compared with each */
    return sky_vm_charge(vm, handles * handles) && ask(vm, args, count, sky_additive_load) &&
           give_text(vm, sky_str_of(flow->additives.items[flow->additives.count - 1].handle), result);
}

SKY_BUILTIN(unload_scene)
{
    sky_sim *sim = sky_sim_of(vm);
    return sky_vm_charge(vm, sky_flow_of(sim)->additives.count * SKY_HANDLE_SIZE) &&
           sky_additive_unload(sim, sky_string_str(args[0].string), false, &vm->error);
}

SKY_BUILTIN(current_scene)
{
    sky_sim *sim = sky_sim_of(vm);
    return give_text(vm, sky_flow_of(sim) ? sky_flow_scene_name(sim) : sky_str_of(""), result);
}

SKY_BUILTIN(loading_progress)
{
    const sky_flow *flow = sky_flow_of(sky_sim_of(vm));
    return sky_give_number(result, flow ? sky_change_progress(&flow->change) : 1);
}

static const sky_builtin builtins[] = {
    {"change_scene",
     change_scene,
     {{"scene", SKY_STRING}, {"options", SKY_MAP, true}},
     SKY_NONE,
     0,
     "Goes to another scene, by its alias in game.json, its path or its name in scenes/, between two later "
     "ticks. Options: transition, duration, color, keep, spawn_at and loading."},
    {"load_additive",
     load_additive,
     {{"scene", SKY_STRING}, {"options", SKY_MAP, true}},
     SKY_STRING,
     0,
     "Adds a scene's entities to this one at the end of the tick, and gives a handle for unload_scene. "
     "Options: "
     "id, parent and offset."},
    {"unload_scene",
     unload_scene,
     {{"handle", SKY_STRING}},
     SKY_NONE,
     0,
     "Removes the entities that load_additive made, at the end of the next tick."},
    {"current_scene",
     current_scene,
     {{0}},
     SKY_STRING,
     SKY_READS_ONLY,
     "The scene's alias, or else its path."},
    {"loading_progress",
     loading_progress,
     {{0}},
     SKY_NUMBER,
     SKY_READS_ONLY,
     "From 0 to 1 while a change of scene preloads its files, and otherwise 1."},
    {"layer_mask",
     sky_layer_mask_builtin,
     {{"layer", SKY_STRING | SKY_NUMBER | SKY_LIST}},
     SKY_NUMBER,
     SKY_VARIADIC,
     "The mask of render layers, for `layers` and `cullMask`: their numbers, their names in game.json, "
     "\"all\" or \"none\", also in lists."},
};

/* The system */

static void after_tick(sky_sim *sim, void *state)
{
    sky_change_advance(sim, state);
    sky_additives_advance(sim, state);
}

static bool carry_out(sky_sim *sim, const sky_json *order, sky_error *err)
{
    const sky_json *change = sky_json_get(order, "change"), *immediate = sky_json_get(change, "immediate");
    if (change)
        return sky_change_ask(sim, change, sky_json_is(immediate, SKY_JSON_BOOL) && immediate->boolean, err);
    if (sky_json_get(order, "load"))
        return sky_additive_load(sim, sky_json_get(order, "load"), true, err);
    return sky_additive_unload(sim, sky_json_str(sky_json_get(order, "unload")), true, err);
}

/* Memory may run out half-way through a scene, and no record can repeat that. */
static bool obey(sky_sim *sim, void *state SKY_UNUSED, const sky_json *order, sky_error *err)
{
    const bool ok = carry_out(sim, order, err);
    if (!ok && err->code == SKY_ERR_OUT_OF_MEMORY)
        sky_system_note(sim, &sky_flow_system, NULL);
    return ok;
}

static const sky_component_def *const components[] = {&sky_carry_def, &sky_persistent_def};

const sky_system sky_flow_system = {
    .name = "flow",
    .components = {components, SKY_COUNT(components)},
    .builtins = &(const sky_builtin_group){"Scene flow", builtins, SKY_COUNT(builtins)},
    .tools = &sky_flow_tools,
    .state_size = sizeof(sky_flow),
    .copy = sky_flow_copy,
    .free = sky_flow_free,
    .weigh = sky_flow_weigh,
    .hash = sky_flow_hash,
    .after_tick = after_tick,
    .obey = obey,
    .present = sky_change_preload,
    .paint = sky_curtain_paint,
    .afterimage = sky_curtain_afterimage,
};
