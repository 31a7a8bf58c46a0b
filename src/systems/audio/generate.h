/* The tool audio_generate. */
#pragma once
#include "tools/tool.h"

extern const sky_param sky_audio_generate_params[];
sky_tool_fn sky_audio_generate;
