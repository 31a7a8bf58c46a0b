/* What an engine's clock needs of its agent server. Each is harmless while there is none. */
#pragma once
#include <skywalker/sky_api.h>

#include "base/common.h"

/* Answers clients for a part of a frame. */
void sky_agents_serve(SkyEngine *engine);

/* Whether a client's step is between two of its slices. */
bool sky_agents_are_stepping(const SkyEngine *engine);

/* As sky_mcp_hub_wait. */
void sky_agents_wait(const SkyEngine *engine, const int *descriptors, size_t count, int milliseconds);
