/* Controls, the things that an action can be bound to: their names, and what they read in a tick. */
#pragma once
#include "sim/input/devices.h"

typedef enum sky_control_kind {
    SKY_NO_CONTROL,
    SKY_CONTROL_KEY,
    SKY_CONTROL_MOUSE_BUTTON,
    SKY_CONTROL_PAD_BUTTON,
    /* These have an x and a y. */
    SKY_CONTROL_MOUSE_PAIR,
    SKY_CONTROL_STICK,
} sky_control_kind;

typedef enum sky_control_axes { SKY_X_ONLY, SKY_Y_ONLY, SKY_BOTH_AXES } sky_control_axes;

typedef struct sky_control {
    sky_control_kind kind;
    sky_control_axes axes;
    unsigned index;              /* a button's bit, or the level of a pair's x */
    char character[5];           /* of a key that has no name */
    const struct sky_alias *key; /* of one that has */
} sky_control;

/* x is right, and y is up or forward. */
typedef struct sky_push {
    float x, y;
} sky_push;

static inline float sky_push_length(sky_push push)
{
    return sqrtf(push.x * push.x + push.y * push.y);
}

static inline sky_push sky_push_on_axes(sky_push push, sky_control_axes axes)
{
    return (sky_push){axes == SKY_Y_ONLY ? 0 : push.x, axes == SKY_X_ONLY ? 0 : push.y};
}

/* The sides of a composite. */
enum { SKY_RIGHT, SKY_LEFT, SKY_UP, SKY_DOWN, SKY_SIDES };

/* These fail with a message that quotes the name, and a hint. Names ignore case. */

/* Reads a name such as "key:space" or "pad:leftStick.x". */
bool sky_control_parse(sky_str name, sky_control *control, sky_error *err);

/* Reads a name such as "wasd" or "qe". The sides that it lacks are left alone. */
bool sky_composite_parse(sky_str name, sky_control sides[SKY_SIDES], sky_error *err);

/* Finds a pad's button by its name or an alias, without "pad:". */
bool sky_pad_button_parse(sky_str name, unsigned *bit, sky_error *err);

/* "enter" for "return", and so on. */
sky_str sky_key_usual_name(sky_str name);

/* Every name, and the aliases of each. */
sky_json *sky_control_catalog(sky_arena *arena);

/* Of the four pads, the one that is pushed hardest counts. */
sky_push sky_control_read(const sky_control *control, const sky_devices *devices, float deadzone);

void sky_control_hash(const sky_control *control, sky_hasher *hasher);
