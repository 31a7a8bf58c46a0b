/* Where each sequencer of a play has come to. */
#pragma once
#include "systems/sequences/sequence.h"
#include "systems/sequences/sequences.h"

typedef struct sky_playback {
    sky_id entity;
    uint64_t file; /* a hash of the path that it plays */
    double time;
    bool is_playing;
    bool is_fresh; /* it has been put at that time, and no tick has shown it yet */
    uint64_t told; /* a bit for each kind of fault that has been reported; no tick depends on it */
} sky_playback;

/* By id. */
typedef SKY_ARRAY(sky_playback) sky_playbacks;

/* NULL while editing, and for a sequencer that has yet to run. */
const sky_playback *sky_playback_of(const sky_sim *sim, const sky_entity *entity);

/* Both fail with missing_component, and the first as reading the file does. */
bool sky_sequencer_play(sky_sim *sim, const sky_entity *entity, double from, sky_error *err);
bool sky_sequencer_stop(sky_sim *sim, const sky_entity *entity, sky_error *err);

/* The system's hooks */
bool sky_playbacks_copy(void *to, const void *from);
void sky_playbacks_free(void *state);
size_t sky_playbacks_weigh(const void *state);
void sky_playbacks_hash(const void *state, sky_hasher *hasher);
void sky_playbacks_step(sky_sim *sim, void *state);
sky_json *sky_playbacks_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena);
bool sky_playbacks_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved);
