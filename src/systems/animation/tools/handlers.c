#include "systems/animation/tools/handlers.h"

#include "scene/record.h"
#include "systems/animation/poise.h"
#include "tools/looking.h"

void sky_call_show(sky_call *call, sky_entity *entity, sky_showing *showing)
{
    sky_error fault;
    if (!sky_showing_open(showing, call->workspace->sim, call->scene, entity, &fault) ||
        !sky_rig_check(&showing->rig, showing->player->controller, &fault) ||
        !sky_poise_check(&showing->rig, &fault))
        sky_warn_of(call, sky_entity_title(call, entity), &fault);
}

static sky_json *clips_of(sky_arena *arena, const sky_medley *medley)
{
    sky_json *clips = sky_json_array(arena);
    for (size_t i = 0; i < medley->count; i++) {
        if (!medley->reels[i].clip)
            continue;
        sky_json *clip = sky_json_push(clips, sky_json_object(arena));
        sky_json_add(clip, "name", sky_json_text(arena, medley->reels[i].clip->name));
        sky_json_add(clip, "weight", sky_json_float(arena, medley->shares[i]));
    }
    return clips;
}

static sky_json *tell_layer(sky_call *call, const sky_showing *showing, size_t place)
{
    sky_arena *arena = call->arena;
    const sky_anim_player *player = showing->player;
    const sky_deck *deck = &player->decks[place];
    const sky_anim_take *take = sky_deck_top(deck);
    const char *name = player->controller->layers[place].name, *state = sky_deck_name(&showing->rig, deck);
    sky_medley medley;
    sky_medley_of(&showing->rig, player, take->state, 0, &medley);

    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_text(arena, name));
    sky_json_add(json, "state", sky_json_text(arena, state));
    sky_json_add(json, "time", sky_json_float(arena, (float)(take->phase * medley.seconds)));
    sky_json_add(json, "normalizedTime", sky_json_float(arena, (float)take->phase));
    sky_json_add(json, "finished", sky_json_bool(arena, take->has_ended));
    sky_json_add(json, "weight", sky_json_float(arena, sky_layer_weight(player, place, 0)));
    sky_json_add(json, "clips", clips_of(arena, &medley));
    if (deck->count > 1 && take->presence < 1) {
        sky_json_add(json, "from", sky_json_text(arena, take[-1].state->name));
        sky_json_add(json, "fade", sky_json_float(arena, take->presence));
    }
    sky_say(call, "layer %s: %s, at %s of %s s%s", sky_excerpt(call, sky_str_of(name)),
            sky_excerpt(call, sky_str_of(state)), sky_hundredths(take->phase * medley.seconds).text,
            sky_hundredths(medley.seconds).text, take->presence < 1 ? ", fading in" : "");
    return json;
}

void sky_call_tell_state(sky_call *call, const sky_showing *showing, sky_json *json)
{
    const sky_anim_player *player = showing->player;
    if (!player)
        return;
    sky_json_add(json, "state", sky_json_text(call->arena, sky_deck_name(&showing->rig, player->decks)));
    sky_json *layers = sky_json_add(json, "layers", sky_json_array(call->arena));
    sky_json *params = sky_json_add(json, "params", sky_json_object(call->arena));
    for (size_t i = 0; i < player->controller->layer_count; i++)
        sky_json_push(layers, tell_layer(call, showing, i));
    for (size_t i = 0; i < player->controller->parameter_count; i++) {
        const sky_anim_parameter *parameter = &player->controller->parameters[i];
        const float value = player->dials[i].value;
        const bool is_number = parameter->type <= SKY_ANIM_INT;
        sky_json_add_copy(call->arena, params, sky_str_of(parameter->name),
                          is_number ? sky_json_float(call->arena, value)
                                    : sky_json_bool(call->arena, value != 0));
        sky_say_item(call, "%s %s = %s", sky_anim_type_names[parameter->type],
                     sky_excerpt(call, sky_str_of(parameter->name)),
                     is_number    ? sky_hundredths(value).text
                     : value != 0 ? "true"
                                  : "false");
    }
}

bool sky_call_patch(sky_call *call, sky_entity *entity, const sky_component_def *def, sky_json *fields,
                    sky_error *err)
{
    sky_json *patch = sky_json_object(call->arena);
    sky_json_add(sky_json_add(patch, "components", sky_json_object(call->arena)), def->name, fields);
    return call->arena->failed ? sky_fail_memory(err)
                               : sky_entity_patch(call->scene, entity, patch, call->warnings, err);
}

void sky_call_pass_on(sky_call *call, const char *argument, sky_json *fields, const char *field)
{
    if (sky_arg_given(call, argument))
        sky_json_add(fields, field, sky_json_copy(call->arena, sky_arg_json(call, argument)));
}

sky_entity *sky_call_need_animator(sky_call *call, sky_entity *top, sky_error *err)
{
    sky_entity *entity = sky_animator_within(top, err);
    return entity ? entity : sky_entity_edit_component(call->scene, top, &sky_animator_def, err) ? top : NULL;
}
