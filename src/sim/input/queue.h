/* The one queue that all input from outside the game passes through. */
#pragma once
#include "sim/input/devices.h"

typedef enum sky_input_kind {
    SKY_INPUT_KEY,      /* name, action */
    SKY_INPUT_TEXT,     /* name, which is what was typed */
    SKY_INPUT_BUTTON,   /* of the mouse: index, action */
    SKY_INPUT_MOUSE,    /* levels */
    SKY_INPUT_PAD,      /* index, levels, buttons, unplugs */
    SKY_INPUT_ACTION,   /* name, ticks, and x and y as levels; no ticks ends it */
    SKY_INPUT_CLICK,    /* target */
    SKY_INPUT_EVENT,    /* name, payload, and a target or 0 */
    SKY_INPUT_VIEWPORT, /* its width and height as levels */
    SKY_INPUT_ACTIVATE, /* target: a widget that a tool has worked, and whose events are due */
    SKY_INPUT_FOCUS,    /* target: a widget, or 0 */
} sky_input_kind;

/* Numbers, of which only those count that have their bit in `given`. */
typedef struct sky_levels {
    float values[SKY_MOST_LEVELS];
    unsigned given;
} sky_levels;

static inline void sky_levels_set(sky_levels *levels, unsigned which, float value)
{
    levels->values[which] = value;
    levels->given |= 1U << which;
}

static inline bool sky_levels_have(const sky_levels *levels, unsigned which)
{
    return levels->given >> which & 1;
}

typedef struct sky_input_item {
    sky_input_kind kind;
    sky_key_action action;
    uint32_t index, ticks, buttons;
    bool sets_buttons, unplugs;
    sky_levels levels;
    sky_id target;

    /* The queue fills these in. */
    sky_string *name;  /* interned */
    sky_value payload; /* stored, so that it gives its JSON back */
    uint64_t frame;    /* that it is due in */
    size_t serial;

    /* A system sets these to keep the item, or some of a pad's buttons until they come up, from the game. */
    bool is_taken;
    uint32_t taken_buttons;
} sky_input_item;

typedef struct sky_input_queue {
    SKY_ARRAY(sky_input_item) due;   /* what the coming tick will consume, in order */
    SKY_ARRAY(sky_input_item) later; /* the soonest last, unless it `is_shuffled` */
    bool is_shuffled;
    size_t next_serial;
} sky_input_queue;

enum { SKY_MOST_ACTION_TICKS = 360000 };

/* An item on its way into the queue. */
typedef struct sky_input_request {
    sky_input_item item;
    sky_str name;
    const sky_json *data; /* may be NULL */
    uint64_t after;       /* how many ticks pass before the one that it acts in */
} sky_input_request;

/* Checks the request, brings its levels into range, and queues it. */
bool sky_input_enqueue(sky_sim *sim, const sky_input_request *request, sky_error *err);

/* The same for a real mouse's movement, or the whole state of a real pad, which a host may send a thousand
 * times a second. What changes nothing is dropped, and the rest is folded into a waiting item where that is
 * the same. */
bool sky_input_report(sky_sim *sim, sky_input_item report, sky_error *err);

/* The item that gives the viewport this size. To sky_input_report it may be sent in every frame. */
static inline sky_input_item sky_viewport_item(int width, int height)
{
    return (sky_input_item){SKY_INPUT_VIEWPORT, .levels = {{(float)width, (float)height}, 3}};
}

/* Drops the due items, which the tick of this frame has consumed, and moves up those of the next. */
void sky_input_queue_advance(sky_input_queue *queue, sky_heap *heap, uint64_t frame);

/* Leaves an empty queue, fit for use. */
void sky_input_queue_clear(sky_input_queue *queue, sky_heap *heap);

/* An item as a replay holds it, without its frame. Queuing the JSON gives exactly that item again. */
sky_json *sky_input_item_json(const sky_input_item *item, sky_arena *arena);

/* Queues such an item for the next tick. A damaged one is invalid_value, with its line in `err`. */
bool sky_input_queue_json(sky_sim *sim, const sky_json *json, sky_error *err);
