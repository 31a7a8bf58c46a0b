#include "assets/image.h"

#include <stdlib.h>

_Static_assert(sizeof(sky_pixel) == 3, "OpenGL and libpng take rows of pixels as packed bytes");

bool sky_image_create(sky_image *image, int width, int height, sky_error *err)
{
    if (width < 1 || height < 1)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "an image cannot be %dx%d pixels", width, height);
    if (width > SKY_IMAGE_MAX_SIDE || height > SKY_IMAGE_MAX_SIDE)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED,
                        "an image of %dx%d is past the limit of %d pixels a side", width, height,
                        SKY_IMAGE_MAX_SIDE);

    sky_pixel *pixels = calloc((size_t)width * height, sizeof(*pixels));
    if (!pixels)
        return sky_fail_memory(err);
    *image = (sky_image){width, height, pixels};
    return true;
}

void sky_image_free(sky_image *image)
{
    free(image->pixels);
    *image = (sky_image){0};
}

void sky_image_flip(sky_image *image)
{
    for (int y = 0; y < image->height / 2; y++) {
        sky_pixel *upper = sky_image_at(image, 0, y), *lower = sky_image_at(image, 0, image->height - 1 - y);
        for (int x = 0; x < image->width; x++) {
            sky_pixel kept = upper[x];
            upper[x] = lower[x];
            lower[x] = kept;
        }
    }
}
