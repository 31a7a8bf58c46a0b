#include "systems/animation/machine.h"

#include "base/suggest.h"

#define SHORTEST_STATE 1e-3 /* seconds */
#define LONGEST_STRIDE 32.0 /* lengths of a state in one tick */
#define HAIR 1e-6           /* sixty ticks of f32 seconds are one second, whichever way they round */

enum { MOST_SETTLINGS = 8 };

static float dial_at(const sky_anim_player *player, int parameter, float lag, float otherwise)
{
    if (parameter == SKY_NO_PARAMETER)
        return otherwise;
    const sky_dial *dial = &player->dials[parameter];
    return lag > 0 ? dial->value + (dial->before - dial->value) * lag : dial->value;
}

/* A single pose has no say in how long a blend lasts. */
void sky_medley_of(const sky_rig *rig, const sky_anim_player *player, const sky_anim_state *state, float lag,
                   sky_medley *medley)
{
    sky_blend_shares(state, dial_at(player, state->x, lag, 0), dial_at(player, state->y, lag, 0),
                     medley->shares);
    double seconds = 0, timed = 0;
    medley->count = 0;
    for (size_t i = 0; i < state->motion_count; i++) {
        const float share = medley->shares[i];
        if (!(share > 0))
            continue;
        const sky_reel reel = sky_rig_find(rig, sky_str_of(state->motions[i].clip));
        medley->reels[medley->count] = reel;
        medley->shares[medley->count++] = share;
        if (reel.clip && reel.clip->duration > 0) {
            seconds += (double)share * reel.clip->duration;
            timed += share;
        }
    }
    medley->seconds = timed > 0 ? SKY_MAX(seconds / timed, SHORTEST_STATE) : 1;
}

float sky_layer_weight(const sky_anim_player *player, size_t layer, float lag)
{
    const sky_anim_layer *rules = &player->controller->layers[layer];
    const float weight = rules->weight * dial_at(player, rules->weight_parameter, lag, 1);
    return SKY_CLAMP(weight, 0, 1);
}

float sky_take_cover(const sky_anim_take *take, float lag)
{
    const float presence = take->presence + (take->presence_before - take->presence) * lag;
    return presence * presence * (3 - 2 * presence);
}

bool sky_take_loops(const sky_rig *rig, const sky_anim_player *player, const sky_anim_take *take)
{
    if (take->looping != SKY_LOOP_AS_USUAL)
        return take->looping == SKY_LOOP_ALWAYS;
    return take->state->is_bare ? rig->animator->loop && sky_controller_is_bare(player->controller)
                                : take->state->loops;
}

const char *sky_deck_name(const sky_rig *rig, const sky_deck *deck)
{
    const sky_anim_state *state = sky_deck_top(deck)->state;
    const sky_bone_clip *first =
        state->is_bare && !state->name[0] ? sky_rig_find(rig, sky_str_of("")).clip : NULL;
    return first ? first->name : state->name;
}

/* Playing */

/* However fast a state runs, a tick announces each of its events at most once: first those that lay ahead,
 * and then those that a loop has come round to. Going backward is the same with all signs turned. */
static void announce_events(const sky_machine_run *run, const sky_anim_take *take, double from, bool loops)
{
    const sky_anim_state *state = take->state;
    const double sign = take->stride > 0 ? 1 : -1, start = sign * from;
    const double end = sign * (take->has_ended ? take->phase : from + take->stride);
    for (int round = 0; round <= (int)loops; round++) {
        for (size_t i = 0; i < state->event_count; i++) {
            const sky_anim_event *event = &state->events[sign > 0 ? i : state->event_count - 1 - i];
            const double time = sign * event->time;
            const bool lay_ahead = time > start || (time == start && !take->has_begun);
            if (lay_ahead == (round == 0) && time <= end - round)
                run->announce(run, event->name, state->name);
        }
    }
}

static void add_travel(sky_machine_run *run, const sky_medley *medley, double from, double to, float weight)
{
    for (size_t i = 0; i < medley->count; i++) {
        if (!medley->reels[i].clip)
            continue;
        const sky_travel travel = sky_rig_travel(run->rig, medley->reels[i], from, to);
        run->travel.way =
            sky_vec3_add(run->travel.way, sky_vec3_scale(travel.way, medley->shares[i] * weight));
        run->travel.yaw += travel.yaw * medley->shares[i] * weight;
    }
}

static void move_take(sky_anim_take *take, double stride, bool loops)
{
    if (stride == 0)
        return;
    const double to = take->phase + stride, end = stride > 0;
    take->has_ended = !loops && (stride > 0 ? to >= 1 - HAIR : to <= HAIR);
    take->stride = take->has_ended ? end - take->phase : stride;
    take->phase = take->has_ended ? end : to >= 0 && to <= 1 ? to : to - floor(to);
    take->played = take->has_ended ? SKY_MAX(take->played, 1) : take->played + fabs(stride);
}

/* In lengths of its state a second. */
static double pace_of(const sky_anim_player *player, const sky_anim_take *take, const sky_medley *medley)
{
    const sky_anim_state *state = take->state;
    return (double)take->speed * state->speed * dial_at(player, state->speed_parameter, 0, 1) /
           medley->seconds;
}

/* `pull` is its share in the travel. */
static void advance_take(sky_machine_run *run, const sky_deck *deck, sky_anim_take *take, float seconds,
                         float pull, bool is_heard)
{
    sky_medley medley;
    sky_medley_of(run->rig, run->player, take->state, 0, &medley);
    const double from = take->phase, stride = seconds * pace_of(run->player, take, &medley);
    const bool loops = sky_take_loops(run->rig, run->player, take), had_ended = take->has_ended;
    move_take(take, SKY_CLAMP(stride, -LONGEST_STRIDE, LONGEST_STRIDE), loops);
    if (pull > 0)
        add_travel(run, &medley, from, from + take->stride, pull);
    if (is_heard && take->stride != 0)
        announce_events(run, take, from, loops);
    if (is_heard && take->has_ended && !had_ended && medley.count > 0)
        run->announce(run, "anim:finished", sky_deck_name(run->rig, deck));
    take->has_begun |= take->stride != 0;
}

static void advance_deck(sky_machine_run *run, size_t layer, float seconds)
{
    const sky_animator *animator = run->rig->animator;
    const float weight = sky_layer_weight(run->player, layer, 0);
    sky_deck *deck = &run->player->decks[layer];
    float pull = layer == 0 && (animator->root_motion || animator->root_yaw) ? weight : 0;
    for (int i = deck->count - 1; i >= 0; i--) {
        sky_anim_take *take = &deck->takes[i];
        const float presence = take->fade > 0 ? take->presence + seconds / take->fade : 1;
        take->presence = presence < 1 - HAIR ? presence : 1;
        const float cover = i == 0 ? 1 : sky_take_cover(take, 0);
        advance_take(run, deck, take, seconds, pull * cover,
                     run->announce && i == deck->count - 1 && weight > 0);
        pull *= 1 - cover;
    }
}

/* Transitions */

static bool holds(const sky_anim_condition *condition, float value)
{
    const bool answers[] = {
        [SKY_ANIM_AT_LEAST] = value >= condition->value, [SKY_ANIM_AT_MOST] = value <= condition->value,
        [SKY_ANIM_EQUAL] = value == condition->value,    [SKY_ANIM_UNEQUAL] = value != condition->value,
        [SKY_ANIM_ABOVE] = (value > condition->value),   [SKY_ANIM_BELOW] = (value < condition->value),
    };
    return answers[condition->op];
}

static bool is_trigger(const sky_anim_player *player, int parameter)
{
    return player->controller->parameters[parameter].type == SKY_ANIM_TRIGGER;
}

/* A loop may be left in each of its rounds, from the exit to the round's end. */
static bool is_past(const sky_anim_take *take, double exit)
{
    const double played = take->played + HAIR, round = floor(played);
    return played >= exit &&
           (take->has_ended || played - round >= exit || played - fabs(take->stride) < round);
}

/* Only a trigger makes `any` start the current state again. */
static bool is_due(const sky_anim_player *player, const sky_anim_take *take,
                   const sky_anim_transition *transition)
{
    bool may_enter = transition->from || transition->to != take->state;
    SKY_EACH(condition, transition->when) {
        const float value = player->dials[condition->parameter].value;
        if (!holds(condition, value))
            return false;
        may_enter |= is_trigger(player, condition->parameter) && value != 0;
    }
    return may_enter && (transition->exit < 0 || is_past(take, transition->exit));
}

static const sky_anim_transition *first_due(const sky_anim_player *player, size_t layer,
                                            const sky_anim_state *from)
{
    const sky_anim_layer *rules = &player->controller->layers[layer];
    for (size_t i = 0; i < rules->transition_count; i++) {
        if (rules->transitions[i].from == from &&
            is_due(player, sky_deck_top(&player->decks[layer]), &rules->transitions[i]))
            return &rules->transitions[i];
    }
    return NULL;
}

static bool take_transition(sky_anim_player *player, size_t layer, bool at_once)
{
    sky_deck *deck = &player->decks[layer];
    const sky_anim_take *top = sky_deck_top(deck);
    if (deck->is_locked && top->presence < 1)
        return false;
    const sky_anim_transition *due = first_due(player, layer, NULL);
    if (!due && !(due = first_due(player, layer, top->state))) {
        if (top->state->is_bare && top->has_ended && !sky_controller_is_bare(player->controller))
            sky_deck_enter(deck, player->controller->layers[layer].first, SKY_USUAL_FADE, 0);
        return false;
    }
    SKY_EACH(condition, due->when)
        player->dials[condition->parameter].is_used = is_trigger(player, condition->parameter);
    sky_deck_enter(deck, due->to, at_once ? 0 : due->duration, due->offset);
    deck->is_locked = !due->is_interruptible;
    return true;
}

/* A trigger is used up only once every layer has seen it. */
static bool take_transitions(sky_anim_player *player, float dt, bool at_once)
{
    bool took_any = false;
    for (size_t layer = 0; layer < player->controller->layer_count; layer++)
        took_any |= take_transition(player, layer, at_once);
    for (int i = 0; i < (int)player->controller->parameter_count; i++) {
        sky_dial *dial = &player->dials[i];
        if (is_trigger(player, i) && (dial->is_used || (dial->seconds_left -= dt) < HAIR))
            *dial = (sky_dial){.is_set = dial->is_set};
    }
    return took_any;
}

static void begin_tick(sky_anim_player *player)
{
    for (size_t i = 0; i < player->controller->parameter_count; i++) {
        player->dials[i].before = player->dials[i].settled;
        player->dials[i].settled = player->dials[i].value;
    }
    for (sky_deck *deck = player->decks; deck < player->decks + player->controller->layer_count; deck++) {
        sky_deck_prune(deck);
        for (sky_anim_take *take = deck->takes; take < deck->takes + deck->count; take++) {
            take->stride = 0;
            take->presence_before = take->presence;
        }
    }
}

void sky_machine_advance(sky_machine_run *run, float dt)
{
    begin_tick(run->player);
    if (!(dt > 0))
        return;
    for (size_t layer = 0; layer < run->player->controller->layer_count; layer++)
        advance_deck(run, layer, dt * run->rig->animator->speed);
    take_transitions(run->player, dt, false);
}

void sky_machine_settle(sky_anim_player *player)
{
    for (int round = 0; round < MOST_SETTLINGS && take_transitions(player, 0, true);)
        round++;
}

/* Requests */

bool sky_machine_choose(const sky_rig *rig, const sky_anim_player *player, const sky_play_request *request,
                        const sky_anim_state **state, sky_error *err)
{
    const sky_controller *controller = player->controller;
    if (request->layer < 0 || (size_t)request->layer >= controller->layer_count)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "\"%s\" has no layer %d: its last is %zu",
                        sky_string_text(rig->entity->name), (int)request->layer, controller->layer_count - 1);
    const sky_anim_layer *layer = &controller->layers[request->layer];
    *state = sky_controller_is_bare(controller) ? NULL : sky_layer_state(layer, request->name);
    if (*state || sky_rig_require(rig, request->name, err))
        return true;
    sky_suggestion suggestion = sky_suggest_start(request->name, SKY_SUGGEST_DISTANCE - 1);
    for (size_t i = 0; !sky_controller_is_bare(controller) && i < layer->state_count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(layer->states[i].name));
    sky_suggest_hint(&suggestion, err);
    return false;
}

void sky_machine_play(const sky_rig *rig, sky_anim_player *player, const sky_anim_state *state,
                      const sky_play_request *request)
{
    sky_deck *deck = &player->decks[request->layer];
    sky_anim_take *take = &deck->takes[deck->count - 1];
    const bool is_same = take->state == state || (state->is_bare && take->state->is_bare &&
                                                  sky_rig_find(rig, sky_str_of(state->name)).clip ==
                                                      sky_rig_find(rig, sky_str_of(take->state->name)).clip);
    if (!is_same || take->has_ended || request->start > 0)
        take =
            sky_deck_enter(deck, state, player->has_ticked ? SKY_MIN(request->fade, SKY_LONGEST_FADE) : 0, 0);
    take->speed = request->speed > 0 ? SKY_MIN(request->speed, SKY_FASTEST_TAKE) : 1;
    take->looping = request->looping;
    if (request->start > 0)
        sky_take_skip(rig, player, take, request->start);
}

void sky_take_skip(const sky_rig *rig, const sky_anim_player *player, sky_anim_take *take, float seconds)
{
    sky_medley medley;
    sky_medley_of(rig, player, take->state, 0, &medley);
    move_take(take, SKY_MIN(seconds, 1e6) * pace_of(player, take, &medley),
              sky_take_loops(rig, player, take));
    take->stride = 0;
}
