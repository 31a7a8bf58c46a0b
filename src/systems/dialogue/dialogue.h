/* Dialogue: branching talks, and the box that shows them. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_dialogue_system;
