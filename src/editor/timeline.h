/* Scrubbing through a play. What lies ahead of the playhead is kept until the play goes another way. */
#pragma once
#include "sim/record/tape.h"
#include "tools/dispatch.h"

/* Zero has nothing ahead. */
typedef struct sky_timeline {
    bool has_tape;
    sky_tape tape;
} sky_timeline;

/* Goes to a frame, or as near as there is one, and pauses. */
sky_result sky_timeline_seek(sky_timeline *timeline, sky_workspace *workspace, uint64_t frame);

/* Forgets the tape if the play has been run, edited or stopped since. */
void sky_timeline_watch(sky_timeline *timeline, const sky_workspace *workspace);

/* The last frame that a seek can reach. */
uint64_t sky_timeline_end(const sky_timeline *timeline, const sky_workspace *workspace);

void sky_timeline_forget(sky_timeline *timeline);
