/* Sequences: cutscenes in .sequence.json files, which an entity's `sequencer` plays. */
#pragma once
#include "sim/system.h"

typedef struct sky_sequencer {
    sky_string *sequence;
    bool play_on_start, loop, preview;
    float speed, time;
} sky_sequencer;

extern const sky_component_def sky_sequencer_def;
extern const sky_system sky_sequences_system;
