/* User interfaces: canvases and their widgets. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_ui_system;
