/* Finding the journals that crashed engines have left in a project. One whose engine runs is never found. */
#pragma once
#include "base/arena.h"
#include "base/buf.h"
#include "base/error.h"

typedef struct sky_left_journal {
    struct sky_left_journal *next;
    const char *path;  /* in the project */
    const char *scene; /* as sky_journal_base has it; NULL when the header cannot be read */
    bool too_new;      /* which is one reason for that */
    uint64_t hash;
    bool whole;
    int64_t written; /* in nanoseconds */
} sky_left_journal;

/* All of them, the latest first, in `arena`, which has `failed` if memory ran out. It deletes those that were
 * cut off before their first record, and so hold nothing. */
sky_left_journal *sky_journals_find(sky_arena *arena, const char *root);

/* A journal that one engine has taken for itself, to recover it. */
typedef struct sky_taken_journal {
    int folder, handle;
    const char *name;
    sky_buf bytes;
    sky_str records; /* the lines after the header */
    bool damaged;    /* there are whole lines after one that cannot be read */
} sky_taken_journal;

/* Borrows from `found`. Fails with not_found when another engine was quicker. Release it in either case. */
bool sky_journal_take(sky_taken_journal *taken, const char *root, const sky_left_journal *found,
                      sky_error *err);

/* Deletes it. One that is damaged stays, where no search finds it, with this in front of its name. */
#define SKY_DAMAGED_PREFIX "damaged-"
void sky_journal_retire(const sky_taken_journal *taken);
void sky_journal_release(sky_taken_journal *taken);
