/* How a move spreads over its time, and smooth ways through points. */
#pragma once
#include "base/json.h"

typedef enum sky_ease_kind {
    SKY_EASE_LINEAR,
    SKY_EASE_STEP,
    SKY_EASE_SMOOTH,
    SKY_EASE_IN,
    SKY_EASE_OUT,
    SKY_EASE_AUTO, /* linear in itself: a key with it bends the way through its neighbors */
    SKY_EASE_BEZIER,
} sky_ease_kind;

typedef struct sky_ease {
    sky_ease_kind kind;
    double handles[4]; /* x1, y1, x2 and y2, as in CSS */
} sky_ease;

/* NULL leaves `ease` as it is. Fails with invalid_arguments. */
bool sky_ease_read(sky_ease *ease, const sky_json *json, sky_error *err);

/* How much of a move is made when this part of its time, 0 to 1, has passed. */
double sky_ease_apply(const sky_ease *ease, double part);

/* A part of the way from points[1] to points[2], on the Catmull-Rom curve that passes all four at these
 * rising times. At an end of the curve, repeat that point and its time. */
sky_vec3 sky_curve_point(const sky_vec3 points[4], const double times[4], double part);

static inline sky_vec3 sky_line_point(sky_vec3 from, sky_vec3 to, double part)
{
    return sky_vec3_add(from, sky_vec3_scale(sky_vec3_sub(to, from), (float)part));
}
