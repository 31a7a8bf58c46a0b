/* The particles of one emitter. They live in world space, and draw on a generator of their own, so that an
 * effect changes nothing in a game's random numbers. */
#pragma once
#include "base/random.h"
#include "scene/scene.h"
#include "systems/particles/emitter.h"

enum { SKY_MOST_IN_A_SWARM = 50000 };

typedef struct sky_particle {
    sky_vec3 position, velocity;
    float age, life; /* in seconds */
    float size;      /* a factor */
    float quirk;     /* 0 to 1: its angle, its spin and its pattern come from this */
    bool is_droplet; /* of a splash */
    bool is_stuck;
} sky_particle;

typedef struct sky_swarm {
    sky_id entity;
    sky_random random;
    sky_affine world; /* the emitter's, at the latest step */
    float time;       /* that the eddies have come to */
    float owed;       /* the part of a particle that the rate has built up */
    float dt;         /* of the latest tick */
    uint32_t burst;   /* for the next step */
    bool has_started;
    SKY_ARRAY(sky_particle) particles; /* oldest first */
} sky_swarm;

sky_swarm sky_swarm_of(const sky_scene *scene, const sky_entity *entity, const sky_emitter *emitter);

/* Moves the particles, and adds new ones while there are fewer than `most`. Without memory it adds none. */
void sky_swarm_step(sky_swarm *swarm, const sky_scene *scene, sky_entity *entity, float dt, size_t most);

/* What takes particles that go along with their emitter from where it was to `world`. */
sky_affine sky_swarm_carry(const sky_swarm *swarm, const sky_affine *world);

/* The number that its rate keeps alive. */
float sky_emitter_population(const sky_emitter *emitter);
