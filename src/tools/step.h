/* A step of the game that runs in slices, so that a server can listen and answer others in between.
 *
 * The server makes one of these the workspace's `step` and dispatches a call. If it is `unfinished` after
 * that, the server drops the result and later dispatches the same call again, which goes on from there. */
#pragma once
#include "tools/goal.h"
#include "tools/workspace.h"

/* Zero is a step that has not begun. */
typedef struct sky_step {
    bool must_wait; /* set by the server while another step is under way */
    bool can_idle;  /* likewise, when the game can go on while this client waits */
    bool unfinished;
    double idle_until; /* real time; while it is not 0 the call runs no ticks, and only waits for a stop */
    uint64_t ticket;   /* of the work elsewhere that it waits for; or 0 */

    uint64_t ticks, ticks_done;
    uint64_t frame; /* where the last slice left the play */
    sky_goal *goal; /* or NULL */
    sky_transcript transcript;
    sky_arena arena; /* the transcript's */
} sky_step;

/* Starts a paused play, unless there is a play. */
bool sky_step_start_play(sky_workspace *workspace, sky_error *err);

/* Runs `ticks` ticks, in a paused play that it starts if there is none, and gives their messages to
 * `transcript`. It ends early when the debugger holds one, or when it reaches its `goal`, which may be NULL.
 * When the workspace has a `step` it runs one slice, and the last one gives all the messages. Fails with
 * cancelled when the play was stopped or moved between two slices. */
bool sky_step_run(sky_workspace *workspace, uint64_t ticks, const sky_goal_text *goal,
                  sky_transcript *transcript, sky_error *err);

/* Goes on with the tick that the debugger holds, and then with those that its step had left. */
bool sky_step_resume(sky_workspace *workspace, sky_transcript *transcript, sky_error *err);

/* After either of those, adds what the step has to say of its goal. */
void sky_step_report(sky_call *call);

/* Forgets what is left of a step that the debugger cut short. */
void sky_step_forget(sky_workspace *workspace);

/* For a call that runs all its ticks at once: true, leaving it unfinished, while another's step is under way.
 */
bool sky_step_awaits_turn(sky_workspace *workspace);

/* Whether the call has been dispatched before, and has done what it does only once. */
bool sky_step_is_under_way(const sky_workspace *workspace);

/* Keeps a call unfinished until the debugger holds a tick, for at most `seconds` and only where it can idle.
 * True while it is unfinished, for this reason or for its ticks. */
bool sky_step_await_stop(sky_workspace *workspace, double seconds);

/* Keeps a call unfinished while other work goes on, without holding up the game or another's step. False
 * where calls are not sliced. When it is dispatched again, the second gives the ticket back; at first it
 * gives 0. */
bool sky_step_come_back(sky_workspace *workspace, uint64_t ticket);
uint64_t sky_step_ticket(const sky_workspace *workspace);

/* For how long there is no point in dispatching the call again, unless the debugger holds a tick before. */
double sky_step_idle_seconds(const sky_workspace *workspace, const sky_step *step);

/* Makes it zero again. The ticks that it has run stay. */
void sky_step_reset(sky_step *step);
