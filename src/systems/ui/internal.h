/* What ui.c puts together. */
#pragma once
#include "render/sketch.h"
#include "tools/tool.h"

void sky_ui_paint(sky_sketch *sketch, const void *state);
void sky_ui_take_input(sky_sim *sim, void *state);

extern const sky_tool_family sky_ui_tools;
