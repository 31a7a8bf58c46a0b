/* All the particles of a play. */
#pragma once
#include "base/index.h"
#include "sim/system.h"
#include "systems/particles/swarm.h"

enum { SKY_MOST_PARTICLES = 1000000 };

/* An event with this name, and a count as its data, makes its receiver burst. It is how a burst from outside
 * the game gets into its record. */
#define SKY_BURST_EVENT "fx:burst"

typedef struct sky_swarms {
    SKY_ARRAY(sky_swarm *) all; /* in the order that they began */
    sky_index by_entity;
    size_t particles;
} sky_swarms;

/* Adds to the entity's next step. It must have an emitter. False without memory. */
SKY_MUST_CHECK bool sky_swarms_burst(sky_swarms *swarms, const sky_scene *scene, const sky_entity *entity,
                                     double count);

/* The hooks of sky_system. */
void sky_swarms_hear_bursts(sky_sim *sim, void *state);
void sky_swarms_step(sky_sim *sim, void *state);
bool sky_swarms_copy(void *to, const void *from);
void sky_swarms_free(void *state);
size_t sky_swarms_weigh(const void *state);
void sky_swarms_hash(const void *state, sky_hasher *hasher);
