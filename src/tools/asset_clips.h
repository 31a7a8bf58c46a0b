/* What asset_info and asset_import do for bones and clips. */
#pragma once
#include "media/rig/library.h"
#include "tools/workspace.h"

/* These add `animation` to the result. The second warns instead when the file does not load. */
void sky_describe_library(sky_call *call, const sky_clip_library *library);
void sky_describe_anim_file(sky_call *call, const char *path);

/* Writes the .anim file beside a model, which ends the loan of its library. */
bool sky_import_library(sky_call *call, const char *model, const sky_clip_library *library, sky_error *err);
