/* The journal: a scene's unsaved edits, kept on the disk in case the engine does not end well.
 *
 * Its first line names the scene's file and the hash that the file had. Each further line is a record:
 *
 *   {"nextId": N, "settings": {...}?, "gone": [ID...], "entities": [RECORD...], "after": [ID...],
 *    "baselines": [...], "awaited": [ID...]}
 *
 * with entities as they were after an edit, in scene order, and for each the id of the one before it. So a
 * replay needs no tool, and cannot come out differently. */
#pragma once
#include "scene/history.h"

/* The file that the edits start from. */
typedef struct sky_journal_base {
    const char *path; /* as results show it; "" for a scene that has none */
    uint64_t hash;
} sky_journal_base;

/* Zero, with a `root`, is a journal of no edits. */
typedef struct sky_journal {
    const char *root; /* the project's folder; borrowed */
    bool unsaved;     /* the scene has been edited since its load or save, whether or not there is a file */
    bool refused;     /* the project allows no journal, so edits go without one */

    /* The journal's own. */
    struct sky_journal_file *file;
    bool used_folder;
    bool whole;           /* the base is of no use, so the first record holds the entire scene */
    bool prefabs_changed; /* a load would no longer expand the scene's instances to what they are */
    sky_index changed;    /* the ids of all that may differ from the base */
    sky_id base_next_id;
    size_t rewrite_at; /* the size at which the file gives way to one with a single record; 0 for at once */
} sky_journal;

/* Deletes the file, since `scene` has just been loaded or made, or saved. Cannot fail. */
void sky_journal_restart(sky_journal *journal, const sky_scene *scene);
void sky_journal_saved(sky_journal *journal, sky_scene *scene);

/* Deletes the file, and the folder if that leaves it empty. */
void sky_journal_close(sky_journal *journal);

/* Makes the file, unless there is one. A write does so too; this lets a caller learn of `refused` first, and
 * when it sets that, `err` has the reason. */
bool sky_journal_open(sky_journal *journal, sky_error *err);

/* Deletes a file that was opened and never written to. */
void sky_journal_abandon(sky_journal *journal);

/* Each makes the next record hold the entire scene: for when the base is not what the scene came from, and
 * for when a prefab's file has changed. */
void sky_journal_forget_base(sky_journal *journal);
void sky_journal_note_prefab(sky_journal *journal);

/* Records what the scene is now in all that these entries touched. With `wait` it is synced on return, and
 * otherwise within a second. On failure the file says what it said before, so take the change back. */
bool sky_journal_write(sky_journal *journal, sky_journal_base base, const sky_scene *scene,
                       const sky_history_entry *const *entries, size_t count, bool wait, sky_error *err);
