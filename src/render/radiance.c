#include "render/radiance.h"

/* The render targets hold half floats, which end at 65,504. */
#define BRIGHTEST 60000.0f

static float decode(float channel, float strength)
{
    float linear = channel <= 0.04045f ? channel / 12.92f : powf((channel + 0.055f) / 1.055f, 2.4f);
    return linear > 0 && strength > 0 ? fminf(linear * strength, BRIGHTEST) : 0;
}

sky_vec3 sky_radiance(sky_color color, float strength)
{
    return (sky_vec3){decode(color.r, strength), decode(color.g, strength), decode(color.b, strength)};
}

/* Planck's law, up to a constant factor. */
static double glow(double nanometers, double kelvin)
{
    const double second_radiation_constant = 1.4388e7; /* nanometer kelvins */
    return 1 / expm1(second_radiation_constant / (nanometers * kelvin));
}

static float glow_against_daylight(double nanometers, float kelvin)
{
    return (float)(glow(nanometers, fmaxf(kelvin, 1000)) / glow(nanometers, 6500));
}

sky_vec3 sky_kelvin_tint(float kelvin)
{
    sky_vec3 tint = {glow_against_daylight(630, kelvin), glow_against_daylight(532, kelvin),
                     glow_against_daylight(450, kelvin)};
    return sky_vec3_div(tint, fmaxf(tint.x, tint.z));
}
