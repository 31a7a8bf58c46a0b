/* How a play is shown, as parts of a tool's result. */
#pragma once
#include "sim/display/pacer.h"
#include "tools/tool.h"

/* Adds `interpolation`, as {enabled, alpha}, to the call's JSON and returns it. */
sky_json *sky_report_interpolation(sky_call *call);

/* The same with what the latest frame took and the pacing of real time, and a line that says so. */
void sky_report_frames(sky_call *call);

/* {frames, alpha, displayDtMs, ticksLastFrame, jitterMs, jitterMsWithoutInterpolation, maxErrorMs,
 * windowFrames} */
sky_json *sky_pacing_json(sky_arena *arena, const sky_pacer *pacer, bool smooth);
