/* Playing the runs of a sweep. A player shares nothing that changes, so each thread can have one. */
#pragma once
#include <stdatomic.h>

#include "engine/sweep/pack.h"
#include "engine/sweep/plan.h"

/* What all the players of a sweep start from. */
typedef struct sky_sweep_setup {
    const char *project_folder;
    const sky_component_set *components;
    sky_sweep_pack_parts pack;
    sky_sweep_plan plan;
    bool is_native;
    const sky_native_module *module; /* the engine's, or NULL */
} sky_sweep_setup;

/* What a run leaves. Zero is empty. */
typedef struct sky_sweep_outcome {
    sky_buf row;    /* JSON */
    sky_buf replay; /* empty unless the run failed */
} sky_sweep_outcome;

typedef struct sky_sweep_player sky_sweep_player;

/* Loads the pack's scene. `setup` must outlive the player, and need not have its plan yet. NULL on failure.
 */
sky_sweep_player *sky_sweep_player_create(const sky_sweep_setup *setup, bool makes_replays, sky_error *err);
void sky_sweep_player_destroy(sky_sweep_player *player);

uint64_t sky_sweep_player_scene_seed(const sky_sweep_player *player);

/* Finds what is wrong with the plan's params and expressions without playing. Fails with invalid_arguments.
 */
bool sky_sweep_player_check(sky_sweep_player *player, sky_warnings *warnings, sky_error *err);

/* Plays a run, and replaces `outcome`. Whatever the game does is in the row: this fails only without memory,
 * when the replay cannot be made, or with cancelled when another thread sets `stop`, which may be NULL. */
bool sky_sweep_player_play(sky_sweep_player *player, uint64_t run, const atomic_bool *stop,
                           sky_sweep_outcome *outcome, sky_error *err);

void sky_sweep_outcome_free(sky_sweep_outcome *outcome);
