/* How a solid's volume is spread, from which its center of mass and its inertia follow. */
#pragma once
#include "systems/physics/shapes/space.h"

/* Integrals over the volume of 1, of the point p, and of p times p transposed. Those of two solids add. */
typedef struct sky_bulk {
    double volume;
    dvec first;
    dvec second[3];
} sky_bulk;

static inline void bulk_add_square(sky_bulk *bulk, dvec a, dvec b, double weight)
{
    for (int i = 0; i < 3; i++)
        bulk->second[i] = along(bulk->second[i], b, a.at[i] * weight);
}

/* Adds a bulk that is given in a frame, and stretched in it. */
static inline void bulk_add(sky_bulk *sum, const sky_bulk *bulk, const sky_rigid_frame *frame, dvec scale)
{
    const double growth = fabs(scale.x * scale.y * scale.z), volume = bulk->volume * growth;
    const dvec first = times(turn_out(frame, stretch(bulk->first, scale)), growth);
    sum->volume += volume;
    sum->first = along(add(sum->first, first), frame->origin, volume);
    for (int i = 0; i < 3; i++)
        bulk_add_square(sum, frame->axes[i], turn_out(frame, stretch(bulk->second[i], scale)),
                        scale.at[i] * growth);
    bulk_add_square(sum, first, frame->origin, 1);
    bulk_add_square(sum, frame->origin, along(first, frame->origin, volume), 1);
}
