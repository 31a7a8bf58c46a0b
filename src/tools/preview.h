/* An edit that is still being dragged. It shows in the scene, each try in place of the last, and only the
 * last reaches the history and the journal.
 *
 * Tools that read see it. Anything else that changes the workspace commits it first. */
#pragma once
#include "tools/dispatch.h"

/* Takes back the preview, and makes this call the new one. The tool must edit the scene and write no file.
 * During a play, which has no history, it is an ordinary call. */
sky_result sky_preview_show(sky_workspace *workspace, sky_str tool, const sky_json *args, const char *actor);

/* Both are harmless when there is none. A commit that fails has cancelled. */
bool sky_preview_commit(sky_workspace *workspace, sky_error *err);
void sky_preview_cancel(sky_workspace *workspace);
