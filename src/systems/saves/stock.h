/* The behaviors that an entity has from its scene's file or its prefab. One that is recreated takes them from
 * there again, so that an update of the game reaches it. */
#pragma once
#include "sim/sim.h"

#define SKY_STOCK_KEY "stockBehaviors"

/* `original` is the entity in its scene's file, or NULL. */
bool sky_has_stock_behaviors(sky_sim *sim, const sky_entity *entity, const sky_entity *original);

/* Leaves it as it is when the file no longer has it. Fails only without memory. */
bool sky_take_stock_behaviors(sky_sim *sim, sky_entity *entity, const sky_entity *original, sky_error *err);
