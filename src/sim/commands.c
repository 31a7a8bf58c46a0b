/* The statements that act on the world: move, rotate, look, emit, destroy and log, and those of tests. */
#include "sim/play.h"
#include "sim/testing/trial.h"
#include "wander/library/library.h"

/* Nearer than this, a point gives no direction. */
static const float least_distance = 1e-6f; /* shortcuts.inc has it too */

/* What the four spatial statements start from: `args` is an entity and a point. */
typedef struct motion {
    sky_entity *entity;
    sky_transform *transform;
    sky_vec3 point;
} motion;

SKY_INLINE bool begin_motion(sky_vm *vm, const sky_value *args, motion *m)
{
    m->entity = sky_vm_entity(vm, args[0]);
    return m->entity && sky_vm_point(vm, args[1], &m->point) &&
           (m->transform = sky_entity_edit_transform(sky_scene_of(vm), m->entity, &vm->error));
}

static inline sky_vec3 offset_to_point(const motion *m)
{
    return sky_vec3_sub(m->point, sky_entity_world_position(m->entity));
}

/* A direction of the world in the space of the entity's parent. It is zero under a parent scaled flat. */
static inline sky_vec3 in_parent_space(sky_entity *entity, sky_vec3 direction)
{
    sky_affine inverse;
    if (!entity->parent)
        return direction;
    return sky_affine_invert(sky_entity_world(entity->parent), &inverse)
               ? sky_affine_direction(&inverse, direction)
               : (sky_vec3){0, 0, 0};
}

SKY_BUILTIN(move_by)
{
    motion m;
    if (!begin_motion(vm, args, &m))
        return false;
    m.transform->position = sky_vec3_add(m.transform->position, m.point);
    return true;
}

SKY_BUILTIN(move_toward)
{
    motion m;
    if (!begin_motion(vm, args, &m))
        return false;
    sky_vec3 offset = offset_to_point(&m);
    float distance = sky_vec3_length(offset), reach = (float)args[2].number * vm->script->dt;
    if (distance > least_distance) {
        sky_vec3 step = sky_vec3_scale(offset, SKY_MIN(reach, distance) / distance);
        m.transform->position = sky_vec3_add(m.transform->position, in_parent_space(m.entity, step));
    }
    return true;
}

SKY_BUILTIN(rotate_by)
{
    motion m;
    if (!begin_motion(vm, args, &m))
        return false;
    sky_vec3 sum = sky_vec3_add(m.transform->rotation, m.point);
    m.transform->rotation =
        (sky_vec3){sky_wrap_degrees(sum.x), sky_wrap_degrees(sum.y), sky_wrap_degrees(sum.z)};
    return true;
}

SKY_BUILTIN(look_at)
{
    motion m;
    if (!begin_motion(vm, args, &m))
        return false;
    sky_vec3 offset = offset_to_point(&m);
    if (sky_vec3_length(offset) > least_distance)
        m.transform->rotation = sky_rotation_facing(in_parent_space(m.entity, offset));
    return true;
}

SKY_BUILTIN(emit_event)
{
    sky_events *events = &sky_sim_of(vm)->events;
    bool broadcasts = count < 3;
    if (!broadcasts && !sky_vm_entity(vm, args[2]))
        return false;
    if (events->sent.count >= SKY_MAX_EVENTS) {
        sky_error_set(&vm->error, SKY_ERR_EVENT_LIMIT, "%d events are waiting for the next tick already",
                      SKY_MAX_EVENTS);
        return sky_hint(&vm->error, "look for a handler that sends the event that it handles");
    }
    if (!sky_vm_allocated(vm, sky_events_reserve(events, 1, broadcasts)))
        return false;
    sky_events_send(events, (sky_event){sky_string_retain(args[0].string), sky_retain(args[1]),
                                        vm->script->self, broadcasts ? 0 : args[2].id});
    return true;
}

SKY_BUILTIN(destroy_entity)
{
    sky_sim *sim = sky_sim_of(vm);
    sky_entity *entity = sky_vm_find_entity(vm, args[0]);
    if (!entity || sky_index_get(&sim->doomed_set, entity->id))
        return true;
    return sky_vm_allocated(vm, sky_array_push(&sim->doomed, entity->id) &&
                                    sky_index_put(&sim->doomed_set, entity->id, entity));
}

SKY_BUILTIN(log_value)
{
    if (vm->reads_only)
        return true;
    sky_buf_clear(&vm->text);
    if (!sky_vm_print(vm, args[0]))
        return false;
    sky_origin origin = sky_vm_origin(vm);
    sky_sim_say(sky_sim_of(vm), (sky_message){SKY_MESSAGE_LOG, .file = origin.file, .line = origin.place.line,
                                              .text = sky_buf_str(&vm->text)});
    return true;
}

static bool send_key(sky_vm *vm, sky_value key, sky_key_action action)
{
    return sky_sim_key(sky_sim_of(vm), sky_string_str(key.string), action, &vm->error);
}

SKY_BUILTIN(press_key)
{
    return send_key(vm, args[0], SKY_KEY_PRESS);
}

SKY_BUILTIN(hold_key)
{
    return send_key(vm, args[0], SKY_KEY_HOLD);
}

SKY_BUILTIN(release_key)
{
    return send_key(vm, args[0], SKY_KEY_RELEASE);
}

SKY_BUILTIN(click_entity)
{
    return sky_vm_entity(vm, args[0]) && sky_sim_click(sky_sim_of(vm), args[0].id, &vm->error);
}

enum { E = SKY_ENTITY, P = SKY_POINT };

const sky_builtin sky_commands[SKY_COMMAND_COUNT] = {
    [SKY_MOVE_BY] =
        {
            "move",
            move_by,
            {{"entity", E}, {"offset", P}},
            SKY_NONE,
            SKY_STATEMENT,
            "move entity by offset",
            .shortcut = "move_by",
        },
    [SKY_MOVE_TOWARD] = {"move",
                         move_toward,
                         {{"entity", E}, {"goal", P}, {"speed", SKY_NUMBER}},
                         SKY_NONE,
                         SKY_STATEMENT,
                         "move entity toward goal at speed",
                         .shortcut = "move_toward"},
    [SKY_ROTATE] = {"rotate",
                    rotate_by,
                    {{"entity", E}, {"degrees", P}},
                    SKY_NONE,
                    SKY_STATEMENT,
                    "rotate entity by (pitch, yaw, roll)",
                    .shortcut = "rotate_by"},
    [SKY_LOOK] =
        {"look", look_at, {{"entity", E}, {"goal", P}}, SKY_NONE, SKY_STATEMENT, "look entity at goal"},
    [SKY_EMIT] = {"emit",
                  emit_event,
                  {{"name", SKY_STRING}, {"payload", SKY_ANY}, {"receiver", E, true}},
                  SKY_NONE,
                  SKY_STATEMENT,
                  "emit \"name\" with payload to receiver"},
    [SKY_DESTROY] =
        {"destroy", destroy_entity, {{"entity", SKY_ANY}}, SKY_NONE, SKY_STATEMENT, "destroy entity"},
    [SKY_LOG] =
        {"log", log_value, {{"value", SKY_ANY}}, SKY_NONE, SKY_STATEMENT | SKY_READS_ONLY, "log value"},
    [SKY_EXPECT] = {"expect",
                    sky_trial_expect,
                    {{"message", SKY_STRING},
                     {"value", SKY_ANY},
                     {"operator", SKY_NUMBER, true},
                     {"right", SKY_ANY, true}},
                    SKY_NONE,
                    SKY_STATEMENT,
                    "expect condition, \"message\""},
    [SKY_PRESS] = {"press", press_key, {{"key", SKY_STRING}}, SKY_NONE, SKY_STATEMENT, "press \"key\""},
    [SKY_HOLD] = {"hold", hold_key, {{"key", SKY_STRING}}, SKY_NONE, SKY_STATEMENT, "hold \"key\""},
    [SKY_RELEASE] =
        {"release", release_key, {{"key", SKY_STRING}}, SKY_NONE, SKY_STATEMENT, "release \"key\""},
    [SKY_CLICK] = {"click", click_entity, {{"entity", E}}, SKY_NONE, SKY_STATEMENT, "click entity"},
};
