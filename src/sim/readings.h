/* What systems make of a play's texts, such as a dialogue or a sequence. The texts are the play's editions,
 * so a rewind sees a file as it was, a replay notices that it has changed, and a change reaches a running
 * game. */
#pragma once
#include "sim/sim.h"

typedef struct sky_text_format {
    const char *ending; /* of its files */

    /* All that it makes is in the arena, or points into the text. NULL on failure, with the line in `err`. */
    const void *(*parse)(sky_arena *arena, sky_str text, sky_error *err);
} sky_text_format;

/* These two are for a play. What they give stays as it is until Stop, so a system's state may point to it;
 * after a change of the file they give another. NULL on failure, which is remembered and so is cheap. */
const void *sky_sim_read_text(sky_sim *sim, const sky_text_format *format, sky_string *interned,
                              sky_error *err);
const void *sky_sim_read_file(sky_sim *sim, const sky_text_format *format, sky_str reference, sky_error *err);

/* For a tool: the file as it is now, read into the arena. */
const void *sky_format_read_file(const sky_text_format *format, const sky_project *project, sky_str reference,
                                 sky_arena *arena, sky_error *err);

/* The same for a text that is meant to become that file. */
const void *sky_format_read_text(const sky_text_format *format, sky_str path, sky_str text, sky_arena *arena,
                                 sky_error *err);

typedef struct sky_readings {
    sky_index by_text; /* by the address of the interned text */
    struct sky_reading *latest;
} sky_readings;

void sky_readings_free(sky_readings *readings, sky_heap *heap);
