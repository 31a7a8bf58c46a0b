/* Runs a player's state machine. It changes nothing else, so a preview can use it too. */
#pragma once
#include "systems/animation/player.h"
#include "systems/animation/rig.h"

/* The clips that a state plays at some moment, with shares above 0. A missing one is a reel without a clip.
 */
typedef struct sky_medley {
    sky_reel reels[SKY_MOST_MOTIONS];
    float shares[SKY_MOST_MOTIONS];
    size_t count;
    double seconds; /* for all of them alike; above 0 */
} sky_medley;

/* `lag` is how much of the latest tick to go back by, from 0 to 1. */
void sky_medley_of(const sky_rig *rig, const sky_anim_player *player, const sky_anim_state *state, float lag,
                   sky_medley *medley);
float sky_layer_weight(const sky_anim_player *player, size_t layer, float lag);

/* How much a take hides those before it. */
float sky_take_cover(const sky_anim_take *take, float lag);
bool sky_take_loops(const sky_rig *rig, const sky_anim_player *player, const sky_anim_take *take);

/* The current state's name, which for the first clip is that clip's. */
const char *sky_deck_name(const sky_rig *rig, const sky_deck *deck);

typedef struct sky_machine_run {
    const sky_rig *rig;
    sky_anim_player *player;
    void (*announce)(const struct sky_machine_run *run, const char *event, const char *state); /* or NULL */
    void *context;
    sky_travel travel; /* out: of the first layer, if the animator takes any */
} sky_machine_run;

/* One tick. With a `dt` of 0 it only notes that nothing has changed. */
void sky_machine_advance(sky_machine_run *run, float dt);

/* Takes at once the transitions whose conditions hold, until none is left or they go round in a circle. */
void sky_machine_settle(sky_anim_player *player);

/* Lets time pass for a take, without events or travel. */
void sky_take_skip(const sky_rig *rig, const sky_anim_player *player, sky_anim_take *take, float seconds);

/* Checks a request, and gives the state that it names, or NULL for a clip. */
bool sky_machine_choose(const sky_rig *rig, const sky_anim_player *player, const sky_play_request *request,
                        const sky_anim_state **state, sky_error *err);

/* Fades a layer to a state, as the request says. One that is under way goes on, unless it has a `start`. */
void sky_machine_play(const sky_rig *rig, sky_anim_player *player, const sky_anim_state *state,
                      const sky_play_request *request);
