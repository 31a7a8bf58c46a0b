/* The built-in plants and stones. They have their natural sizes and colors, stand on y = 0, and are the same
 * on every machine. */
#pragma once
#include "media/model.h"

typedef enum sky_nature {
    SKY_NATURE_GRASS,
    SKY_NATURE_TALL_GRASS,
    SKY_NATURE_FERN,
    SKY_NATURE_FLOWERS,
    SKY_NATURE_PEBBLES,
    SKY_NATURE_SHELL,
    SKY_NATURE_ROCK,
    SKY_NATURE_COUNT,
} sky_nature;

/* Fills the levels, errors and colors of a part that is zero. Free those after a failure too, which is a lack
 * of memory. */
SKY_MUST_CHECK bool sky_nature_build(sky_model_part *part, sky_nature kind);
