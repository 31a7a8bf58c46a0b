/* What each quality spends on meshes, lights and shadows. */
#pragma once
#include "render/style.h"

typedef struct sky_budget {
    float detail_error;    /* pixels by which a coarser mesh may stray */
    float smallest_caster; /* a mesh with a radius of fewer pixels casts no shadow */
    int cascades;
    float shadow_reach; /* meters, at least, unless the environment says how far */
    int map_shrink;     /* divides the side of shadow maps */
    bool soft_shadows;
    size_t lamps, shadowed_lamps;
} sky_budget;

static inline const sky_budget *sky_budget_of(sky_quality quality)
{
    static const sky_budget budgets[] = {
        [SKY_QUALITY_FULL] = {0.5f, 0.5f, 4, 250, 1, true, 1024, 64},
        [SKY_QUALITY_BALANCED] = {1, 1.5f, 3, 150, 1, false, 512, 8},
        [SKY_QUALITY_FAST] = {2, 4, 2, 60, 2, false, 256, 2},
    };
    return &budgets[quality];
}
