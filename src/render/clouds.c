#include "render/clouds.h"

#include "render/tint.h"

enum { SIDE = SKY_CLOUD_PATTERN_SIDE, TEXELS = SIDE * SIDE, LEVELS = 256 };

/* At a cloudScale of 1. */
#define TILE_METERS 16000.0

static uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

/* The slope of a corner of the lattice, at this offset from it. */
static float corner(int cells, int x, int y, float dx, float dy)
{
    uint32_t bits = scramble((uint32_t)((cells * SIDE + y % cells) * SIDE + x % cells));
    return ((float)(bits & 0xffff) / 32768 - 1) * dx + ((float)(bits >> 16) / 32768 - 1) * dy;
}

static float ease(float from, float to, float t)
{
    return from + (to - from) * t * t * (3 - 2 * t);
}

/* Perlin's noise, with this many cells across the tile. */
static float noise(int texel, int cells)
{
    int along = texel % SIDE * cells, down = texel / SIDE * cells, x = along / SIDE, y = down / SIDE;
    float u = (float)(along % SIDE) / SIDE, v = (float)(down % SIDE) / SIDE;
    return ease(ease(corner(cells, x, y, u, v), corner(cells, x + 1, y, u - 1, v), u),
                ease(corner(cells, x, y + 1, u, v - 1), corner(cells, x + 1, y + 1, u - 1, v - 1), u), v);
}

static uint8_t to_byte(float share)
{
    return (uint8_t)SKY_CLAMP(share * LEVELS, 0, LEVELS - 1);
}

void sky_cloud_pattern_make(sky_cloud_texel *texels)
{
    for (int i = 0; i < TEXELS; i++) {
        float bank = noise(i, 5) + 0.8f * noise(i, 11) + 0.45f * noise(i, 23) + 0.2f * noise(i, 47);
        float billow = fabsf(noise(i, 13)) + 0.6f * fabsf(noise(i, 29)) + 0.35f * fabsf(noise(i, 61));

        /* The sum is about normally distributed, and the error function spreads that evenly. */
        texels[i] = (sky_cloud_texel){to_byte(0.5f + 0.5f * erff(bank * 2.4f)), to_byte(billow * 1.4f)};
    }
}

static float place_in_tile(double meters, double tile)
{
    return (float)(meters / tile - floor(meters / tile));
}

sky_clouds sky_clouds_of(const sky_render_frame *frame, sky_vec3 sky, sky_vec3 sun)
{
    const sky_environment *environment = frame->environment;
    const double tile = TILE_METERS * environment->cloud_scale,
                 drift = environment->cloud_speed * frame->time;
    float wind_x, wind_z;
    sky_sincos_degrees(environment->wind_direction, &wind_x, &wind_z);

    /* A "sun" over a dark sky is the moon, and must not turn the clouds as white as day. */
    const float daylight = sky_luminance(sky);
    sun = sky_vec3_scale(sun, fminf(0.5f, 2.5f * daylight / fmaxf(sky_luminance(sun), 1e-6f)));
    const float gloom = 1 / (1 + environment->cloud_thickness * environment->clouds / 4000);
    const sky_vec3 around = sky_vec3_lerp(sky, sky_grey(daylight), 0.45f);
    return (sky_clouds){
        .height = (float)(fmaxf(environment->cloud_height - frame->view.eye.y, 50) / tile),
        .offset_x = place_in_tile(frame->view.eye.x - wind_x * drift, tile),
        .offset_z = place_in_tile(frame->view.eye.z - wind_z * drift, tile),
        .lit = sky_vec3_add(around, sky_vec3_scale(sun, 1 - 0.6f * powf(environment->clouds, 3))),
        .shaded = sky_vec3_scale(sky_vec3_add(around, sky_vec3_scale(sun, 0.12f)), gloom),
    };
}
