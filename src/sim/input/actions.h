/* The state of a play's actions, which is worked out from the devices once a tick, before any script runs. */
#pragma once
#include "sim/input/map.h"

/* It stands until the next tick begins, so that a test or a tool can look at it. */
typedef struct sky_action_state {
    sky_push value; /* a button and an axis have theirs in x */
    bool held, pressed, released;

    /* A tool can push an action directly, which then counts as its first binding. */
    sky_push drive;
    uint32_t drive_ticks;
} sky_action_state;

typedef struct sky_actions {
    sky_input_map *map;       /* NULL before the first tick */
    sky_action_state *states; /* one for each of its actions */
    sky_string **pressed;     /* the map's names of those pressed in this tick, in order */
    size_t pressed_count;
    bool is_settled; /* nothing will change unless a device does */
} sky_actions;

/* Changes to another map, taking a reference. Actions that both have keep their state. Without memory it is
 * false and changes nothing. */
SKY_MUST_CHECK bool sky_actions_remap(sky_actions *actions, sky_input_map *map, sky_heap *heap);

/* Does nothing for a name that the map lacks. */
void sky_actions_drive(sky_actions *actions, sky_str name, sky_push push, uint32_t ticks);

/* `stirred` tells that input has come for this tick. */
void sky_actions_update(sky_actions *actions, const sky_devices *devices, bool stirred);

/* Between ticks. `to` holds nothing yet, nor does it after a lack of memory. */
SKY_MUST_CHECK bool sky_actions_copy(sky_actions *to, const sky_actions *from, sky_heap *heap);
void sky_actions_hash(const sky_actions *actions, sky_hasher *hasher);
void sky_actions_free(sky_actions *actions, sky_heap *heap);
