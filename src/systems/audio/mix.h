/* audio.json: the volumes of the buses. */
#pragma once
#include "assets/document.h"
#include "systems/audio/components.h"

#define SKY_MIX_FILE "audio.json"

enum { SKY_LOUDEST = 4, SKY_LONGEST_FADE = 600, SKY_LARGEST_MIX_FILE = 1 << 20 };

typedef struct sky_mix {
    float volumes[SKY_BUSES];
    bool mutes[SKY_BUSES];
    float music_fade; /* in seconds */
} sky_mix;

#define SKY_PLAIN_MIX ((sky_mix){{1, 1, 1, 1, 1, 1}, .music_fade = 1})

/* Changes what {buses, musicFade} names. Fails with invalid_value, and the fault's line in `err`. */
bool sky_mix_apply(sky_mix *mix, const sky_json *json, sky_error *err);

/* The project's. It is the plain one when there is no file, and after a failure. */
bool sky_mix_read(const sky_project *project, sky_mix *mix, sky_error *err);
sky_json *sky_mix_to_json(sky_arena *arena, const sky_mix *mix);
