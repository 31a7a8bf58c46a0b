/* What animation keeps for a play: a player for each animator that has been active or directed. */
#pragma once
#include "systems/animation/machine.h"

typedef struct sky_troupe {
    SKY_ARRAY(sky_anim_player *) players; /* by rising id */
    sky_index told; /* the hashes of the faults that have been reported; no copy has it */
} sky_troupe;

sky_troupe *sky_troupe_of(const sky_sim *sim);

/* NULL when the entity has none, and for a NULL troupe. */
sky_anim_player *sky_troupe_find(const sky_troupe *troupe, sky_id id);

/* The controller that an animator names, or a bare one for its clip. NULL on failure. */
const sky_controller *sky_controller_in_play(sky_sim *sim, const sky_animator *animator, sky_error *err);

/* The player of an entity with an animator, made or brought up to date as need be. When the controller has
 * broken, it goes on with the one it has. NULL on failure. */
sky_anim_player *sky_troupe_cast(sky_sim *sim, const sky_entity *entity, sky_error *err);

void sky_troupe_dismiss(sky_troupe *troupe, sky_id id);

/* Dismisses those whose entity or animator is gone. */
void sky_troupe_sweep(sky_troupe *troupe, const sky_scene *scene);

/* Logs a fault, unless the play has heard the same. */
void sky_troupe_report(sky_sim *sim, const sky_entity *entity, const sky_error *fault);

/* As sky_system has them. The last three are in keeping.c. */
bool sky_troupe_copy(void *to, const void *from);
void sky_troupe_free(void *state);
size_t sky_troupe_weigh(const void *state);
void sky_troupe_hash(const void *state, sky_hasher *hasher);
sky_json *sky_troupe_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena);
bool sky_troupe_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved);
