/* The tools that an engine knows, in a fixed order. */
#pragma once
#include "tools/tool.h"

enum { SKY_MAX_LISTED_TOOLS = 40 }; /* some clients take no more */

typedef SKY_ARRAY(const sky_tool *) sky_registry;

/* Fills an empty registry with the core's tools and then these. False without memory. */
bool sky_registry_fill(sky_registry *registry, const sky_component_set *components,
                       const sky_tool_family *const *families, size_t count);

/* NULL, with unknown_tool and a hint, when there is no such tool. */
const sky_tool *sky_registry_find(const sky_registry *registry, sky_str name, sky_error *err);

/* The `tools` array of MCP's tools/list: every tool, or the short list. */
sky_json *sky_registry_list(const sky_registry *registry, bool all, sky_arena *arena);
