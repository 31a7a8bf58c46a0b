/* The handler of asset_move. */
#pragma once
#include "tools/tool.h"

bool sky_asset_move(sky_call *call, sky_error *err);
