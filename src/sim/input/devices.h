/* The keyboard, the mouse and the gamepads, as a tick sees them. */
#pragma once
#include "base/hash.h"
#include "sim/sim.h"

enum { SKY_LONGEST_KEY_NAME = 64, SKY_PADS = 4, SKY_MOST_LEVELS = 6 };

enum { SKY_MOUSE_LEFT, SKY_MOUSE_RIGHT, SKY_MOUSE_MIDDLE, SKY_MOUSE_BUTTONS };

/* The position is 0..1 from the top left. The motion is in pixels, with +y down. */
enum { SKY_MOUSE_X, SKY_MOUSE_Y, SKY_MOUSE_DX, SKY_MOUSE_DY, SKY_SCROLL_X, SKY_SCROLL_Y };

/* A stick is -1..1, with +y up, and a trigger 0..1. */
enum { SKY_LEFT_X, SKY_LEFT_Y, SKY_RIGHT_X, SKY_RIGHT_Y, SKY_LEFT_TRIGGER, SKY_RIGHT_TRIGGER };

/* A pad's buttons are bits in the order of sky_pad_button_names. */
enum { SKY_LEFT_TRIGGER_BUTTON = 6, SKY_RIGHT_TRIGGER_BUTTON, SKY_PAD_BUTTONS = 17 };
enum { SKY_PAD_SOUTH, SKY_PAD_EAST, SKY_PAD_START = 9 };
enum { SKY_DPAD_UP = 12, SKY_DPAD_DOWN, SKY_DPAD_LEFT, SKY_DPAD_RIGHT };

/* Each ends in NULL. */
extern const char *const sky_mouse_button_names[], *const sky_pad_button_names[];

/* Interned names in lower case, sorted. */
typedef SKY_ARRAY(sky_string *) sky_key_set;

/* What went down for this tick is `tapped`, even if it is up again. */
typedef struct sky_device {
    float levels[SKY_MOST_LEVELS];
    uint32_t held, tapped;
    uint32_t taken; /* those of the held buttons that the game is not to see */
} sky_device;

/* In pixels. */
typedef struct sky_screen {
    int width, height;
} sky_screen;

enum { SKY_USUAL_WIDTH = 1920, SKY_USUAL_HEIGHT = 1080, SKY_WIDEST_VIEWPORT = 16384 };

typedef struct sky_devices {
    sky_key_set held, tapped;
    sky_key_set pressed;           /* those of the tapped keys that fire `on key` */
    SKY_ARRAY(sky_string *) typed; /* for this tick, piece by piece */
    sky_device mouse, pads[SKY_PADS];
    sky_screen viewport; /* zero while it has the usual size */
} sky_devices;

/* The size of what the game is shown in, over which the mouse's position runs. */
static inline sky_screen sky_devices_viewport(const sky_devices *devices)
{
    return devices->viewport.width ? devices->viewport : (sky_screen){SKY_USUAL_WIDTH, SKY_USUAL_HEIGHT};
}

typedef struct sky_key_name {
    char text[SKY_LONGEST_KEY_NAME];
} sky_key_name;

/* The name in lower case, in `storage`. It must fit. */
sky_str sky_key_fold(sky_str name, sky_key_name *storage);
bool sky_key_set_has(const sky_key_set *set, sky_str folded);

/* Makes room for the effects of `count` items. */
SKY_MUST_CHECK bool sky_devices_reserve(sky_devices *devices, size_t count);

struct sky_input_item;
void sky_devices_apply(sky_devices *devices, sky_heap *heap, const struct sky_input_item *item);

/* Sets the levels that the item gives. Motion and scrolling add up. */
void sky_levels_apply(float levels[SKY_MOST_LEVELS], const struct sky_input_item *item);

/* Forgets what lasts one tick: taps, text, motion and scrolling. */
void sky_devices_end_tick(sky_devices *devices, sky_heap *heap);

/* Between ticks. `to` holds nothing yet. Without memory it is left fit to be freed. */
SKY_MUST_CHECK bool sky_devices_copy(sky_devices *to, const sky_devices *from);
void sky_devices_hash(const sky_devices *devices, sky_hasher *hasher);
void sky_devices_free(sky_devices *devices, sky_heap *heap);
