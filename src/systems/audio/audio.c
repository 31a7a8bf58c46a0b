#include "systems/audio/audio.h"

const sky_system sky_audio_system = {.name = "audio"};
