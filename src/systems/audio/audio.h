/* Sound. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_audio_system;
extern const struct sky_tool_family sky_audio_tools;
