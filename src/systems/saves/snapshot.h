/* A game in play as the body of a saved game, and back. For the time between two ticks. */
#pragma once
#include "scene/warnings.h"
#include "systems/saves/state.h"

/* One save, load or inspection. */
typedef struct sky_transfer {
    sky_sim *sim;
    sky_arena *arena;
    sky_warnings *warnings; /* in that arena */
} sky_transfer;

/* Adds scene, sceneIds, globals, entities, destroyed, order, nextId and runtime: capture.c */
void sky_snapshot_take(const sky_transfer *t, sky_json *save);

typedef struct sky_restoration {
    size_t recreated, removed;
    bool changed_scene;
} sky_restoration;

/* Takes the save apart, which may be any JSON. On failure nothing has changed: restore.c */
bool sky_snapshot_restore(const sky_transfer *t, sky_json *save, sky_restoration *done, sky_error *err);

/* Brings an older save up to `version` with the `fn migrate` of a file. NULL on failure: migrate.c */
sky_json *sky_snapshot_migrate(const sky_transfer *t, sky_json *save, sky_str path, uint64_t version,
                               sky_error *err);

/* The events that tell scripts of a save or a load. They belong to the play, and to no saved game. */
#define SKY_SAVED_EVENT "saved"
#define SKY_LOADED_EVENT "loaded"
#define SKY_SAVE_FAILED_EVENT "save_failed"
#define SKY_LOAD_FAILED_EVENT "load_failed"
