/* How evenly a number or a vector moves from frame to frame. */
#pragma once
#include "base/json.h"

/* Zero has seen nothing. */
typedef struct sky_jitter {
    size_t points;
    double point[3], steps[2]; /* the latest, and the two distances that led there */
    double distance, squares;  /* the sums of all steps, and of their bumps squared */
} sky_jitter;

/* Takes the next frame's value. Anything but a number or three of them is passed over. */
void sky_jitter_add(sky_jitter *jitter, const sky_json *value);

/* A bump is by how much a step differs from the mean of its neighbours. This is their root mean square over
 * the mean step: 0 for even motion, and 2 when every other frame stands still. */
double sky_jitter_measure(const sky_jitter *jitter);
