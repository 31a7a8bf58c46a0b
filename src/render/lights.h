/* The lights of a picture. */
#pragma once
#include "render/view.h"
#include "scene/scene.h"
#include "scene/warnings.h"

enum { SKY_MAX_LAMPS = 64 };

typedef struct sky_sun {
    sky_vec3 direction; /* toward it */
    sky_vec3 radiance;  /* zero once it has set */
} sky_sun;

sky_sun sky_sun_of(const sky_environment *environment);

/* A light component, laid out as the shaders read it. */
typedef struct sky_lamp {
    sky_vec3 position;
    float range;        /* 0 for a directional light */
    sky_vec3 direction; /* in which it shines */
    float size_squared; /* of an inverse-square light; 0 for the smooth falloff */
    sky_vec3 radiance;  /* negative for a light that darkens */
    float specular;
    float cos_outer, cos_inner; /* of the cone; below -1 for a light that has none */
    int32_t layers;
    float priority; /* the lowest are kept */
} sky_lamp;

typedef struct sky_lamp_list {
    sky_lamp items[SKY_MAX_LAMPS];
    int count;
} sky_lamp_list;

/* The lamps whose light can reach the view. When there are too many it keeps the nearest, and warns. */
void sky_lamps_gather(sky_lamp_list *lamps, sky_scene *scene, const sky_view *view, sky_warnings *warnings);
