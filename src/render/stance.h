/* Stances: the poses that systems give to shapes with bones. */
#pragma once
#include "render/shape.h"
#include "sim/sim.h"

typedef struct sky_stance {
    uint64_t digest;          /* shapes of one model that share it look alike */
    const sky_affine *places; /* as media/rig/skin.h takes them */
    sky_vec3 center, extent;  /* of the model's bounds in this pose */
} sky_stance;

/* Asks for poses, and holds them. Zero but for `sim` is a fresh one. */
typedef struct sky_poser {
    const sky_sim *sim; /* whose play is shown; NULL while editing */
    sky_arena arena;
} sky_poser;

/* Gives the shape a stance and a box to match, if it has bones and a system poses them. False without memory.
 */
SKY_MUST_CHECK bool sky_shape_pose(sky_shape *shape, sky_poser *poser, const sky_scene *scene);

static inline void sky_poser_free(sky_poser *poser)
{
    sky_arena_free(&poser->arena);
}
