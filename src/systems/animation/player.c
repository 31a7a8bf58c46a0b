#include "systems/animation/player.h"

#define TRIGGER_SECONDS 0.25f

size_t sky_anim_player_size(const sky_controller *controller)
{
    return sizeof(sky_anim_player) + controller->layer_count * sizeof(sky_deck) +
           controller->parameter_count * sizeof(sky_dial);
}

static void point_to_dials(sky_anim_player *player)
{
    player->dials = (sky_dial *)(player->decks + player->controller->layer_count);
}

sky_anim_player *sky_anim_player_create(sky_id id, const sky_controller *controller)
{
    sky_anim_player *player = calloc(1, sky_anim_player_size(controller));
    if (!player)
        return NULL;
    player->id = id;
    player->controller = controller;
    point_to_dials(player);
    for (size_t i = 0; i < controller->layer_count; i++)
        sky_deck_enter(&player->decks[i], controller->layers[i].first, 0, 0);
    for (size_t i = 0; i < controller->parameter_count; i++) {
        const float value = controller->parameters[i].initial;
        player->dials[i] = (sky_dial){value, .settled = value, .before = value};
    }
    return player;
}

sky_anim_player *sky_anim_player_copy(const sky_anim_player *player)
{
    const size_t size = sky_anim_player_size(player->controller);
    sky_anim_player *copy = malloc(size);
    if (copy)
        point_to_dials(memcpy(copy, player, size));
    return copy;
}

static void carry_deck(sky_deck *deck, const sky_deck *old, const sky_anim_layer *layer, bool is_new_clip)
{
    sky_deck kept = {.is_locked = old->is_locked};
    bool keeps_top = false;
    for (int i = 0; i < old->count; i++) {
        sky_anim_take take = old->takes[i];
        if (!take.state->is_bare)
            take.state = layer->first->is_bare ? NULL : sky_layer_state(layer, sky_str_of(take.state->name));
        if ((keeps_top = take.state != NULL))
            kept.takes[kept.count++] = take;
    }
    if (!keeps_top || (is_new_clip && sky_deck_top(&kept)->state != layer->first))
        sky_deck_enter(&kept, layer->first, SKY_USUAL_FADE, 0);
    *deck = kept;
}

sky_anim_player *sky_anim_player_carry_over(const sky_anim_player *old, const sky_controller *controller)
{
    sky_anim_player *player = sky_anim_player_create(old->id, controller);
    if (!player)
        return NULL;
    *player = *old;
    player->controller = controller;
    point_to_dials(player);
    const bool is_new_clip = sky_controller_is_bare(controller) || sky_controller_is_bare(old->controller);
    for (size_t i = 0; i < SKY_MIN(controller->layer_count, old->controller->layer_count); i++)
        carry_deck(&player->decks[i], &old->decks[i], &controller->layers[i], is_new_clip);
    for (size_t i = 0; i < controller->parameter_count; i++) {
        const sky_anim_parameter *parameter = &controller->parameters[i];
        sky_error unused;
        const int was = sky_controller_parameter(old->controller, sky_str_of(parameter->name), &unused);
        if (was != SKY_NO_PARAMETER && old->controller->parameters[was].type == parameter->type &&
            old->dials[was].is_set)
            player->dials[i] = old->dials[was];
    }
    return player;
}

static void drop_first(sky_deck *deck, int count)
{
    deck->count -= count;
    memmove(deck->takes, deck->takes + count, (size_t)deck->count * sizeof *deck->takes);
}

sky_anim_take *sky_deck_enter(sky_deck *deck, const sky_anim_state *state, float fade, double offset)
{
    const bool is_cut = !(fade > 0) || deck->count == 0;
    if (is_cut || deck->count == SKY_MOST_TAKES)
        drop_first(deck, is_cut ? deck->count : 1);
    deck->is_locked = false;
    sky_anim_take *take = &deck->takes[deck->count++];
    *take = (sky_anim_take){state,
                            state->speed < 0 ? 1 - offset : offset,
                            offset,
                            1,
                            is_cut,
                            is_cut ? 0 : fade,
                            .presence_before = is_cut};
    return take;
}

void sky_deck_prune(sky_deck *deck)
{
    int first = deck->count - 1;
    while (first > 0 && deck->takes[first].presence < 1)
        first--;
    if (first > 0)
        drop_first(deck, first);
}

void sky_anim_player_set(sky_anim_player *player, int parameter, double value)
{
    const sky_anim_type type = player->controller->parameters[parameter].type;
    sky_dial *dial = &player->dials[parameter];
    dial->value = sky_anim_value(type, value);
    dial->seconds_left = type == SKY_ANIM_TRIGGER ? dial->value * TRIGGER_SECONDS : 0;
    dial->is_set = true;
}

bool sky_anim_player_set_all(sky_anim_player *player, const sky_json *values, sky_error *err)
{
    if (values && values->kind != SKY_JSON_OBJECT)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "parameters must be an object, not %s",
                        sky_json_kind_name(values));
    SKY_JSON_EACH(value, values) {
        if (sky_controller_parameter(player->controller, sky_json_key(value), err) == SKY_NO_PARAMETER)
            return false;
        if (value->kind != SKY_JSON_NUMBER && value->kind != SKY_JSON_BOOL)
            return sky_fail(err, SKY_ERR_INVALID_VALUE,
                            "the parameter \"%s\" takes a number or a bool, not %s", value->key,
                            sky_json_kind_name(value));
    }
    SKY_JSON_EACH(value, values)
        sky_anim_player_set(player, sky_controller_parameter(player->controller, sky_json_key(value), err),
                            value->kind == SKY_JSON_BOOL ? value->boolean : value->number);
    return true;
}
