/* Talks in a play: what moves them on, and what the game sees and hears of that.
 *
 * A fault while a talk runs is logged and ends the talk. It is no failure of whoever moved it on. */
#pragma once
#include "systems/dialogue/talkers.h"

/* The caller gives the first two. The entity has a dialogue component. */
typedef struct sky_conductor {
    sky_sim *sim;
    sky_entity *entity;
    sky_talker *talker;
    sky_runner runner; /* its `work` is what the calls have cost */
    sky_error fault;
} sky_conductor;

/* From this node, or for an empty one from the component's. It replaces a talk that the entity is in. Fails,
 * changing nothing, when the script is missing, has errors or lacks the node. */
bool sky_conduct_start(sky_conductor *c, sky_str node, sky_error *err);

/* Each of these does nothing where it makes no sense, as without a talk. */

void sky_conduct_finish_line(sky_conductor *c);
void sky_conduct_advance(sky_conductor *c); /* finishes the line, or else leaves it */
void sky_conduct_stop(sky_conductor *c);

/* Tells whether such an option was on offer. */
bool sky_conduct_choose(sky_conductor *c, size_t index);

#define SKY_TALK_END_EVENT "dialogue:end"

/* The data of a talk's start or end. None without memory. */
sky_value sky_node_payload(sky_heap *heap, sky_str node);

/* The system's parts of a tick. The second puts the end of a destroyed entity's talk among the tick's events,
 * where a saved game has it. */
void sky_conduct_tick(sky_sim *sim, void *state);
void sky_conduct_drop_departed(sky_sim *sim, void *state);
