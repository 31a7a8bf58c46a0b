#include "sim/input/actions.h"

#define FAINTEST_HELD_AXIS 0.0001f

/* A side counts how far its control is pushed right or up. */
static float read_side(const sky_binding *binding, size_t side, const sky_devices *devices)
{
    sky_push push = sky_control_read(&binding->sides[side], devices, binding->deadzone);
    return SKY_MAX(push.x + push.y, 0.0f);
}

static sky_push read_composite(const sky_binding *binding, const sky_devices *devices)
{
    sky_push push = {read_side(binding, SKY_RIGHT, devices) - read_side(binding, SKY_LEFT, devices),
                     read_side(binding, SKY_UP, devices) - read_side(binding, SKY_DOWN, devices)};
    float length = binding->axes == SKY_BOTH_AXES ? sky_push_length(push) : 0;
    return length > 1 ? (sky_push){push.x / length, push.y / length} : push;
}

static sky_push read_binding(const sky_binding *binding, const sky_devices *devices)
{
    sky_push push = binding->source.kind ? sky_control_read(&binding->source, devices, binding->deadzone)
                                         : read_composite(binding, devices);
    push = sky_push_on_axes(push, binding->axes);
    return (sky_push){push.x * binding->scale.x, push.y * binding->scale.y};
}

static sky_push strongest(const sky_action *action, sky_push first, const sky_devices *devices)
{
    sky_push best = first;
    for (size_t i = 0; i < action->binding_count; i++) {
        sky_push push = read_binding(&action->bindings[i], devices);
        if (sky_push_length(push) > sky_push_length(best))
            best = push;
    }
    return best;
}

static void update(const sky_action *action, sky_action_state *state, const sky_devices *devices)
{
    sky_push push = strongest(action, state->drive, devices);
    if (state->drive_ticks > 0 && --state->drive_ticks == 0)
        state->drive = (sky_push){0};

    /* Adding 0 turns -0 into 0, which a script would print with its sign. */
    float length = sky_push_length(push);
    state->value = action->type == SKY_ACTION_BUTTON ? (sky_push){SKY_MIN(length, 1.0f)}
                   : action->type == SKY_ACTION_AXIS ? (sky_push){push.x + push.y + 0.0f}
                                                     : (sky_push){push.x + 0.0f, push.y + 0.0f};
    bool held = action->type == SKY_ACTION_BUTTON ? length >= action->threshold : length > FAINTEST_HELD_AXIS;
    state->pressed = held && !state->held;
    state->released = !held && state->held;
    state->held = held;
}

void sky_actions_update(sky_actions *actions, const sky_devices *devices, bool stirred)
{
    if (actions->is_settled && !stirred)
        return;
    /* Taps and motion end with their tick, so the next one has to look again. */
    actions->is_settled = !stirred;
    for (size_t i = 0; i < actions->map->count; i++) {
        const sky_action *action = &actions->map->actions[i];
        sky_action_state *state = &actions->states[i];
        bool is_driven = state->drive_ticks > 0;
        update(action, state, devices);
        if (state->pressed)
            actions->pressed[actions->pressed_count++] = action->name;
        if (is_driven || state->pressed || state->released)
            actions->is_settled = false;
    }
}

void sky_actions_drive(sky_actions *actions, sky_str name, sky_push push, uint32_t ticks)
{
    const sky_action *action = sky_input_map_find(actions->map, name);
    if (!action)
        return;
    sky_action_state *state = &actions->states[action - actions->map->actions];
    state->drive = ticks > 0 ? push : (sky_push){0};
    state->drive_ticks = ticks;
}

/* Gives `fresh` the map, and the states that `old` has under its names. */
static bool carry_over(sky_actions *fresh, sky_input_map *map, const sky_actions *old, sky_heap *heap)
{
    map->references++;
    *fresh = (sky_actions){map, calloc(map->count + 1, sizeof *fresh->states),
                           calloc(map->count + 1, sizeof *fresh->pressed)};
    if (!fresh->states || !fresh->pressed) {
        sky_actions_free(fresh, heap);
        return false;
    }
    for (size_t i = 0; old->map && i < map->count; i++) {
        const sky_action *former = sky_input_map_find(old->map, sky_string_str(map->actions[i].name));
        if (former)
            fresh->states[i] = old->states[former - old->map->actions];
    }
    return true;
}

bool sky_actions_remap(sky_actions *actions, sky_input_map *map, sky_heap *heap)
{
    sky_actions fresh;
    if (!carry_over(&fresh, map, actions, heap))
        return false;
    sky_actions_free(actions, heap);
    *actions = fresh;
    return true;
}

bool sky_actions_copy(sky_actions *to, const sky_actions *from, sky_heap *heap)
{
    *to = (sky_actions){0};
    return !from->map || carry_over(to, from->map, from, heap);
}

/* As with devices, those at rest add nothing. */
void sky_actions_hash(const sky_actions *actions, sky_hasher *hasher)
{
    for (size_t i = 0; actions->map && i < actions->map->count; i++) {
        const sky_action_state *state = &actions->states[i];
        if (!state->held && state->drive_ticks == 0)
            continue;
        sky_hash_str(hasher, sky_string_str(actions->map->actions[i].name));
        sky_hash_uint(hasher, state->held);
        sky_hash_uint(hasher, state->drive_ticks);
        sky_hash_number(hasher, state->drive.x);
        sky_hash_number(hasher, state->drive.y);
    }
}

void sky_actions_free(sky_actions *actions, sky_heap *heap)
{
    sky_input_map_release(actions->map, heap);
    free(actions->states);
    free(actions->pressed);
    *actions = (sky_actions){0};
}
