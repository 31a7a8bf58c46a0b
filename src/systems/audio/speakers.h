/* The sound device, through OpenAL. It opens when there is first something to hear.
 *
 * SKYWALKER_AUDIO chooses it: `auto` is the system's, or none when there is none; `null` is a loopback
 * device, which mixes into memory; `off` is none. */
#pragma once
#include "systems/audio/clip.h"

enum { SKY_SPEAKER_CHANNELS = 64, SKY_LOOPBACK_RATE = 48000 };

typedef struct sky_speakers sky_speakers;

/* How one sound is to be heard now. */
typedef struct sky_sounding {
    uint64_t id; /* a sound with a new one begins */
    const sky_clip *clip;
    double seconds; /* where in the clip it begins */
    float gain, pitch;
    sky_vec3 direction; /* from the listener, who faces -Z; zero for a sound without a place */
    bool loops, is_held;
} sky_sounding;

/* The project's. NULL without memory. */
sky_speakers *sky_speakers_of(const sky_project *project);

/* Opens the device unless that has been tried, and tells whether there is one. */
bool sky_speakers_open(sky_speakers *speakers);

/* "device", "null", "off", "none" when there is no device, or "unopened". */
const char *sky_speakers_state(const sky_speakers *speakers);

/* Makes these the sounds that are heard, and ends all others. At most SKY_SPEAKER_CHANNELS. */
void sky_speakers_sound(sky_speakers *speakers, const sky_sounding *soundings, size_t count);

/* Plays one sound beside those, to its end or until the next. NULL only ends the last. */
void sky_speakers_preview(sky_speakers *speakers, const sky_sounding *sounding);

/* Has a loopback device mix so many stereo frames. Others keep their own time. */
void sky_speakers_mix(sky_speakers *speakers, size_t frames);

/* What it mixed last, left and right in turn. */
const float *sky_speakers_output(const sky_speakers *speakers, size_t *frames);
