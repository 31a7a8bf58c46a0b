/* Particles, on the CPU. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_particles_system;
extern const struct sky_tool_family sky_fx_tools;
