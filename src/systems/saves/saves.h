/* Saved games: the entities that `persist`, the game's vars, and all that their scripts need to go on.
 *
 * The slots are the world outside a play. So what scripts learn of them, and how each save or load came out,
 * is recorded as input, and a play that is played back never touches them. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_saves_system;
