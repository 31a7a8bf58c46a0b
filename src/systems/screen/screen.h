/* Between the screen and the world, for scripts. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_screen_system;
