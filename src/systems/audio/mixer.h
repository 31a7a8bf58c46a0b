/* From a play's soundscape to the speakers. */
#pragma once
#include "systems/audio/soundscape.h"
#include "systems/audio/speakers.h"

/* The product of a bus's volume and the master's. `scape` may be NULL. */
float sky_bus_gain(const sky_mix *mix, const sky_soundscape *scape, int32_t bus);

/* The `present` of sky_system. A loopback device mixes the ticks since the last call. */
void sky_mixer_present(sky_sim *sim, void *state);
