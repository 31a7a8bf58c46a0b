/* Curved patches, which every plant and stone is made of. */
#pragma once
#include "assets/mesh.h"
#include "base/color.h"
#include "base/random.h"

/* One detail level in the making. */
typedef struct sky_garden {
    int detail;
    sky_mesh_data mesh;
    SKY_ARRAY(sky_color) colors;
    bool failed; /* for lack of memory */
} sky_garden;

typedef struct sky_patch_point {
    sky_vec3 position;
    sky_vec3 color; /* sRGB */
} sky_patch_point;

typedef struct sky_patch {
    /* Both run from 0 to 1. Seen from the front, u goes to the right and v up. */
    sky_patch_point (*at)(const void *shape, float u, float v);
    const void *shape;
    int columns, rows;
    bool has_back;
    float uplift; /* bends normals toward the sky, so that thin leaves are not dark on one side */
    float blur;   /* the step in u and v that normals are evened out over, for a patch that goes on past its
                     edges */
} sky_patch;

/* What lies below y = 0 is pressed flat. */
void sky_garden_add(sky_garden *garden, sky_patch patch);

static inline float sky_between(sky_random *random, float low, float high)
{
    return low + (high - low) * sky_random_unit(random);
}

/* Of length 1, at a heading about Y and a tilt away from straight up, in degrees. */
sky_vec3 sky_leaning(float heading, float tilt);

/* The place of one of `count` things that cover a disk evenly, as the seeds of a sunflower do. */
sky_vec3 sky_sown(int index, int count, float radius);
#define SKY_GOLDEN_DEGREES 137.508f

/* plants.c */
void sky_grow_grass(sky_garden *garden);
void sky_grow_tall_grass(sky_garden *garden);
void sky_grow_fern(sky_garden *garden);
void sky_grow_flowers(sky_garden *garden);

/* stones.c */
void sky_grow_pebbles(sky_garden *garden);
void sky_grow_shell(sky_garden *garden);
void sky_grow_rock(sky_garden *garden);
