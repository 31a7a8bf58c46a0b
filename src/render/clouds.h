/* A flat layer of clouds: its pattern, where the wind has taken that, and its colors. */
#pragma once
#include "render/frame.h"

enum { SKY_CLOUD_PATTERN_SIDE = 256 };

/* A tile of noise. Every value of `bank` is as common as any other, so a threshold sets the cover. */
typedef struct sky_cloud_texel {
    uint8_t bank, billow;
} sky_cloud_texel;

void sky_cloud_pattern_make(sky_cloud_texel *texels);

typedef struct sky_clouds {
    float height;             /* above the eye, in tiles of the pattern */
    float offset_x, offset_z; /* the place in the pattern that is overhead */
    sky_vec3 lit, shaded;
} sky_clouds;

/* `sky` is the mean light of the clear sky, and `sun` the sunlight that reaches the clouds. */
sky_clouds sky_clouds_of(const sky_render_frame *frame, sky_vec3 sky, sky_vec3 sun);
