/* What scripts said, as part of a tool's result. */
#pragma once
#include "tools/log.h"
#include "tools/tool.h"

/* #4 Hover:12:7: runtime_error [division_by_zero]: division by zero (5 times)
 * False once the text is full. */
bool sky_say_message(sky_call *call, const sky_json *message);

/* Adds `messages` to the JSON, and as many of them as fit to the text. */
void sky_report_transcript(sky_call *call, const sky_transcript *transcript);
