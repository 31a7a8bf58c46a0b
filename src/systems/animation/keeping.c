/* What of a player can affect a later tick: in the hash, and in a saved game. States and parameters go by
 * name there, so that a save outlives changes to its controller. */
#include "systems/animation/troupe.h"

#define LARGEST 1e30 /* leaves room for the sums of a tick */

/* The members that are nothing but floats. */
static const struct run {
    const char *key;
    size_t offset, count;
} runs[] = {
    {"poise", offsetof(sky_anim_player, poise), sizeof(sky_poise) / sizeof(float)},
    {"gait", offsetof(sky_anim_player, gait), sizeof(sky_gait) / sizeof(float)},
    {"turnGoal", offsetof(sky_anim_player, turn_goal), 1},
};

static const float *floats_of(const sky_anim_player *player, const struct run *run)
{
    return (const float *)((const char *)player + run->offset);
}

/* Hashing */

static void hash_deck(const sky_deck *deck, sky_hasher *hasher)
{
    sky_hash_uint(hasher, 2u * (unsigned)deck->count + deck->is_locked);
    for (const sky_anim_take *take = deck->takes; take < deck->takes + deck->count; take++) {
        const double numbers[] = {take->phase, take->played, take->speed, take->presence, take->fade};
        for (size_t i = 0; i < SKY_COUNT(numbers); i++)
            sky_hash_number(hasher, numbers[i]);
        sky_hash_str(hasher, sky_str_of(take->state->name));
        sky_hash_uint(hasher, take->state->is_bare + 2u * take->has_begun + 4u * take->has_ended +
                                  8u * take->looping);
    }
}

static void hash_player(const sky_anim_player *player, sky_hasher *hasher)
{
    sky_hash_uint(hasher, player->id);
    sky_hash_uint(hasher, player->turner);
    sky_hash_uint(hasher, player->has_ticked);
    for (const struct run *run = runs; run < runs + SKY_COUNT(runs); run++) {
        for (size_t i = 0; i < run->count; i++)
            sky_hash_number(hasher, floats_of(player, run)[i]);
    }
    for (size_t i = 0; i < player->controller->parameter_count; i++) {
        sky_hash_number(hasher, player->dials[i].value);
        sky_hash_number(hasher, player->dials[i].seconds_left);
        sky_hash_uint(hasher, player->dials[i].is_set);
    }
    for (size_t i = 0; i < player->controller->layer_count; i++)
        hash_deck(&player->decks[i], hasher);
}

void sky_troupe_hash(const void *state, sky_hasher *hasher)
{
    const sky_troupe *troupe = state;
    for (size_t i = 0; i < troupe->players.count; i++)
        hash_player(troupe->players.items[i], hasher);
}

/* Saving */

static sky_json *deck_to_json(sky_arena *arena, const sky_deck *deck)
{
    sky_json *json = sky_json_object(arena), *takes = sky_json_add(json, "takes", sky_json_array(arena));
    sky_json_add(json, "locked", sky_json_bool(arena, deck->is_locked));
    for (const sky_anim_take *take = deck->takes; take < deck->takes + deck->count; take++) {
        sky_json *item = sky_json_push(takes, sky_json_object(arena));
        sky_json_add(item, take->state->is_bare ? "clip" : "state", sky_json_text(arena, take->state->name));
        sky_json_add(item, "phase", sky_json_number(arena, take->phase));
        sky_json_add(item, "played", sky_json_number(arena, take->played));
        sky_json_add(item, "speed", sky_json_float(arena, take->speed));
        sky_json_add(item, "presence", sky_json_float(arena, take->presence));
        sky_json_add(item, "fade", sky_json_float(arena, take->fade));
        sky_json_add(item, "begun", sky_json_bool(arena, take->has_begun));
        sky_json_add(item, "ended", sky_json_bool(arena, take->has_ended));
        if (take->looping != SKY_LOOP_AS_USUAL)
            sky_json_add(item, "loop", sky_json_bool(arena, take->looping == SKY_LOOP_ALWAYS));
    }
    return json;
}

static sky_json *dial_to_json(sky_arena *arena, const sky_dial *dial)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "value", sky_json_float(arena, dial->value));
    sky_json_add(json, "left", sky_json_float(arena, dial->seconds_left));
    sky_json_add(json, "set", sky_json_bool(arena, dial->is_set));
    return json;
}

sky_json *sky_troupe_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena)
{
    (void)sim;
    const sky_anim_player *player = sky_troupe_find(state, entity->id);
    if (!player)
        return NULL;
    const sky_controller *controller = player->controller;
    sky_json *json = sky_json_object(arena);
    sky_json *layers = sky_json_add(json, "layers", sky_json_array(arena));
    sky_json *parameters = sky_json_add(json, "parameters", sky_json_object(arena));
    for (size_t i = 0; i < controller->layer_count; i++)
        sky_json_push(layers, deck_to_json(arena, &player->decks[i]));
    for (size_t i = 0; i < controller->parameter_count; i++)
        sky_json_add(parameters, controller->parameters[i].name, dial_to_json(arena, &player->dials[i]));
    for (const struct run *run = runs; run < runs + SKY_COUNT(runs); run++)
        sky_json_add(json, run->key, sky_json_floats(arena, floats_of(player, run), run->count));
    sky_json_add(json, "turner", sky_json_uint(arena, player->turner));
    sky_json_add(json, "ticked", sky_json_bool(arena, player->has_ticked));
    return json;
}

/* Loading */

static double bounded(const sky_json *json, double least, double most)
{
    return sky_json_is(json, SKY_JSON_NUMBER) ? SKY_CLAMP(json->number, least, most) : 0;
}

static bool is_true(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_get(object, key);
    return sky_json_is(member, SKY_JSON_BOOL) && member->boolean;
}

static sky_anim_take take_of_json(const sky_anim_state *state, const sky_json *json)
{
    const float presence = (float)bounded(sky_json_get(json, "presence"), 0, 1);
    return (sky_anim_take){
        state,
        bounded(sky_json_get(json, "phase"), 0, 1),
        bounded(sky_json_get(json, "played"), 0, LARGEST),
        (float)bounded(sky_json_get(json, "speed"), 0, SKY_FASTEST_TAKE),
        presence,
        (float)bounded(sky_json_get(json, "fade"), 0, SKY_LONGEST_FADE),
        !sky_json_get(json, "loop") ? SKY_LOOP_AS_USUAL
        : is_true(json, "loop")     ? SKY_LOOP_ALWAYS
                                    : SKY_LOOP_NEVER,
        is_true(json, "begun"),
        is_true(json, "ended"),
        .presence_before = presence,
    };
}

static bool load_deck(sky_sim *sim, const sky_anim_layer *layer, const sky_json *json, sky_deck *deck)
{
    sky_deck loaded = {.is_locked = is_true(json, "locked")};
    SKY_JSON_EACH(item, sky_json_get(json, "takes")) {
        sky_error unused;
        const sky_json *clip = sky_json_get(item, "clip");
        const sky_controller *bare = clip ? sky_sim_bare_clip(sim, sky_json_str(clip), &unused) : NULL;
        if (clip && !bare)
            return false;
        const sky_anim_state *state =
            bare ? bare->layers->first : sky_layer_state(layer, sky_json_str(sky_json_get(item, "state")));
        if (state && loaded.count < SKY_MOST_TAKES)
            loaded.takes[loaded.count++] = take_of_json(state, item);
    }
    if (loaded.count > 0)
        *deck = loaded;
    return true;
}

static void load_dial(const sky_anim_parameter *parameter, const sky_json *json, sky_dial *dial)
{
    const float value =
        sky_anim_value(parameter->type, bounded(sky_json_get(json, "value"), -LARGEST, LARGEST));
    if (json)
        *dial = (sky_dial){value, (float)bounded(sky_json_get(json, "left"), 0, 1), is_true(json, "set"),
                           .settled = value, .before = value};
}

static void load_floats(sky_anim_player *player, const sky_json *saved)
{
    for (const struct run *run = runs; run < runs + SKY_COUNT(runs); run++) {
        float *floats = (float *)((char *)player + run->offset);
        for (size_t i = 0; i < run->count; i++)
            floats[i] = (float)bounded(sky_json_at(sky_json_get(saved, run->key), i), -LARGEST, LARGEST);
    }
    player->poise_before = player->poise;
}

bool sky_troupe_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved)
{
    sky_troupe_dismiss(state, entity->id);
    if (!sky_json_is(saved, SKY_JSON_OBJECT) || !sky_entity_component(entity, &sky_animator_def))
        return true;
    sky_error fault;
    sky_anim_player *player = sky_troupe_cast(sim, entity, &fault);
    if (!player)
        return fault.code != SKY_ERR_OUT_OF_MEMORY;
    const sky_controller *controller = player->controller;
    for (size_t i = 0; i < controller->parameter_count; i++) {
        const sky_anim_parameter *parameter = &controller->parameters[i];
        load_dial(parameter, sky_json_get(sky_json_get(saved, "parameters"), parameter->name),
                  &player->dials[i]);
    }
    load_floats(player, saved);
    player->has_ticked = is_true(saved, "ticked");
    if (!sky_json_to_uint64(sky_json_get(saved, "turner"), &player->turner))
        player->turner = 0;
    for (size_t i = 0; i < controller->layer_count; i++) {
        if (!load_deck(sim, &controller->layers[i], sky_json_at(sky_json_get(saved, "layers"), i),
                       &player->decks[i]))
            return false;
    }
    return true;
}
