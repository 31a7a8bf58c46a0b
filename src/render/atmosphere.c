/* Single scattering by air and by haze over a round earth, with a guess at the rest. Lengths are in km. */
#include "render/atmosphere.h"

#include "render/tint.h"

enum { STEPS = 10, SIDE = SKY_ATMOSPHERE_SIDE };

#define EARTH_RADIUS 6360.0f
#define AIR_TOP 50.0f
#define AIR_SCALE_HEIGHT 8.0f
#define HAZE_SCALE_HEIGHT 1.2f
#define HAZE_SCATTERING 0.006f
#define HAZE_FORWARDNESS 0.76f

static const sky_vec3 air_scattering = {0.0058f, 0.0135f, 0.0331f};
static const sky_vec3 air_extinction = {0.0070f, 0.0169f, 0.0333f}; /* ozone's too, which keeps dusk blue */

/* The thickness at sea level that equals a layer from `altitude` out to space, along a ray whose y is
 * `height`: Schüler's approximation of the Chapman function. */
static float thickness(float altitude, float height, float scale_height)
{
    float radius = (EARTH_RADIUS + altitude) / scale_height, level = sqrtf((float)SKY_PI / 2 * radius);
    float upward = level / ((level - 1) * fabsf(height) + 1) * expf(-altitude / scale_height);
    if (height >= 0)
        return upward * scale_height;
    float lowest = radius * sqrtf(fmaxf(1 - height * height, 0));
    return (2 * level * expf(fminf(EARTH_RADIUS / scale_height - lowest, 20)) - upward) * scale_height;
}

static sky_vec3 transmittance(float air, float haze)
{
    sky_vec3 lost = sky_vec3_add(sky_vec3_scale(air_extinction, air), sky_grey(HAZE_SCATTERING * haze));
    return (sky_vec3){expf(-lost.x), expf(-lost.y), expf(-lost.z)};
}

static sky_vec3 sunlight_at(float altitude, float height)
{
    return transmittance(thickness(altitude, height, AIR_SCALE_HEIGHT),
                         thickness(altitude, height, HAZE_SCALE_HEIGHT));
}

/* Light that has been scattered before: it pales the horizon, and lingers after sunset. */
static sky_vec3 skylight(float sun_height)
{
    float day = sun_height > 0 ? 0.12f + 0.88f * sqrtf(sun_height) : 0.12f * expf(30 * sun_height);
    return sky_vec3_scale((sky_vec3){0.020f, 0.034f, 0.060f}, day);
}

static sky_vec3 scattered_light(sky_vec3 ray, sky_vec3 sun)
{
    const float g = HAZE_FORWARDNESS, aligned = sky_vec3_dot(ray, sun), sphere = 4 * (float)SKY_PI;
    const float air_phase = 0.75f * (1 + aligned * aligned) / sphere;
    const float haze_phase = (1 - g * g) / (sphere * powf(1 + g * g - 2 * g * aligned, 1.5f));
    const float rise = EARTH_RADIUS * ray.y;
    const float length = sqrtf(rise * rise + AIR_TOP * (2 * EARTH_RADIUS + AIR_TOP)) - rise;
    const sky_vec3 around = skylight(sun.y);

    sky_vec3 sum = {0};
    float air_before = 0, haze_before = 0;
    for (int i = 0; i < STEPS; i++) {
        /* The steps grow, as the air thins. */
        float middle = ((float)i + 0.5f) / STEPS, far = length * middle * middle;
        float step = length * 2 * middle / STEPS;
        sky_vec3 place = {ray.x * far, EARTH_RADIUS + ray.y * far, ray.z * far};
        float radius = sky_vec3_length(place), altitude = radius - EARTH_RADIUS;
        float air = step * expf(-altitude / AIR_SCALE_HEIGHT),
              haze = step * expf(-altitude / HAZE_SCALE_HEIGHT);

        sky_vec3 direct = sunlight_at(altitude, sky_vec3_dot(place, sun) / radius);
        sky_vec3 by_air = sky_vec3_mul(sky_vec3_scale(air_scattering, air),
                                       sky_vec3_add(sky_vec3_scale(direct, air_phase), around));
        sky_vec3 by_haze =
            sky_vec3_scale(sky_vec3_add(sky_vec3_scale(direct, haze_phase), around), HAZE_SCATTERING * haze);
        sum = sky_vec3_add(sum, sky_vec3_mul(sky_vec3_add(by_air, by_haze),
                                             transmittance(air_before + air / 2, haze_before + haze / 2)));
        air_before += air;
        haze_before += haze;
    }
    return sum;
}

/* A real sky spans more stops than a fixed exposure can show. This brings noon and dusk, and the zenith and
 * the horizon, nearer to each other, and leaves a little blue in the night. */
static sky_vec3 as_the_eye_adapts(sky_vec3 light)
{
    const sky_vec3 night = {0.005f, 0.008f, 0.018f};
    float gain = 1.35f / sqrtf(sky_luminance(light) + 0.004f);
    return sky_vec3_add(sky_vec3_scale(light, gain), night);
}

static sky_vec3 mean_of_row(const sky_atmosphere *atmosphere, int row)
{
    sky_vec3 sum = {0};
    for (int column = 0; column < SIDE; column++)
        sum = sky_vec3_add(sum, atmosphere->light[row][column]);
    return sky_vec3_div(sum, SIDE);
}

static sky_vec3 toward_sun(float height)
{
    return (sky_vec3){sqrtf(fmaxf(1 - height * height, 0)), height, 0};
}

sky_vec3 sky_atmosphere_beside_sun(float sun_height)
{
    return as_the_eye_adapts(scattered_light((sky_vec3){0, 0.06f, 0.998f}, toward_sun(sun_height)));
}

void sky_atmosphere_make(sky_atmosphere *atmosphere, float sun_height)
{
    const sky_vec3 sun = toward_sun(sun_height);
    for (int row = 0; row < SIDE; row++) {
        float height = (float)(row * row) / ((SIDE - 1) * (SIDE - 1)), level = sqrtf(1 - height * height);
        for (int column = 0; column < SIDE; column++) {
            float around = 2 * asinf((float)column / (SIDE - 1));
            sky_vec3 ray = {level * cosf(around), height, level * sinf(around)};
            atmosphere->light[row][column] = as_the_eye_adapts(scattered_light(ray, sun));
        }
    }
    atmosphere->horizon = mean_of_row(atmosphere, SIDE / 4);
    atmosphere->top = mean_of_row(atmosphere, SIDE * 7 / 8);
    atmosphere->sun = sunlight_at(2, sun_height);
}
