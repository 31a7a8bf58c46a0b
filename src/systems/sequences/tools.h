/* What the tools for sequences share. */
#pragma once
#include "assets/document.h"
#include "systems/sequences/staging.h"

#define SKY_SEQUENCE_PARAM \
    { \
        "sequence", SKY_ARG_ANY, "The path of a .sequence.json, or an entity that has a sequencer.", \
            .required = true, .mostly_text = true \
    }

extern const sky_tool_family sky_sequence_tools;

/* The file that the argument `sequence` names, as it is now. */
typedef struct sky_open_sequence {
    sky_sequence_choice choice;
    sky_document file;
    const sky_sequence *sequence;
    bool was_there; /* before the call */
} sky_open_sequence;

/* report.c */

bool sky_sequence_open(sky_open_sequence *open, sky_call *call, sky_error *err);

/* Reads the file's JSON, which the call has changed, checks the values of its tracks, and writes it. */
bool sky_sequence_store(sky_open_sequence *open, sky_call *call, sky_error *err);

/* Puts {path, name, length, tracks} in the result, and warns of what the scene lacks for it. */
void sky_sequence_report(const sky_open_sequence *open, sky_call *call);

/* keying.c */
extern const sky_param sky_sequence_key_params[], sky_sequence_shot_params[];
bool sky_sequence_key(sky_call *call, sky_error *err);
bool sky_sequence_camera_shot(sky_call *call, sky_error *err);
