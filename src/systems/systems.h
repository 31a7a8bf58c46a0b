/* The engine's systems. */
#pragma once
#include "sim/system.h"

/* In the order of a tick, ending in NULL. A system may include those before it. */
extern const sky_system *const sky_systems[];
