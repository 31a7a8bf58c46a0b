/* User interfaces: canvases and their widgets. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_ui_system;

/* Whether a text input that is shown has the focus, so that keys are letters. False while editing. */
bool sky_ui_is_typing(sky_sim *sim);
