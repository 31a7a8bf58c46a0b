/* The nodes of ui_create, as patches for entities. */
#pragma once
#include "base/json.h"

/* A patch for sky_entity_patch, with a `name`. It leaves out the children, having checked that they are a
 * list. NULL on failure. */
sky_json *sky_ui_node_patch(sky_arena *arena, const sky_json *node, sky_error *err);
