/* The debugger's state, as parts of a tool's result. */
#pragma once
#include "base/suggest.h"
#include "sim/debug/debugger.h"
#include "tools/tool.h"

/* What the scene's behaviors make of a breakpoint. */
typedef struct sky_placement {
    uint32_t line;     /* where it stops; 0 when it has no place yet */
    bool knows_script; /* there is one of its name */
    bool compiles;     /* and some script of that name has no errors */
    sky_suggestion near_name;
} sky_placement;

sky_placement sky_place_breakpoint(sky_call *call, const sky_breakpoint *breakpoint);

/* Fills `json` with the breakpoint, and says it in a line. */
void sky_report_breakpoint(sky_call *call, const sky_breakpoint *breakpoint, const sky_placement *placement,
                           sky_json *json);

/* Adds `breakpoints` and `breakOnError` to the call's JSON. */
void sky_report_breakpoints(sky_call *call);

/* Adds {paused, reason, breakpoint?, message?, where} to `json`, and says it. A tick must be held. */
void sky_report_stop(sky_call *call, sky_json *json);

/* `fn twice, Script:4` and the text of that line. */
void sky_say_frame(sky_call *call, const char *lead, const sky_json *frame, size_t index);

/* Ends a debugger's tool, whose result always has `warnings`. Always true. */
bool sky_debug_done(sky_call *call);
