#include "tools/movie/shutter.h"

#include <stdlib.h>

#include "render/radiance.h"

enum { LEVELS = 256 };

static void fill_light(float light[LEVELS])
{
    for (int level = 0; level < LEVELS; level++)
        light[level] = sky_radiance((sky_color){(float)level / (LEVELS - 1)}, 1).x;
}

static size_t channels_of(const sky_image *image)
{
    return sizeof(sky_pixel) * image->width * image->height;
}

bool sky_shutter_add(sky_shutter *shutter, const sky_image *picture)
{
    size_t count = channels_of(picture);
    if (!shutter->sums && !(shutter->sums = calloc(count, sizeof(float))))
        return false;
    float light[LEVELS];
    fill_light(light);
    const uint8_t *levels = (const uint8_t *)picture->pixels;
    for (size_t i = 0; i < count; i++)
        shutter->sums[i] += light[levels[i]];
    shutter->count++;
    return true;
}

/* The nearest level, so that what stands still keeps exactly its color. */
static uint8_t level_of(float value, const float light[LEVELS])
{
    int level = 0;
    for (int stride = LEVELS / 2; stride > 0; stride /= 2)
        if (light[level + stride - 1] + light[level + stride] < 2 * value)
            level += stride;
    return (uint8_t)level;
}

void sky_shutter_develop(sky_shutter *shutter, sky_image *frame)
{
    float light[LEVELS];
    fill_light(light);
    uint8_t *levels = (uint8_t *)frame->pixels;
    for (size_t i = 0, count = channels_of(frame); i < count; i++) {
        levels[i] = level_of(shutter->sums[i] / (float)shutter->count, light);
        shutter->sums[i] = 0;
    }
    shutter->count = 0;
}

void sky_shutter_free(sky_shutter *shutter)
{
    free(shutter->sums);
    *shutter = (sky_shutter){0};
}
