/* Input from outside the game. All of it passes through one queue, which the next tick drains. */
#pragma once
#include "sim/events.h"
#include "sim/sim.h"

typedef enum sky_input_kind { SKY_INPUT_KEY, SKY_INPUT_CLICK, SKY_INPUT_EVENT } sky_input_kind;

typedef struct sky_input_item {
    sky_input_kind kind;
    sky_key_action action;
    sky_string *name; /* of the key or the event; interned */
    sky_value payload;
    sky_id target;
} sky_input_item;

/* Interned names in lower case, sorted. */
typedef SKY_ARRAY(sky_string *) sky_key_set;

typedef struct sky_input {
    SKY_ARRAY(sky_input_item) queue;
    sky_key_set held, pressed;
} sky_input;

/* Makes room for the queue's effects, so that beginning the tick cannot fail. */
SKY_MUST_CHECK bool sky_input_reserve(sky_input *input, sky_events *events);
void sky_input_begin_tick(sky_input *input, sky_heap *heap, sky_events *events, const sky_roster *roster);
void sky_input_end_tick(sky_input *input, sky_heap *heap);

/* Hashes the keys that are held. The queue is input that the game has yet to get, not state. */
void sky_input_hash(const sky_input *input, sky_hasher *hasher);
void sky_input_free(sky_input *input, sky_heap *heap);
