/* Render layers by the names that game.json gives them. It is here because this system reads that file in a
 * play. */
#pragma once
#include "wander/builtin.h"

sky_builtin_fn sky_layer_mask_builtin;
