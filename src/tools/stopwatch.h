/* How long a tool has worked, for its report. Systems have no other way to a clock, and no tick may use it.
 */
#pragma once

typedef struct sky_stopwatch {
    double started;
} sky_stopwatch;

sky_stopwatch sky_stopwatch_start(void);
double sky_stopwatch_seconds(sky_stopwatch watch);
