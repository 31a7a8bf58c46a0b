/* An equirectangular picture of the surroundings, and the light that it gives.
 *
 * Before it is turned, the middle of the picture lies toward -Z, and the right of that toward +X. */
#pragma once
#include "assets/shelf.h"
#include "base/geometry.h"

enum { SKY_PANORAMA_BLURS = 6, SKY_PANORAMA_HARMONICS = 9 };

/* Linear light, in rows from the top. */
typedef struct sky_light_map {
    int width, height;
    sky_vec3 *texels;
} sky_light_map;

typedef struct sky_panorama {
    sky_light_map picture;

    /* These leave out the sun, whose light comes from the environment's own, with shadows. */
    sky_light_map blurs[SKY_PANORAMA_BLURS]; /* each half the size of the last, and twice as blurred */
    sky_vec3
        harmonics[SKY_PANORAMA_HARMONICS]; /* of the mean light on a surface, as environment.glsl sums them */

    sky_vec3 toward_brightest;
    uint64_t serial;
} sky_panorama;

/* As sky_texture_get. */
const sky_panorama *sky_panorama_get(const sky_project *project, sky_str reference, sky_error *err);
