/* Fits fixed ticks into the frames of a display, and measures how evenly that goes. */
#pragma once
#include "base/common.h"

enum { SKY_PACING_WINDOW = 240 };

typedef struct sky_paced_frame {
    double seconds;
    double shown_seconds; /* by how much a smooth picture went on */
    uint32_t ticks;
} sky_paced_frame;

/* Zero is at rest. */
typedef struct sky_pacer {
    double ticks_due;       /* the real time, in ticks, that has not been played yet */
    double unshown_seconds; /* since a frame was last drawn */
    bool is_running, has_ticked;
    uint64_t frames;
    sky_paced_frame latest[SKY_PACING_WINDOW]; /* a ring */
} sky_pacer;

/* Counts a frame of this length, and gives the ticks that are due. After a stall it gives those of a quarter
 * of a second, so that the game falls behind instead of racing. */
uint32_t sky_pacer_advance(sky_pacer *pacer, double seconds);

/* For when real time stops moving the game. The measurements stay. */
void sky_pacer_rest(sky_pacer *pacer);

/* How far real time is into the next tick, from 0 to 1. At rest it is 1. */
double sky_pacer_alpha(const sky_pacer *pacer);

/* Over the frames in the window. An error is the difference between a frame's length and the time that its
 * picture went on by, and jitter is their root mean square. */
typedef struct sky_pacing {
    size_t frames;
    uint32_t latest_ticks;
    double mean_seconds;
    double jitter, largest_error; /* in seconds */
} sky_pacing;

/* For a picture that is interpolated, or one that shows only ticks. */
sky_pacing sky_pacer_measure(const sky_pacer *pacer, bool smooth);
