/* The effects that fx_create makes. */
#pragma once
#include "base/geometry.h"

enum { SKY_MOST_EFFECT_PARTS = 3 };

typedef struct sky_effect_part {
    const char *name;   /* of a child; NULL for the first part, which is the effect's own entity */
    const char *fields; /* of its component: JSON, with ' for " */
    float height;       /* above the effect's position, or its parent */
} sky_effect_part;

typedef struct sky_effect {
    sky_effect_part parts[SKY_MOST_EFFECT_PARTS];
    float water; /* the side of a mesh of water that stands in place of an emitter; else 0 */
} sky_effect;

/* In the same order. The names end in NULL. */
extern const char *const sky_effect_names[];
extern const sky_effect sky_effects[];
