/* What the compiler found, as a tool's result. */
#pragma once
#include "tools/tool.h"
#include "wander/wander.h"

/* Makes the compiler's report the call's JSON, and adds it to the summary. */
void sky_report_program(sky_call *call, const sky_program *program);

/* A line or two for each, as many as fit. */
void sky_say_diagnostics(sky_call *call, sky_diagnostic_list diagnostics);
