/* The edits that crashed engines left unsaved: telling of them, and scene_recover. */
#pragma once
#include "tools/tool.h"

/* Warns of the journals that were left for the open scene. Call it when that scene has just been opened. */
void sky_offer_recovery(sky_call *call);

/* Warns, if they are still there, that the call goes on without them. */
void sky_remind_of_recovery(sky_call *call);

bool sky_recover_scene(sky_call *call, sky_error *err);
