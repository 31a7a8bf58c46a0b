/* A thread that syncs a file soon after each write, so that the writer never waits for the disk. Private to
 * the journal. */
#pragma once
#include "base/common.h"

typedef struct sky_syncer sky_syncer;

/* Borrows the descriptors of a new file and of its folder. NULL without memory or threads. */
sky_syncer *sky_syncer_start(int file, int folder);

/* Has what is written by now synced within a second. */
void sky_syncer_wake(sky_syncer *syncer);

/* Whether a sync has failed. The disk may then lack anything that was written before. */
bool sky_syncer_failed(sky_syncer *syncer);

/* Drops a sync that has not begun. Takes NULL. */
void sky_syncer_stop(sky_syncer *syncer);
