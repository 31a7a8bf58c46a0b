#include "tools/step.h"

#include <inttypes.h>

#include "base/real_time.h"

/* The clock decides only where a slice ends, which no tick can tell. */
#define SLICE_SECONDS 0.004

bool sky_step_start_play(sky_workspace *workspace, sky_error *err)
{
    if (sky_workspace_is_playing(workspace))
        return true;
    if (!sky_workspace_play(workspace, err))
        return false;
    sky_sim_pause(workspace->sim);
    return true;
}

/* One of the `left` that the step still has to run. */
static bool tick(sky_workspace *workspace, uint64_t left, sky_goal *goal, sky_transcript *transcript,
                 sky_error *err)
{
    bool may_be_last = left == 1 || sky_goal_can_end_a_step(goal);
    workspace->log.transcript = transcript;
    bool ok = sky_step_start_play(workspace, err) && sky_workspace_tick(workspace, 1, may_be_last, err);
    workspace->log.transcript = NULL;
    return ok && (sky_sim_is_held(workspace->sim) || sky_goal_test(goal, err));
}

static bool is_cut_short(const sky_workspace *workspace, const sky_goal *goal)
{
    return sky_sim_is_held(workspace->sim) || sky_goal_is_reached(goal);
}

static void move_goal(sky_goal **to, sky_goal **from)
{
    sky_goal_destroy(*to);
    *to = *from;
    *from = NULL;
}

/* A slice has at least one tick, so a play that was started afresh is at another frame too. */
static bool check_play(const sky_workspace *workspace, const sky_step *step, uint64_t ticks, sky_error *err)
{
    if (step->ticks_done == 0 || sky_sim_clock(workspace->sim).frame == step->frame)
        return true;
    sky_error_set(err, SKY_ERR_CANCELLED,
                  "someone else stopped or moved the play after %" PRIu64 " of %" PRIu64 " ticks",
                  step->ticks_done, ticks);
    return sky_hint(err, "this engine is shared; look at the scene before you step again");
}

static bool run_slice(sky_workspace *workspace, sky_step *step, uint64_t ticks, sky_error *err)
{
    if (!check_play(workspace, step, ticks, err))
        return false;
    if (step->ticks_done == 0 && !sky_sim_refresh_sources(workspace->sim, err))
        return false;
    if (step->ticks_done == 0) {
        step->transcript = (sky_transcript){&step->arena, sky_json_array(&step->arena)};
        move_goal(&step->goal, &workspace->goal);
    }
    double end = sky_real_time() + SLICE_SECONDS;
    do {
        if (!tick(workspace, ticks - step->ticks_done, step->goal, &step->transcript, err))
            return false;
    } while (++step->ticks_done < ticks && !is_cut_short(workspace, step->goal) && sky_real_time() < end);
    step->frame = sky_sim_clock(workspace->sim).frame;
    return true;
}

static void hand_over_messages(const sky_step *step, sky_transcript *transcript)
{
    transcript->messages = sky_json_copy(transcript->arena, step->transcript.messages);
    transcript->omitted = step->transcript.omitted;
    transcript->bytes = step->transcript.bytes;
    transcript->arena->failed |= step->arena.failed;
}

static bool run_whole(sky_workspace *workspace, uint64_t ticks, sky_transcript *transcript, sky_error *err)
{
    bool ok = sky_sim_refresh_sources(workspace->sim, err);
    do
        ok = ok && tick(workspace, ticks, workspace->goal, transcript, err);
    while (ok && --ticks > 0 && !is_cut_short(workspace, workspace->goal));
    return ok;
}

static bool run_sliced(sky_workspace *workspace, uint64_t ticks, sky_transcript *transcript, sky_error *err)
{
    sky_step *step = workspace->step;
    step->ticks = ticks;
    bool ok = step->must_wait || run_slice(workspace, step, ticks, err);
    step->unfinished = ok && step->ticks_done < ticks && !is_cut_short(workspace, step->goal);
    if (!step->unfinished)
        hand_over_messages(step, transcript);
    if (ok && step->goal && sky_sim_is_held(workspace->sim))
        move_goal(&workspace->goal, &step->goal); /* for whichever client goes on */
    return ok;
}

/* A step that begins has the workspace's goal. */
static bool run(sky_workspace *workspace, uint64_t ticks, sky_transcript *transcript, sky_error *err)
{
    uint64_t done = workspace->step ? workspace->step->ticks_done : 0;
    uint64_t end_frame = sky_sim_clock(workspace->sim).frame - done + ticks;
    bool ok = (workspace->step ? run_sliced : run_whole)(workspace, ticks, transcript, err);
    if (sky_sim_is_held(workspace->sim))
        workspace->ticks_owed = end_frame - sky_sim_clock(workspace->sim).frame - 1;
    return ok;
}

bool sky_step_run(sky_workspace *workspace, uint64_t ticks, const sky_goal_text *goal,
                  sky_transcript *transcript, sky_error *err)
{
    assert(ticks > 0);
    const sky_step *step = workspace->step;
    if (!step || (step->ticks_done == 0 && !step->must_wait)) {
        sky_step_forget(workspace);
        if (goal && !(workspace->goal = sky_goal_create(workspace->sim, *goal, err)))
            return false;
    }
    return run(workspace, ticks, transcript, err);
}

void sky_step_report(sky_call *call)
{
    sky_workspace *workspace = call->workspace;
    bool is_held = sky_sim_is_held(workspace->sim);
    const sky_goal *goal = workspace->step && !is_held ? workspace->step->goal : workspace->goal;
    if (goal)
        sky_goal_report(goal, call);
    if (!is_held && !workspace->step)
        sky_step_forget(workspace);
}

void sky_step_forget(sky_workspace *workspace)
{
    sky_goal_destroy(workspace->goal);
    workspace->goal = NULL;
    workspace->ticks_owed = 0;
}

bool sky_step_awaits_turn(sky_workspace *workspace)
{
    sky_step *step = workspace->step;
    return step && (step->unfinished = step->must_wait);
}

bool sky_step_is_under_way(const sky_workspace *workspace)
{
    const sky_step *step = workspace->step;
    return step && (step->ticks_done > 0 || step->idle_until > 0);
}

bool sky_step_resume(sky_workspace *workspace, sky_transcript *transcript, sky_error *err)
{
    const sky_step *step = workspace->step;
    if (step && step->idle_until > 0) {
        hand_over_messages(step, transcript);
        return true;
    }
    uint64_t ticks = sky_step_is_under_way(workspace) ? step->ticks : workspace->ticks_owed + 1;
    workspace->ticks_owed = 0;
    return run(workspace, ticks, transcript, err);
}

bool sky_step_await_stop(sky_workspace *workspace, double seconds)
{
    sky_step *step = workspace->step;
    if (!step || step->unfinished)
        return step != NULL;
    if (step->can_idle && step->idle_until == 0 && seconds > 0)
        step->idle_until = sky_real_time() + seconds;
    return step->unfinished = sky_step_idle_seconds(workspace, step) > 0;
}

bool sky_step_come_back(sky_workspace *workspace, uint64_t ticket)
{
    sky_step *step = workspace->step;
    if (step)
        *step = (sky_step){step->must_wait, step->can_idle, true, .idle_until = sky_real_time(),
                           .ticket = ticket};
    return step != NULL;
}

uint64_t sky_step_ticket(const sky_workspace *workspace)
{
    return workspace->step ? workspace->step->ticket : 0;
}

double sky_step_idle_seconds(const sky_workspace *workspace, const sky_step *step)
{
    return step->idle_until == 0 || sky_sim_is_held(workspace->sim)
               ? 0
               : SKY_MAX(step->idle_until - sky_real_time(), 0);
}

void sky_step_reset(sky_step *step)
{
    sky_goal_destroy(step->goal);
    sky_arena_free(&step->arena);
    *step = (sky_step){0};
}
