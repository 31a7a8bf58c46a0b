/* Saving and loading as wholes, for the tools and for the end of a tick.
 *
 * Each has an outcome, an order for the system that holds all that came from outside. Whoever plays the
 * record back carries that out, and needs neither the slots nor game.json. */
#pragma once
#include "systems/saves/slots.h"
#include "systems/saves/snapshot.h"

/* The `saves` of game.json. */
typedef struct sky_save_settings {
    sky_str game, migrate;
    uint64_t version, max_slots;
    bool compress;
} sky_save_settings;

bool sky_save_settings_read(const sky_transfer *t, sky_save_settings *settings, sky_error *err);

/* A slot's save as it is, checked against its checksum. `summary` is the Slot of the tools' results. */
sky_json *sky_transfer_read(const sky_transfer *t, sky_str slot, sky_json **summary, sky_error *err);

/* The same brought up to the game's version, and then with `migratedFrom` in the summary. */
sky_json *sky_transfer_fetch(const sky_transfer *t, sky_str slot, sky_json **summary, sky_error *err);

/* These two send their event and record their outcome, and give the summary. On failure they give NULL, and
 * have done neither. `meta` is an object of tagged values, or NULL. */
sky_json *sky_transfer_save(const sky_transfer *t, sky_str slot, const sky_json *meta, sky_error *err);
sky_json *sky_transfer_load(const sky_transfer *t, sky_str slot, sky_error *err);

/* Tells the game of a failure, by an event or else as a run-time error, and records that. */
void sky_transfer_give_up(const sky_transfer *t, const char *event, sky_str slot, sky_id asker,
                          const sky_error *failure);

/* Carries out an outcome from the record. */
bool sky_transfer_repeat(const sky_transfer *t, const sky_json *outcome, sky_error *err);

/* The key of an outcome that came at the end of a tick, and not between two. */
#define SKY_ENDS_TICK "endsTick"
