/* What scripts can do with animators. Each takes the entity that has one, or an ancestor of it. */
#include "scene/link.h"
#include "sim/play.h"
#include "systems/animation/animation.h"
#include "systems/animation/movement.h"
#include "systems/animation/preview.h"
#include "systems/animation/troupe.h"
#include "wander/library/library.h"

static sky_entity *animator_of(sky_vm *vm, sky_value value)
{
    sky_entity *entity = sky_vm_entity(vm, value);
    return entity && sky_charge_subtree(vm, entity) ? sky_animator_within(entity, &vm->error) : NULL;
}

/* NaN gives 0. */
static float clamped(double number, float most)
{
    return number > 0 ? (float)SKY_MIN(number, most) : 0;
}

static bool set(sky_vm *vm, const sky_value *args, double value)
{
    sky_entity *entity = animator_of(vm, args[0]);
    sky_str name;
    return entity && sky_vm_text(vm, args[1], &name) &&
           sky_animator_set_parameter(sky_sim_of(vm), entity, name, value, &vm->error);
}

SKY_BUILTIN(set_param)
{
    return set(vm, args, args[2].kind == SKY_NUMBER ? args[2].number : sky_vm_truth(vm, args[2]));
}

SKY_BUILTIN(trigger)
{
    return set(vm, args, 1);
}

SKY_BUILTIN(play_animation)
{
    sky_entity *entity = animator_of(vm, args[0]);
    sky_play_request request = {.fade =
                                    count > 2 ? clamped(args[2].number, SKY_LONGEST_FADE) : SKY_USUAL_FADE};
    if (!entity || !sky_vm_text(vm, args[1], &request.name))
        return false;
    if (count > 3)
        request.looping = sky_vm_truth(vm, args[3]) ? SKY_LOOP_ALWAYS : SKY_LOOP_NEVER;
    request.layer = sky_animator_layer_of(sky_sim_of(vm), entity, request.name);
    return sky_animator_play(sky_sim_of(vm), entity, &request, &vm->error);
}

/* Only a tick makes a player, so that a watch or a frame changes nothing. */
SKY_BUILTIN(anim_state)
{
    sky_entity *entity = animator_of(vm, args[0]);
    sky_sim *sim = sky_sim_of(vm);
    if (!entity || (vm == &sim->vm && !sky_troupe_cast(sim, entity, &vm->error)))
        return false;
    sky_showing showing;
    sky_showing_open(&showing, sim, sky_scene_of(vm), entity, &vm->error);
    const bool ok =
        showing.player &&
        sky_vm_new_string(vm, sky_str_of(sky_deck_name(&showing.rig, showing.player->decks)), result);
    sky_showing_close(&showing);
    return ok;
}

/* Inverse kinematics */

static bool target_of(sky_vm *vm, sky_value value, const sky_entity **target)
{
    *target = value.kind == SKY_ENTITY ? sky_vm_entity(vm, value) : NULL;
    return *target || value.kind != SKY_ENTITY;
}

static void *edit(sky_vm *vm, sky_value value, const sky_component_def *def)
{
    sky_entity *entity = animator_of(vm, value);
    return entity ? sky_entity_edit_component(sky_scene_of(vm), entity, def, &vm->error) : NULL;
}

SKY_BUILTIN(look_at)
{
    const sky_entity *target;
    sky_animator *animator = target_of(vm, args[1], &target) ? edit(vm, args[0], &sky_animator_def) : NULL;
    if (!animator)
        return false;
    sky_link_point(vm->heap, &animator->look_at, target);
    if (count > 2)
        animator->look_weight = clamped(args[2].number, 1);
    return true;
}

SKY_BUILTIN(hand_ik)
{
    const sky_str name = sky_string_str(args[1].string);
    const bool is_left = sky_str_equal_ignoring_case(name, sky_str_of("left"));
    if (!is_left && !sky_str_equal_ignoring_case(name, sky_str_of("right")))
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "the side must be \"left\" or \"right\", not \"%.*s\"",
                           SKY_STR_ARG(name));
    const sky_entity *target;
    sky_character_ik *limbs =
        target_of(vm, args[2], &target) ? edit(vm, args[0], &sky_character_ik_def) : NULL;
    if (!limbs)
        return false;
    const sky_body_side side = is_left ? SKY_LEFT_SIDE : SKY_RIGHT_SIDE;
    sky_link_point(vm->heap, &limbs->hands[side], target);
    limbs->hand_weights[side] = count > 3 ? clamped(args[3].number, 1) : 1;
    return true;
}

SKY_BUILTIN(foot_ik)
{
    sky_character_ik *limbs = edit(vm, args[0], &sky_character_ik_def);
    if (!limbs)
        return false;
    limbs->feet = sky_vm_truth(vm, args[1]);
    limbs->feet_weight = count > 2 ? clamped(args[2].number, 1) : 1;
    return true;
}

SKY_BUILTIN(turn_in_place)
{
    sky_entity *entity = animator_of(vm, args[0]);
    sky_anim_player *player = entity ? sky_troupe_cast(sky_sim_of(vm), entity, &vm->error) : NULL;
    sky_vec3 point = {0};
    if (!player || (args[1].kind != SKY_NUMBER && !sky_vm_point(vm, args[1], &point)))
        return false;
    sky_entity *turner = sky_character_or_self(sky_vm_entity(vm, args[0]));
    const sky_vec3 way = sky_vec3_flat(sky_vec3_sub(point, sky_entity_world_position(turner)));
    if (args[1].kind != SKY_NUMBER && sky_vec3_length(way) < SKY_SHORTEST_DIRECTION)
        return true;
    const double yaw = args[1].kind == SKY_NUMBER ? fmod(args[1].number, 360) : sky_yaw_toward(way);
    if (!isfinite(yaw))
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "the way to turn to is not finite");
    player->turner = turner->id;
    player->turn_goal = (float)yaw;
    return true;
}

#define WHO \
    { \
        "e", SKY_ENTITY \
    }
#define TARGET \
    { \
        "target", SKY_ENTITY | SKY_NONE \
    }
#define WEIGHT \
    { \
        "weight", SKY_NUMBER, true \
    }

static const sky_builtin builtins[] = {
    {"set_param",
     set_param,
     {WHO, {"name", SKY_STRING}, {"v", SKY_NUMBER | SKY_BOOL}},
     SKY_NONE,
     0,
     "Sets a parameter of its animator's controller. The controller's `drive` then leaves that one alone."},
    {"trigger",
     trigger,
     {WHO, {"name", SKY_STRING}},
     SKY_NONE,
     0,
     "Sets a trigger of its animator, until a transition uses it or a quarter of a second has passed."},
    {"play_animation",
     play_animation,
     {WHO, {"clip", SKY_STRING}, {"fade", SKY_NUMBER, true}, {"loop", SKY_BOOL, true}},
     SKY_NONE,
     0,
     "Fades to a state or a clip, in 0.2 seconds unless given. One that is under way goes on. Under a "
     "controller, "
     "a clip plays once unless it loops, and then the default state returns."},
    {"anim_state",
     anim_state,
     {WHO},
     SKY_STRING,
     SKY_READS_ONLY,
     "The state or clip that its animator's first layer is in, or is fading to."},
    {"look_at",
     look_at,
     {WHO, TARGET, WEIGHT},
     SKY_NONE,
     0,
     "Has its head follow an entity. None ends that."},
    {"hand_ik",
     hand_ik,
     {WHO, {"side", SKY_STRING}, TARGET, WEIGHT},
     SKY_NONE,
     0,
     "Has its \"left\" or \"right\" hand reach for an entity, with a weight from 0 to 1. None lets go."},
    {"foot_ik",
     foot_ik,
     {WHO, {"on", SKY_BOOL}, WEIGHT},
     SKY_NONE,
     0,
     "Sets its feet on the colliders under them, or stops doing so."},
    {"turn_in_place",
     turn_in_place,
     {WHO, {"toward", SKY_NUMBER | SKY_POINT}},
     SKY_NONE,
     0,
     "Turns it over the coming ticks to a yaw in the world, or toward a point. Then `on anim \"turned\"` "
     "fires."},
};

const sky_builtin_group sky_animation_builtins = {"Animation", builtins, SKY_COUNT(builtins)};
