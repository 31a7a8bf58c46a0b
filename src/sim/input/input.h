/* Input from outside the game. A tick takes what is due from the queue, and from that come the state of the
 * devices and of the actions. */
#pragma once
#include "sim/events.h"
#include "sim/input/actions.h"
#include "sim/input/queue.h"

typedef struct sky_input {
    sky_input_queue queue;
    sky_devices devices;
    sky_actions actions;
    bool has_presses; /* of keys or of actions, in this tick */

    const sky_edition *file; /* the input.json that was last looked at */
    bool has_own_map;        /* the actions are from a file, not the default ones */

    bool locks_cursor, wants_to_quit; /* what scripts have asked of the host */
} sky_input;

/* The play's input, for tools and hosts to look at. */
const sky_input *sky_sim_input(const sky_sim *sim);

/* Catches up with input.json and does all else that can fail, so that beginning the tick cannot. False
 * without memory. */
SKY_MUST_CHECK bool sky_input_prepare(sky_sim *sim);
void sky_input_begin_tick(sky_sim *sim);
void sky_input_end_tick(sky_input *input, sky_heap *heap);

/* For a system's `take_input`. The items are those that are `due` in the queue. They have been recorded, and
 * the devices have yet to see them, but for the viewport. */

/* Fires the entity's `on click` in this tick. */
void sky_input_deliver_click(sky_sim *sim, sky_id entity);

/* As sky_system_send to all, and leaves the room that the tick's own events count on. */
void sky_input_broadcast(sky_sim *sim, sky_str name, sky_value payload, const sky_entity *sender);

/* Between ticks, gives `to` all the state of `from` and keeps its own queue. `to` is zero or in use. False
 * without memory, and then it is as it was. */
SKY_MUST_CHECK bool sky_input_copy(sky_input *to, const sky_input *from, sky_heap *heap);

/* The queue is left out: it is input that the game has yet to get, not state. */
void sky_input_hash(const sky_input *input, sky_hasher *hasher);
void sky_input_free(sky_input *input, sky_heap *heap);
