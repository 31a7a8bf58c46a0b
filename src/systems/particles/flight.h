/* How one particle moves. */
#pragma once
#include "systems/particles/swarm.h"

/* What acts on all the particles of a swarm for a while. */
typedef struct sky_air {
    const sky_emitter *emitter;
    float seconds;
    float slowing; /* the share of its speed through the air that a particle keeps */
    float lasting; /* how many seconds of its first speed that comes to */
    float phase;   /* of the eddies */
    sky_vec3 wind;
    int32_t force;
    sky_vec3 center, axis; /* of the force */
} sky_air;

sky_air sky_air_of(const sky_swarm *swarm, const sky_emitter *emitter, const sky_environment *environment);
void sky_air_set_seconds(sky_air *air, float seconds);

/* Ages and moves it. True when it has struck the floor. One that has died is older than its life. */
bool sky_particle_fly(sky_particle *particle, const sky_air *air);
