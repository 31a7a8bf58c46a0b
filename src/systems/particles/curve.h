/* A number or a color over a particle's life, written as stops: "1@0 0.5@0.2 0@1", "#fff@0 #f000@1". */
#pragma once
#include "base/color.h"
#include "base/error.h"

enum { SKY_MOST_STOPS = 16 };

typedef struct sky_curve {
    struct sky_stop {
        float at;
        sky_color value; /* a number is in all four channels */
    } stops[SKY_MOST_STOPS];
    int count;
} sky_curve;

/* An empty text leaves the curve as it is. So does a failure, which is invalid_value and names the field. */
bool sky_curve_parse(sky_curve *curve, sky_str text, const char *field, sky_error *err);

/* White when it has no stops. */
sky_color sky_curve_at(const sky_curve *curve, float at);
