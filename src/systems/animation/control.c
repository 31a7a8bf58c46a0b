#include "systems/animation/control.h"

#include "media/rig/names.h"
#include "systems/animation/troupe.h"

static sky_anim_player *player_within(sky_sim *sim, sky_entity **entity, sky_error *err)
{
    *entity = sky_animator_within(*entity, err);
    return *entity ? sky_troupe_cast(sim, *entity, err) : NULL;
}

/* The play keeps each name until Stop, so it keeps none with a prefix that makes no difference. */
static sky_str plain_name(const sky_rig *rig, sky_str name)
{
    const sky_str bare = sky_rig_bare_name(name);
    const sky_bone_clip *clip = sky_rig_find(rig, name).clip;
    return !clip || sky_str_is(name, clip->name) || sky_rig_find(rig, bare).clip != clip ? name : bare;
}

/* The parameters come first, since they may decide how long the state lasts. `request` may be NULL. */
static bool direct_player(sky_sim *sim, sky_entity *entity, sky_anim_player *player, const sky_json *values,
                          const sky_play_request *request, sky_error *err)
{
    if (!request)
        return sky_anim_player_set_all(player, values, err);
    sky_rig rig;
    sky_error fault; /* matters only if a clip is asked for, and is missing */
    const bool is_whole = sky_rig_open(&rig, sky_sim_scene(sim), entity, player->controller, &fault);
    const sky_anim_state *state;
    if (!sky_machine_choose(&rig, player, request, &state, err)) {
        if (!is_whole)
            *err = fault;
        return false;
    }
    const sky_controller *bare = state ? NULL : sky_sim_bare_clip(sim, plain_name(&rig, request->name), err);
    if (!(state || bare) || !sky_anim_player_set_all(player, values, err))
        return false;
    sky_machine_play(&rig, player, state ? state : bare->layers->first, request);
    return true;
}

/* A failed order is not recorded, so it must not leave even a new player behind. */
static bool direct(sky_sim *sim, sky_entity *top, const sky_json *values, const sky_play_request *request,
                   sky_error *err)
{
    sky_entity *entity = sky_animator_within(top, err);
    const bool is_new = entity && !sky_troupe_find(sky_troupe_of(sim), entity->id);
    sky_anim_player *player = entity ? sky_troupe_cast(sim, entity, err) : NULL;
    if (player && direct_player(sim, entity, player, values, request, err))
        return true;
    if (is_new)
        sky_troupe_dismiss(sky_troupe_of(sim), entity->id);
    return false;
}

bool sky_animator_play(sky_sim *sim, sky_entity *entity, const sky_play_request *request, sky_error *err)
{
    return direct(sim, entity, NULL, request, err);
}

bool sky_animator_set_parameters(sky_sim *sim, sky_entity *entity, const sky_json *values, sky_error *err)
{
    return direct(sim, entity, values, NULL, err);
}

bool sky_animator_set_parameter(sky_sim *sim, sky_entity *entity, sky_str name, double value, sky_error *err)
{
    sky_anim_player *player = player_within(sim, &entity, err);
    const int parameter = player ? sky_controller_parameter(player->controller, name, err) : SKY_NO_PARAMETER;
    if (parameter != SKY_NO_PARAMETER)
        sky_anim_player_set(player, parameter, value);
    return parameter != SKY_NO_PARAMETER;
}

int32_t sky_animator_layer_of(sky_sim *sim, sky_entity *entity, sky_str name)
{
    sky_error unused; /* playing tells of it */
    const sky_anim_player *player = player_within(sim, &entity, &unused);
    for (size_t i = 0; player && i < player->controller->layer_count; i++) {
        if (sky_layer_state(&player->controller->layers[i], name))
            return (int32_t)i;
    }
    return 0;
}

static double number_in(const sky_json *order, const char *key)
{
    const sky_json *member = sky_json_get(order, key);
    return sky_json_is(member, SKY_JSON_NUMBER) ? SKY_CLAMP(member->number, 0, 1e6) : 0;
}

bool sky_animator_obey(sky_sim *sim, void *state, const sky_json *order, sky_error *err)
{
    (void)state;
    sky_id id;
    sky_entity *entity =
        sky_json_to_uint64(sky_json_get(order, "entity"), &id) ? sky_scene_get(sky_sim_scene(sim), id) : NULL;
    if (!entity)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "the animator's entity is not in the scene");
    const sky_json *play = sky_json_get(order, "play"), *loop = sky_json_get(order, "loop");
    const sky_play_request request = {
        sky_json_str(play),
        (float)number_in(order, "fade"),
        .start = (float)number_in(order, "start"),
        .looping = !sky_json_is(loop, SKY_JSON_BOOL) ? SKY_LOOP_AS_USUAL
                   : loop->boolean                   ? SKY_LOOP_ALWAYS
                                                     : SKY_LOOP_NEVER,
        .layer = (int32_t)number_in(order, "layer"),
    };
    return direct(sim, entity, sky_json_get(order, "params"), play ? &request : NULL, err);
}
