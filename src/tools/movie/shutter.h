/* Motion blur: a frame as the mean of the light in several pictures. */
#pragma once
#include "assets/image.h"

/* Zero has gathered nothing. */
typedef struct sky_shutter {
    float *sums; /* of linear light, three for each pixel */
    int count;
} sky_shutter;

/* All the pictures have one size. False without memory. */
SKY_MUST_CHECK bool sky_shutter_add(sky_shutter *shutter, const sky_image *picture);

/* Puts the mean into an image of that size, and starts afresh. */
void sky_shutter_develop(sky_shutter *shutter, sky_image *frame);
void sky_shutter_free(sky_shutter *shutter);
