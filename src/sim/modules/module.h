/* A native module as a simulation sees it: more builtins, systems to tick, and a state for each play. */
#pragma once
#include <skywalker/module.h>

#include "base/arena.h"
#include "sim/sim.h"

/* Never changes, so simulations on several threads can share it. */
typedef struct sky_native_module {
    SkyModule declared;
    sky_builtin_group builtins; /* a row for each that is declared */
    uint64_t source_hash;
} sky_native_module;

/* Checks what a library declares, and builds on it in the arena. NULL on failure: load_failed. */
sky_native_module *sky_native_module_adopt(sky_arena *arena, const SkyModule *declared, sky_error *err);

/* While editing. The module, which may be NULL, must outlive all that is compiled from now on. */
void sky_sim_set_module(sky_sim *sim, const sky_native_module *module);

/* For tick.c, after the scripts. */
void sky_module_tick(sky_sim *sim);

/* The `call` of all its rows. */
sky_builtin_fn sky_module_run_builtin;

/* What a module keeps for one play: state.c */

typedef struct sky_module_state {
    const sky_native_module *module; /* or NULL */
    void *data;                      /* NULL before it is started, and for a module that is stateless */
} sky_module_state;

/* "stateless", "saved" or "unsaved". */
const char *sky_module_state_sort(const sky_native_module *module);

/* Fails with unsupported for the last of those. `module` may be NULL. */
bool sky_module_check_rewind(const sky_native_module *module, sky_error *err);

/* Does nothing to one that has been started. False without memory. */
SKY_MUST_CHECK bool sky_module_state_start(sky_module_state *state);

/* The copy of one that has not been started, or that cannot be saved, is a fresh one. False without memory.
 */
SKY_MUST_CHECK bool sky_module_state_copy(sky_module_state *to, const sky_module_state *from);
size_t sky_module_state_size(const sky_module_state *state);
void sky_module_state_hash(const sky_module_state *state, sky_hasher *hasher);

/* Leaves it as before it was started. */
void sky_module_state_free(sky_module_state *state);
