#include "systems/dialogue/dialogue.h"

#include "sim/play.h"
#include "systems/dialogue/box.h"
#include "systems/dialogue/conduct.h"
#include "systems/dialogue/tools.h"
#include "wander/library/library.h"

static sky_conductor current(sky_vm *vm)
{
    return (sky_conductor){sky_sim_of(vm), sky_current_dialogue(sky_sim_of(vm), vm->script->entity)};
}

/* So that a script that starts a talk in a loop runs out of steps in good time. */
static bool pay(sky_vm *vm, const sky_conductor *c)
{
    enum { STEPS_A_CALL = 50 };
    return sky_vm_charge(vm, (STEPS_A_CALL + sky_talkers_of(c->sim)->all.count + c->runner.work / 8) *
                                 SKY_BYTES_PER_STEP);
}

SKY_BUILTIN(start_dialogue)
{
    const bool names_entity = args[0].kind == SKY_ENTITY;
    if (count == 2 && !names_entity)
        return sky_vm_fail(vm, SKY_ERR_TYPE_MISMATCH,
                           "start_dialogue takes a node, an entity, or an entity and a node");
    sky_conductor c = {sky_sim_of(vm),
                       names_entity ? sky_vm_entity(vm, args[0]) : sky_first_dialogue(sky_scene_of(vm))};
    const sky_value node = args[count - 1];
    return (c.entity || !names_entity) && sky_dialogue_required_of(c.entity, &vm->error) &&
           sky_conduct_start(&c, sky_string_str(node.kind == SKY_STRING ? node.string : NULL), &vm->error) &&
           pay(vm, &c);
}

SKY_BUILTIN(dialogue_advance)
{
    sky_conductor c = current(vm);
    if (c.entity)
        sky_conduct_advance(&c);
    return pay(vm, &c);
}

SKY_BUILTIN(dialogue_choose)
{
    sky_conductor c = current(vm);
    const double index = sky_as_number(args[0]);
    const bool may_be_one = c.entity && index >= 0 && index < SKY_MOST_OPTIONS;
    if (may_be_one)
        sky_conduct_finish_line(&c);
    return sky_give_bool(result, may_be_one && sky_conduct_choose(&c, (size_t)index)) && pay(vm, &c);
}

SKY_BUILTIN(dialogue_var)
{
    sky_entity *entity = sky_current_dialogue(sky_sim_of(vm), vm->script->entity);
    sky_str name;
    if (!sky_vm_text(vm, args[0], &name))
        return false;
    name = sky_str_slice(name, name.size > 0 && name.data[0] == '$', name.size);
    if (count == 2 && !(sky_dialogue_required_of(entity, &vm->error) &&
                        sky_vm_allocated(vm, sky_set_named_value(vm->heap, &entity->vars, name, args[1]))))
        return false;
    const sky_value value = entity ? sky_named_value(vm->heap, &entity->vars, name) : sky_none();
    return value.kind == SKY_UNSET || sky_give(result, sky_retain(value));
}

static const sky_builtin builtins[] = {
    {"start_dialogue",
     start_dialogue,
     {{"e", SKY_ENTITY | SKY_STRING}, {"node", SKY_STRING, true}},
     SKY_NONE,
     0,
     "Begins a talk of an entity's dialogue, at a node or at its startNode. With only a node, the entity is "
     "the "
     "scene's first that has a dialogue."},
    {"dialogue_advance",
     dialogue_advance,
     {{0}},
     SKY_NONE,
     0,
     "Completes the line that is being typed, or else goes on to the next. Does nothing at a choice or a "
     "wait."},
    {"dialogue_choose",
     dialogue_choose,
     {{"index", SKY_NUMBER}},
     SKY_BOOL,
     0,
     "Picks one of the options on offer, from 0. False when there is no such option."},
    {"dialogue_var",
     dialogue_var,
     {{"name", SKY_STRING}, {"value", SKY_ANY, true}},
     SKY_ANY,
     SKY_READS_WITHOUT_ARGUMENTS,
     "A `$var` of the current or latest talk, or none. With a value, sets it first."},
};

const sky_system sky_dialogue_system = {
    .name = "dialogue",
    .components = {(const sky_component_def *const[]){&sky_dialogue_def}, 1},
    .builtins = &(const sky_builtin_group){"Dialogue", builtins, SKY_COUNT(builtins)},
    .tools = &sky_dialogue_tools,
    .state_size = sizeof(sky_talkers),
    .copy = sky_talkers_copy,
    .free = sky_talkers_free,
    .weigh = sky_talkers_weigh,
    .hash = sky_talkers_hash,
    .take_input = sky_box_take_input,
    .after_scripts = sky_conduct_tick,
    .after_tick = sky_conduct_drop_departed,
    .obey = sky_dialogue_obey,
    .save = sky_talker_save,
    .load = sky_talker_load,
    .paint = sky_box_paint,
};
