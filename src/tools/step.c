#include "tools/step.h"

#include <inttypes.h>

#include "base/real_time.h"

/* The clock decides only where a slice ends, which no tick can tell. */
#define SLICE_SECONDS 0.004

static bool start_play(sky_workspace *workspace, sky_error *err)
{
    if (sky_workspace_is_playing(workspace))
        return true;
    if (!sky_sim_play(workspace->sim, workspace->scene, err))
        return false;
    sky_sim_pause(workspace->sim);
    return true;
}

static bool tick(sky_workspace *workspace, uint64_t ticks, sky_transcript *transcript, sky_error *err)
{
    workspace->log.transcript = transcript;
    bool ok = start_play(workspace, err) && sky_workspace_tick(workspace, ticks, err);
    workspace->log.transcript = NULL;
    return ok;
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
    if (step->ticks_done == 0)
        step->transcript = (sky_transcript){&step->arena, sky_json_array(&step->arena)};
    double end = sky_real_time() + SLICE_SECONDS;
    do {
        if (!tick(workspace, 1, &step->transcript, err))
            return false;
    } while (++step->ticks_done < ticks && sky_real_time() < end);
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

bool sky_step_run(sky_workspace *workspace, uint64_t ticks, sky_transcript *transcript, sky_error *err)
{
    sky_step *step = workspace->step;
    if (!step)
        return sky_sim_refresh_sources(workspace->sim, err) && tick(workspace, ticks, transcript, err);
    bool ok = step->must_wait || run_slice(workspace, step, ticks, err);
    step->unfinished = ok && step->ticks_done < ticks;
    if (!step->unfinished)
        hand_over_messages(step, transcript);
    return ok;
}

void sky_step_reset(sky_step *step)
{
    sky_arena_free(&step->arena);
    *step = (sky_step){0};
}
