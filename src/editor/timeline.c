#include "editor/timeline.h"

#include <inttypes.h>
#include <stdio.h>

void sky_timeline_forget(sky_timeline *timeline)
{
    sky_tape_free(&timeline->tape);
    timeline->has_tape = false;
}

void sky_timeline_watch(sky_timeline *timeline, const sky_workspace *workspace)
{
    if (timeline->has_tape && !sky_tape_goes_on_from(&timeline->tape, workspace->sim))
        sky_timeline_forget(timeline);
}

uint64_t sky_timeline_end(const sky_timeline *timeline, const sky_workspace *workspace)
{
    return timeline->has_tape ? timeline->tape.end : sky_sim_clock(workspace->sim).frame;
}

static sky_result rewind_to(sky_workspace *workspace, uint64_t frame)
{
    char args[64];
    snprintf(args, sizeof args, "{\"action\": \"rewind\", \"frame\": %" PRIu64 "}", frame);
    return sky_dispatch_text(workspace, sky_str_of("sim_control"), sky_str_of(args), SKY_USER);
}

static sky_result go_to(sky_timeline *timeline, sky_workspace *workspace, uint64_t frame)
{
    if (frame < sky_sim_clock(workspace->sim).frame)
        return rewind_to(workspace, frame);
    sky_error err;
    sky_sim_pause(workspace->sim);
    workspace->stirrings++;
    const bool ok = frame == sky_sim_clock(workspace->sim).frame ||
                    sky_tape_play(&timeline->tape, workspace->sim, frame, &err);
    return ok ? (sky_result){.text = ""} : sky_result_of_error(&err);
}

sky_result sky_timeline_seek(sky_timeline *timeline, sky_workspace *workspace, uint64_t frame)
{
    sky_timeline_watch(timeline, workspace);
    sky_error err;
    if (!timeline->has_tape && !sky_tape_take(&timeline->tape, workspace->sim, &err)) {
        sky_timeline_forget(timeline);
        return sky_result_of_error(&err);
    }
    timeline->has_tape = true;
    sky_result result = go_to(timeline, workspace, SKY_MIN(frame, timeline->tape.end));
    sky_tape_mark(&timeline->tape, workspace->sim);
    if (result.is_error)
        sky_timeline_forget(timeline);
    return result;
}
