/* The colors of a finished picture: white balance, and the built-in looks. */
#pragma once
#include "scene/components.h"

/* What the light is multiplied by. It leaves the luminance of grey as it is. */
sky_vec3 sky_white_balance(const sky_environment *environment);

/* Applied to sRGB in this order, by develop.glsl. */
typedef struct sky_look {
    float saturation;
    float punch;                  /* the share of an S-curve; below 0 it flattens */
    sky_vec3 black, white;        /* what those become */
    sky_vec3 shadows, highlights; /* added to the darker and the lighter of the tones between */
} sky_look;

const sky_look *sky_look_of(const sky_environment *environment);
