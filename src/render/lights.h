/* The lights of a picture. */
#pragma once
#include "render/sketch.h"

typedef struct sky_sun {
    sky_vec3 direction; /* toward it */
    sky_vec3 radiance;  /* zero once it has set */
} sky_sun;

sky_sun sky_sun_of(const sky_environment *environment);

/* Any light but the sun. */
typedef struct sky_lamp {
    sky_light light; /* a glow has one made up for it */
    sky_vec3 position;
    sky_vec3 direction;                   /* in which it shines */
    sky_vec3 radiance;                    /* negative for a light that darkens */
    float distance;                       /* from the eye */
    size_t number;                        /* in scene order, and then that of the glows */
    const struct sky_lamp_shadow *shadow; /* or NULL */
} sky_lamp;

typedef SKY_ARRAY(sky_lamp) sky_lamp_list;

typedef struct sky_ball {
    sky_vec3 center;
    float radius;
} sky_ball;

/* Around all that a point or spot light reaches. */
sky_ball sky_lamp_reach(const sky_lamp *lamp);

/* The scene's lights and the sketch's glows whose light can reach the view, nearest first. When there are
 * more than the quality allows it warns. False without memory. */
SKY_MUST_CHECK bool sky_lamps_gather(sky_lamp_list *lamps, const sky_sketch *sketch);
