/* Sound. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_audio_system;
