/* The `audio` and `listener` components. Their field tables give each member's meaning, default and range. */
#pragma once
#include "scene/field.h"

enum { SKY_BUS_MASTER, SKY_BUS_MUSIC, SKY_BUS_SFX, SKY_BUS_AMBIENCE, SKY_BUS_VOICE, SKY_BUS_UI, SKY_BUSES };
enum { SKY_ROLLOFF_INVERSE, SKY_ROLLOFF_LINEAR, SKY_ROLLOFF_EXPONENTIAL, SKY_ROLLOFF_NONE };

extern const char *const sky_bus_names[]; /* ends in NULL */

typedef struct sky_sound_source {
    sky_string *clip;
    float volume, pitch, min_distance, max_distance, rolloff_factor, doppler;
    int32_t rolloff, bus;
    bool loop, play_on_start, spatial;
} sky_sound_source;

typedef struct sky_ear {
    float volume;
    bool enabled;
} sky_ear;

extern const sky_component_def sky_sound_source_def, sky_ear_def;

/* The share of a source's volume that is heard so many meters away. */
float sky_rolloff_gain(const sky_sound_source *source, float distance);
