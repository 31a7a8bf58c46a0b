/* World text, and the shaping that UI shares. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_text_system;
