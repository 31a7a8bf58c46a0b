/* The 2D lights of one picture, and the table in which the brush finds them. */
#pragma once
#include "render/bounds.h"
#include "render/sketch.h"
#include "systems/sprites/shadow2d.h"
#include "systems/sprites/state.h"

enum { SKY_MOST_2D_LIGHTS = 96, SKY_MOST_2D_SHADOWS = 32 }; /* in view */

/* Zero is a scene without 2D lights. It lives in the sketch's arena. */
typedef struct sky_lighting2d {
    const sky_texture *table;
    sky_vec3 circles[SKY_MOST_2D_LIGHTS]; /* x, y and the radius */
    size_t count;
    sky_shadow2d shadows[SKY_MOST_2D_SHADOWS];
    size_t shadow_count;
} sky_lighting2d;

/* Also paints the halos. Bands are dithered in squares of `grain` meters. `state` may be NULL. */
void sky_lighting2d_gather(sky_lighting2d *lighting, sky_sketch *sketch, const sky_2d_state *state,
                           float grain);

/* A bit for each light that may reach these bounds, 24 to a number. */
sky_vec4 sky_lighting2d_mask(const sky_lighting2d *lighting, const sky_bounds *bounds);

/* Whether a circle in the XY plane touches these bounds. */
static inline bool sky_circle_reaches(sky_vec3 center, float radius, const sky_bounds *bounds)
{
    const float x = center.x - SKY_CLAMP(center.x, bounds->min.x, bounds->max.x);
    const float y = center.y - SKY_CLAMP(center.y, bounds->min.y, bounds->max.y);
    return x * x + y * y < radius * radius;
}
