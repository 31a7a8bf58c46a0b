#include "sim/display/pacer.h"

#include <math.h>

#define TICKS_A_SECOND 60.0
#define LONGEST_FRAME 0.25
#define LONGEST_MEASURED 3600 /* a host may pass infinity */

/* A host that passes 1.0f / 60 means one tick, whichever way that was rounded. */
#define TICK_TOLERANCE 1e-4

uint32_t sky_pacer_advance(sky_pacer *pacer, double seconds)
{
    double played = SKY_MIN(seconds, LONGEST_FRAME);
    pacer->ticks_due += played * TICKS_A_SECOND;
    uint32_t ticks = (uint32_t)(pacer->ticks_due + TICK_TOLERANCE);
    pacer->ticks_due -= ticks;
    pacer->unshown_seconds = SKY_MIN(pacer->unshown_seconds + played, LONGEST_FRAME);
    pacer->is_running = true;
    pacer->has_ticked |= ticks > 0;
    pacer->latest[pacer->frames++ % SKY_PACING_WINDOW] =
        (sky_paced_frame){SKY_MIN(seconds, LONGEST_MEASURED), played, ticks};
    return ticks;
}

void sky_pacer_rest(sky_pacer *pacer)
{
    pacer->ticks_due = pacer->unshown_seconds = 0;
    pacer->is_running = pacer->has_ticked = false;
}

double sky_pacer_alpha(const sky_pacer *pacer)
{
    return pacer->is_running ? SKY_MAX(pacer->ticks_due, 0) : 1;
}

sky_pacing sky_pacer_measure(const sky_pacer *pacer, bool smooth)
{
    sky_pacing pacing = {.frames = SKY_MIN(pacer->frames, SKY_PACING_WINDOW)};
    if (pacing.frames == 0)
        return pacing;
    double seconds = 0, squares = 0;
    for (size_t i = 0; i < pacing.frames; i++) {
        const sky_paced_frame *frame = &pacer->latest[i];
        double error = (smooth ? frame->shown_seconds : frame->ticks / TICKS_A_SECOND) - frame->seconds;
        seconds += frame->seconds;
        squares += error * error;
        pacing.largest_error = SKY_MAX(pacing.largest_error, fabs(error));
    }
    pacing.latest_ticks = pacer->latest[(pacer->frames - 1) % SKY_PACING_WINDOW].ticks;
    pacing.mean_seconds = seconds / (double)pacing.frames;
    pacing.jitter = sqrt(squares / (double)pacing.frames);
    return pacing;
}
