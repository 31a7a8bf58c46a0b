/* Images in main memory. */
#pragma once
#include "base/error.h"

enum { SKY_IMAGE_MAX_SIDE = 16384 };

typedef struct sky_pixel {
    uint8_t r, g, b;
} sky_pixel;

/* Opaque sRGB, in rows from the top. Zero is the empty image. */
typedef struct sky_image {
    int width, height;
    sky_pixel *pixels;
} sky_image;

/* A black image. Fails with invalid_arguments when a side is below 1, and limit_exceeded when it is too long.
 */
bool sky_image_create(sky_image *image, int width, int height, sky_error *err);
void sky_image_free(sky_image *image);

/* Turns the image upside down. */
void sky_image_flip(sky_image *image);

static inline sky_pixel *sky_image_at(const sky_image *image, int x, int y)
{
    assert(x >= 0 && x < image->width && y >= 0 && y < image->height);
    return &image->pixels[(size_t)y * image->width + x];
}
