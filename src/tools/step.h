/* A step of the game that runs in slices, so that a server can listen and answer others in between.
 *
 * The server makes one of these the workspace's `step` and dispatches a call. If it is `unfinished` after
 * that, the server drops the result and later dispatches the same call again, which goes on from there. */
#pragma once
#include "tools/workspace.h"

/* Zero is a step that has not begun. */
typedef struct sky_step {
    bool must_wait; /* set by the server while another step is under way */
    bool unfinished;

    uint64_t ticks_done;
    uint64_t frame; /* where the last slice left the play */
    sky_transcript transcript;
    sky_arena arena; /* the transcript's */
} sky_step;

/* Runs `ticks` ticks, in a paused play that it starts if there is none, and gives their messages to
 * `transcript`. When the workspace has a `step` it runs one slice, and the last one gives all the messages.
 * Fails with cancelled when the play was stopped or moved between two slices. */
bool sky_step_run(sky_workspace *workspace, uint64_t ticks, sky_transcript *transcript, sky_error *err);

/* Makes it zero again. The ticks that it has run stay. */
void sky_step_reset(sky_step *step);
