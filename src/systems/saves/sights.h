/* What scripts see of the slots. A tick looks at most once, and records what it sees when that has changed,
 * so a menu may ask in every tick. */
#pragma once
#include "systems/saves/state.h"

/* A map from the name of each slot that has a file to true; or the list of list_saves. It is the caller's to
 * release. False without memory. */
bool sky_sight_get(sky_vm *vm, sky_sight_kind kind, sky_value *sight);

/* Whether an order is a sight from the record, and taking it in. False without memory. */
bool sky_order_is_sight(const sky_json *order);
bool sky_sight_obey(sky_saves *saves, const sky_json *order);
