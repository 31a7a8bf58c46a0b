/* What a rewind forgets, kept aside so that a timeline can be scrubbed forward again. */
#pragma once
#include "sim/record/record.h"

/* Zero is the empty tape. It borrows from its play. */
typedef struct sky_tape {
    sky_play_log log;
    SKY_ARRAY(sky_edition *) editions;
    uint64_t end;  /* the frame that the play had reached */
    bool was_held; /* by the debugger, in that frame */

    uint64_t marked_play, marked_frame;
    size_t marked_lines;
} sky_tape;

/* Fills an empty tape from a play. Free it after a failure too. */
bool sky_tape_take(sky_tape *tape, sky_sim *sim, sky_error *err);

/* Takes a play that has only been rewound since, and not otherwise changed, on to a frame up to the `end`. */
bool sky_tape_play(const sky_tape *tape, sky_sim *sim, uint64_t frame, sky_error *err);

/* The first notes where a rewind or the tape has left the play. The second tells whether it is still paused
 * there, with nothing added. */
void sky_tape_mark(sky_tape *tape, const sky_sim *sim);
bool sky_tape_goes_on_from(const sky_tape *tape, const sky_sim *sim);

void sky_tape_free(sky_tape *tape);
