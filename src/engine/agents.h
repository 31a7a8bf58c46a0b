/* What an engine's clock and its editor need of its agent server. Most are harmless while there is none. */
#pragma once
#include <skywalker/sky_api.h>

#include "mcp/hub.h"

/* As sky_serve_project, in two parts. The second needs a server. */
bool sky_agents_serve_project(SkyEngine *engine, const char *socket_path, const char *scene_path,
                              sky_error *err);
sky_result sky_agents_describe(const SkyEngine *engine);

/* Listens on the editor's socket too, unless another editor does. */
void sky_agents_take_editors_socket(SkyEngine *engine);

/* NULL when there is no server. */
const sky_mcp_hub *sky_agents_hub(const SkyEngine *engine);

/* Answers clients for a part of a frame, unless they have to wait for a drag in the editor. */
void sky_agents_serve(SkyEngine *engine);

/* Whether a client's step is between two of its slices. */
bool sky_agents_are_stepping(const SkyEngine *engine);

/* As sky_mcp_hub_wait, and the editor's pages end the sleep too. */
void sky_agents_wait(const SkyEngine *engine, const int *descriptors, size_t count, int milliseconds);
