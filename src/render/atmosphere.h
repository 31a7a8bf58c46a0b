/* The sky that sunlight makes as the air scatters it. */
#pragma once
#include "base/geometry.h"

enum { SKY_ATMOSPHERE_SIDE = 32 };

/* Under a white sun of intensity 1. */
typedef struct sky_atmosphere {
    /* A row is the square root of a direction's y, and a column the sine of half its angle from the sun,
     * around the horizon. Both run from 0 to 1, and are densest where the sky changes fastest. */
    sky_vec3 light[SKY_ATMOSPHERE_SIDE][SKY_ATMOSPHERE_SIDE];
    sky_vec3 top, horizon; /* means, for the light on surfaces */
    sky_vec3 sun;          /* what is left of its disc */
} sky_atmosphere;

/* `sun_height` is the y of the direction toward it. */
void sky_atmosphere_make(sky_atmosphere *atmosphere, float sun_height);

/* The light just above the horizon, at a right angle to the sun. */
sky_vec3 sky_atmosphere_beside_sun(float sun_height);
