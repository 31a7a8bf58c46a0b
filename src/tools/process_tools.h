/* What sim_control shares with process_info. */
#pragma once
#include "sim/sim.h"
#include "tools/tool.h"

/* Adds {paused, timeScale, pausedThisTick, timeScaleThisTick, hitStopLeft?} to an object. */
void sky_add_pace(sky_arena *arena, sky_clock clock, sky_json *game);

/* Says how the game's clock runs, unless that is at full speed. */
void sky_say_pace(sky_call *call, sky_clock clock);
