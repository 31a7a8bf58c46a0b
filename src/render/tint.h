/* Arithmetic on amounts of light, as radiance.h has them. */
#pragma once
#include "base/geometry.h"

/* Textures hold half floats, which end at 65,504. */
#define SKY_BRIGHTEST 60000.0f

static inline float sky_luminance(sky_vec3 light)
{
    return sky_vec3_dot(light, (sky_vec3){0.2126f, 0.7152f, 0.0722f});
}

static inline sky_vec3 sky_grey(float amount)
{
    return (sky_vec3){amount, amount, amount};
}
