/* What scripts can ask of the input. */
#include "sim/play.h"
#include "wander/library/library.h"

static bool has_key(const sky_key_set *set, const sky_string *name)
{
    sky_key_name storage;
    return name->object.size <= SKY_LONGEST_KEY_NAME &&
           sky_key_set_has(set, sky_key_fold(sky_string_str(name), &storage));
}

SKY_BUILTIN(input_key)
{
    return sky_give_bool(result, has_key(&sky_sim_of(vm)->input.devices.held, args[0].string));
}

SKY_BUILTIN(input_key_pressed)
{
    return sky_give_bool(result, has_key(&sky_sim_of(vm)->input.devices.pressed, args[0].string));
}

SKY_BUILTIN(input_typed_text)
{
    const sky_devices *devices = &sky_sim_of(vm)->input.devices;
    sky_buf_clear(&vm->text);
    for (size_t i = 0; i < devices->typed.count; i++)
        if (!sky_vm_print(vm, sky_string_value(devices->typed.items[i])))
            return false;
    return sky_vm_new_string(vm, sky_buf_str(&vm->text), result);
}

/* NULL on failure. */
static const sky_action_state *state_of(sky_vm *vm, sky_value name, sky_action_type *type)
{
    const sky_actions *actions = &sky_sim_of(vm)->input.actions;
    if (!actions->map) {
        sky_error_set(&vm->error, SKY_ERR_INVALID_STATE,
                      "actions have no state before the first tick of a play");
        return NULL;
    }
    sky_str text;
    const sky_action *action =
        sky_vm_text(vm, name, &text) ? sky_input_map_require(actions->map, text, &vm->error) : NULL;
    if (action && type)
        *type = action->type;
    return action ? &actions->states[action - actions->map->actions] : NULL;
}

SKY_BUILTIN(input_action)
{
    const sky_action_state *state = state_of(vm, args[0], NULL);
    return state && sky_give_bool(result, state->held);
}

SKY_BUILTIN(input_pressed)
{
    const sky_action_state *state = state_of(vm, args[0], NULL);
    return state && sky_give_bool(result, state->pressed);
}

SKY_BUILTIN(input_released)
{
    const sky_action_state *state = state_of(vm, args[0], NULL);
    return state && sky_give_bool(result, state->released);
}

SKY_BUILTIN(input_axis)
{
    sky_action_type type;
    const sky_action_state *state = state_of(vm, args[0], &type);
    return state &&
           (type == SKY_ACTION_AXIS2D ? sky_give_vector(result, (sky_vec3){state->value.x, state->value.y, 0})
                                      : sky_give_number(result, state->value.x));
}

SKY_BUILTIN(input_cursor_lock)
{
    sky_sim_of(vm)->input.locks_cursor = sky_vm_truth(vm, args[0]);
    return true;
}

SKY_BUILTIN(input_quit_game)
{
    sky_sim_of(vm)->input.wants_to_quit = true;
    return true;
}

static const sky_builtin builtins[] = {
    {"key",
     input_key,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether a key is held: \"w\", \"space\", \"left\" and so on, in any case."},
    {"key_pressed",
     input_key_pressed,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether a key went down for this tick."},
    {"typed_text",
     input_typed_text,
     {{0}},
     SKY_STRING,
     SKY_READS_ONLY,
     "The text that was typed for this tick, or \"\"."},
    {"action",
     input_action,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether an action of input.json is held, such as \"jump\". An unknown name is an error."},
    {"pressed",
     input_pressed,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether an action went down for this tick."},
    {"released",
     input_released,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether an action came up for this tick."},
    {"axis",
     input_axis,
     {{"name", SKY_STRING}},
     SKY_NUMBER | SKY_VECTOR,
     SKY_READS_ONLY,
     "An action's value: 0..1 for a button, -1..1 for an axis, and (x, y, 0) for a 2D one such as \"move\", "
     "with +y forward."},
    {"cursor_lock",
     input_cursor_lock,
     {{"on", SKY_BOOL}},
     SKY_NONE,
     0,
     "Asks the game's window to capture the pointer, or to let it go."},
    {"quit_game",
     input_quit_game,
     {{0}},
     SKY_NONE,
     0,
     "Asks the game's window to close. A play that tools drive goes on."},
};

const sky_builtin_group sky_input_builtins = {"Input", builtins, SKY_COUNT(builtins)};
