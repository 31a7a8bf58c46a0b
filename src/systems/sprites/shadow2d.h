/* The shadows of one 2D light: how far each of its rays goes.
 *
 * A ray ends where it leaves a caster, not where it enters, so casters are lit themselves. */
#pragma once
#include "base/geometry.h"

enum { SKY_SHADOW_RAYS = 1024 }; /* as sprite.glsl has it */

typedef struct sky_shadow2d {
    sky_vec3 light; /* in the world; z does not count here */
    float radius;
    int blur;             /* the widest, in rays to each side */
    const sky_vec3 *ways; /* of the rays, counter-clockwise from +X */

    /* For each ray: its length, then the least and the greatest length within the blur. */
    sky_vec4 *rays;
} sky_shadow2d;

void sky_shadow2d_find_ways(sky_vec3 ways[SKY_SHADOW_RAYS]);

/* Starts with nothing in the way. */
void sky_shadow2d_clear(sky_shadow2d *shadow);

/* Adds an edge of a caster that lies to its left. */
void sky_shadow2d_add_edge(sky_shadow2d *shadow, sky_vec3 from, sky_vec3 to);

/* Adds a polygon that runs either way round, unless the light is inside it. */
void sky_shadow2d_add_outline(sky_shadow2d *shadow, const sky_vec3 *points, size_t count);

/* After the last edge. */
void sky_shadow2d_finish(sky_shadow2d *shadow);
