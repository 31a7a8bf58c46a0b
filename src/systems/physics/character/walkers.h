/* What a play remembers of each character, beyond its component. */
#pragma once
#include "systems/physics/character/character.h"

typedef struct sky_walker {
    sky_id id;

    /* Orders for its next move */
    sky_vec3 wish, shift;
    bool has_wish;

    /* As its latest move left them, to tell what others have written since */
    sky_vec3 position, velocity;

    sky_vec3 shove;  /* what is left of a velocity that was written on the ground */
    sky_vec3 drift;  /* the velocity of the ground that it stands on, or has left */
    float stillness; /* seconds that it has stood on a dynamic body, up to a limit */

    /* Its ground */
    bool is_grounded;
    sky_id ground;          /* the entity that has the collider */
    sky_vec3 ground_point;  /* where they touch */
    sky_vec3 anchor;        /* its feet, in the ground's own space */
    sky_vec3 anchor_place;  /* where that was in the world */
    sky_vec3 ground_facing; /* the world's x axis, in the ground's own space */
} sky_walker;

typedef SKY_ARRAY(sky_walker) sky_walkers; /* by id */

/* NULL for one that has none, and for NULL. */
sky_walker *sky_walker_find(const sky_walkers *walkers, sky_id id);

/* Finds or adds one, which moves the others. NULL without memory. */
sky_walker *sky_walker_get(sky_walkers *walkers, sky_id id);

/* Drops those whose entity is no active character. */
void sky_walkers_prune(sky_walkers *walkers, const sky_scene *scene);

/* The hooks of sky_system. */
bool sky_walkers_copy(void *to, const void *from);
void sky_walkers_free(void *state);
size_t sky_walkers_weigh(const void *state);
void sky_walkers_hash(const void *state, sky_hasher *hasher);
sky_json *sky_walkers_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena);
bool sky_walkers_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved);
