/* Particles in a picture. */
#pragma once
#include "render/sketch.h"

/* The hook of sky_system. While editing, it shows each emitter as it would be in mid-flow. */
void sky_swarms_paint(sky_sketch *sketch, const void *state);
