/* All that one animator keeps in a play. Poses are no part of it: they are worked out from it on demand.
 *
 * Members named `before` or `stride` tell what the latest tick has changed, for the frames in between. They
 * never affect a tick. */
#pragma once
#include "systems/animation/components.h"
#include "systems/animation/control.h"

enum { SKY_MOST_TAKES = 4 };

/* One playing of a state. */
typedef struct sky_anim_take {
    const sky_anim_state *state;
    double phase;  /* from 0 to 1 */
    double played; /* in lengths of the state, whichever way */
    float speed;
    float presence; /* rises to 1 as it fades in over the takes before it */
    float fade;     /* the seconds that this takes */
    sky_looping looping;
    bool has_begun, has_ended;
    double stride;
    float presence_before;
} sky_anim_take;

/* One layer. Its last take is the current state. */
typedef struct sky_deck {
    sky_anim_take takes[SKY_MOST_TAKES];
    int count;      /* at least 1 */
    bool is_locked; /* no transition may start until the last take has faded in */
} sky_deck;

typedef struct sky_dial {
    float value;
    float seconds_left; /* of a trigger */
    bool is_set;        /* by a script or the like, so that the drive leaves it alone */
    bool is_used;       /* a trigger, within a tick */
    float settled, before;
} sky_dial;

/* What the head or a hand is drawn to. It outlasts its target while the weight fades. */
typedef struct sky_pull {
    sky_vec3 point; /* in the world */
    float weight;
} sky_pull;

typedef struct sky_footing {
    sky_vec3 tilt; /* the ground's normal less straight up, in the space of the wearer */
    float lift;
} sky_footing;

/* What IK adds to the clips. It is all floats, and zero adds nothing. */
typedef struct sky_poise {
    sky_pull gaze, hands[SKY_BODY_SIDES];
    sky_footing feet[SKY_BODY_SIDES];
} sky_poise;

/* How the entity has been moving. It is all floats. */
typedef struct sky_gait {
    sky_vec3 position;
    float yaw;
    sky_vec3 velocity; /* smoothed, in the world */
    float yaw_speed;
} sky_gait;

typedef struct sky_anim_player {
    sky_id id;
    const sky_controller *controller;
    sky_poise poise, poise_before;
    sky_gait gait;
    sky_id turner; /* who turns in place, or 0 */
    float turn_goal;
    bool has_ticked;
    uint64_t checked; /* tells which files it had when their faults were last looked for */
    sky_dial *dials;  /* one for each parameter, in the same block */
    sky_deck decks[]; /* one for each layer */
} sky_anim_player;

/* These give one to free(), or NULL without memory. */
sky_anim_player *sky_anim_player_create(sky_id id, const sky_controller *controller);
sky_anim_player *sky_anim_player_copy(const sky_anim_player *player);

/* For another controller, or another edition of it. Parameters and states go on where their names still
 * exist; else the layer fades to its first state. */
sky_anim_player *sky_anim_player_carry_over(const sky_anim_player *old, const sky_controller *controller);

size_t sky_anim_player_size(const sky_controller *controller);

static inline const sky_anim_take *sky_deck_top(const sky_deck *deck)
{
    return &deck->takes[deck->count - 1];
}

/* Starts to fade to a state, `offset` of the way into it. */
sky_anim_take *sky_deck_enter(sky_deck *deck, const sky_anim_state *state, float fade, double offset);

/* Drops the takes that a later one hides. */
void sky_deck_prune(sky_deck *deck);

void sky_anim_player_set(sky_anim_player *player, int parameter, double value);

/* Sets those of an object of numbers and bools, which may be NULL: all of them, or on failure none. */
bool sky_anim_player_set_all(sky_anim_player *player, const sky_json *values, sky_error *err);
