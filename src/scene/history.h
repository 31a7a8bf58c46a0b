/* Transactions, and the undo history that they leave behind.
 *
 * The history belongs to its scene and a clone starts without one. Once a scene has a history, every change
 * to it belongs in a transaction: one made outside discards the history, which no longer fits. */
#pragma once
#include "scene/scene.h"

enum { SKY_HISTORY_CAPACITY = 256 };

/* Opens a transaction, when none is open. Fails only without memory. */
bool sky_txn_begin(sky_scene *scene, sky_error *err);

/* Whether the scene differs from what it was when the transaction began. */
bool sky_txn_changed(const sky_scene *scene);

/* Ends the transaction and records nothing, as an edit during play does. */
void sky_txn_commit_unrecorded(sky_scene *scene);

/* Ends the transaction and restores the scene exactly: order, addresses and the id counter too. Cannot fail.
 */
void sky_txn_rollback(sky_scene *scene);

/* Borrowed until the next commit. */
typedef struct sky_history_entry {
    uint64_t serial; /* from 1, never repeated in a scene */
    const char *actor, *label;
    const sky_id *entities; /* those it changed, in the order it first touched them */
    size_t entity_count;
    bool environment;
    bool settings; /* the scene's name or seed */
    bool undone;
} sky_history_entry;

/* A commit has two halves, since the journal and the disk come between and may fail. The first copies the
 * texts and gives the entry to be, without its serial, or NULL without memory. After it the scene may not be
 * changed, and the transaction ends with a rollback or with the second. That records the entry, which drops
 * those that were undone, or none if nothing changed. */
const sky_history_entry *sky_txn_prepare(sky_scene *scene, sky_str actor, sky_str label);
void sky_txn_finish(sky_scene *scene);

/* Entries, oldest first, the undone ones included. */
size_t sky_history_count(const sky_scene *scene);
const sky_history_entry *sky_history_at(const sky_scene *scene, size_t index);

/* The entry that an undo would take back, or NULL. */
const sky_history_entry *sky_history_latest(const sky_scene *scene);

/* These give the entry they acted on, or NULL when there is none. They need no memory and cannot fail. No
 * transaction may be open. The id counter stays where it is, so an id is never handed out twice. */
const sky_history_entry *sky_history_undo(sky_scene *scene);
const sky_history_entry *sky_history_redo(sky_scene *scene);
