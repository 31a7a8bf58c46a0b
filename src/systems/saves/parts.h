/* What the system's table takes from its other files. */
#pragma once
#include "systems/saves/snapshot.h"
#include "tools/tool.h"

extern const sky_builtin_group sky_save_builtins;
extern const sky_tool_family sky_save_tools;

/* The tool save_inspect. */
sky_tool_fn sky_save_inspect;

/* For the tools: checks their `slot`, and that there is a play if they need one. */
bool sky_save_tool_begin(sky_call *call, bool needs_play, sky_transfer *transfer, sky_str *slot,
                         sky_error *err);
