/* A controller: the state machine of an .animctl.json file. It names its clips, and knows no skeleton. */
#pragma once
#include "sim/readings.h"

#define SKY_CONTROLLER_ENDING ".animctl.json"
#define SKY_USUAL_FADE 0.2f
#define SKY_LONGEST_FADE 600.0f
#define SKY_FASTEST_TAKE 100.0f

enum {
    SKY_MOST_ANIM_LAYERS = 16,
    SKY_MOST_ANIM_PARAMETERS = 256,
    SKY_MOST_ANIM_STATES = 1024, /* in a layer */
    SKY_MOST_MOTIONS = 32,       /* in a blend */
    SKY_NO_PARAMETER = -1,
};

typedef enum sky_anim_type { SKY_ANIM_FLOAT, SKY_ANIM_INT, SKY_ANIM_BOOL, SKY_ANIM_TRIGGER } sky_anim_type;
extern const char *const sky_anim_type_names[];

typedef struct sky_anim_parameter {
    const char *name;
    sky_anim_type type;
    float initial;
} sky_anim_parameter;

typedef struct sky_motion {
    const char *clip; /* "Walk" or "FILE#Walk"; "" is the first one */
    float x, y;       /* where in its blend it plays alone */
} sky_motion;

typedef struct sky_anim_event {
    const char *name; /* with its "anim:" */
    float time;       /* from 0 to 1 */
} sky_anim_event;

/* Parameters go by their place in the controller. */
typedef struct sky_anim_state {
    const char *name;
    const sky_motion *motions; /* those of a 1D blend rise in x */
    size_t motion_count;       /* 0 in a state that lets the layers below show */
    int x, y;                  /* the parameters of a blend */
    float speed;
    int speed_parameter;
    bool loops;
    bool is_bare;                 /* a clip that is played by name, and is in no controller */
    const sky_anim_event *events; /* in the order of their times */
    size_t event_count;
} sky_anim_state;

typedef enum sky_anim_op {
    SKY_ANIM_AT_LEAST,
    SKY_ANIM_AT_MOST,
    SKY_ANIM_EQUAL,
    SKY_ANIM_UNEQUAL,
    SKY_ANIM_ABOVE,
    SKY_ANIM_BELOW,
} sky_anim_op;

typedef struct sky_anim_condition {
    int parameter;
    sky_anim_op op;
    float value;
    const struct sky_anim_condition *next; /* which must hold too */
} sky_anim_condition;

typedef struct sky_anim_transition {
    const sky_anim_state *from, *to; /* `from` is NULL for any */
    const sky_anim_condition *when;
    float duration;
    float exit; /* how much of `from` must have played; negative when that does not matter */
    float offset;
    bool is_interruptible;
} sky_anim_transition;

typedef struct sky_anim_layer {
    const char *name;
    const sky_anim_state *states, *first;
    size_t state_count;
    const sky_anim_transition *transitions;
    size_t transition_count;
    float weight;
    int weight_parameter;
    bool is_additive;
    const char *const *mask; /* bones, each with its descendants; none stands for all */
    size_t mask_count;
} sky_anim_layer;

typedef struct sky_controller {
    const char *library; /* or "" */
    const sky_anim_parameter *parameters;
    size_t parameter_count;
    const sky_anim_layer *layers;
    size_t layer_count; /* at least 1 */

    /* The parameters that follow the entity's own movement until something sets them. */
    struct sky_anim_drive {
        int speed, x, y, rise, turn, grounded;
    } drive;
} sky_controller;

extern const sky_text_format sky_controller_format;

/* A controller with nothing but one bare state. It points into itself. */
typedef struct sky_bare_clip {
    sky_controller controller;
    sky_anim_layer layer;
    sky_anim_state state;
    sky_motion motion;
} sky_bare_clip;

const sky_controller *sky_bare_clip_init(sky_bare_clip *bare, const char *clip);

/* One that lasts until Stop. NULL without memory. */
const sky_controller *sky_sim_bare_clip(sky_sim *sim, sky_str clip, sky_error *err);

static inline bool sky_controller_is_bare(const sky_controller *controller)
{
    return controller->layers->first->is_bare;
}

/* It points into the JSON. NULL on failure: an invalid_asset with the line of the culprit. */
const sky_controller *sky_controller_of_json(sky_arena *arena, const sky_json *json, sky_error *err);

/* SKY_NO_PARAMETER on failure: not_found, with a hint. */
int sky_controller_parameter(const sky_controller *controller, sky_str name, sky_error *err);

/* By its name, or else by that in another case. NULL when there is none. */
const sky_anim_state *sky_layer_state(const sky_anim_layer *layer, sky_str name);

/* The nearest value that a parameter of this type can have. */
float sky_anim_value(sky_anim_type type, double number);

/* How much each of a state's motions counts at a place in its blend. The shares add up to 1. */
void sky_blend_shares(const sky_anim_state *state, float x, float y, float *shares);
