/* Colors as amounts of light: linear red, green and blue in a vector's x, y and z. */
#pragma once
#include "base/color.h"
#include "base/geometry.h"

/* Decodes sRGB and multiplies by `strength`. The result is finite and not negative, whatever goes in. */
sky_vec3 sky_radiance(sky_color color, float strength);

/* The light of a glowing black body, with 1 in its strongest channel: white at 6,500 kelvin, redder below and
 * bluer above. */
sky_vec3 sky_kelvin_tint(float kelvin);
