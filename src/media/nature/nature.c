#include "media/nature/nature.h"

#include "media/nature/patch.h"

enum { LEVELS = 3 };

static const struct {
    void (*grow)(sky_garden *garden);
    float errors[LEVELS];
} kinds[SKY_NATURE_COUNT] = {
    [SKY_NATURE_GRASS] = {sky_grow_grass, {0, 0.006f, 0.016f}},
    [SKY_NATURE_TALL_GRASS] = {sky_grow_tall_grass, {0, 0.009f, 0.025f}},
    [SKY_NATURE_FERN] = {sky_grow_fern, {0, 0.008f, 0.025f}},
    [SKY_NATURE_FLOWERS] = {sky_grow_flowers, {0, 0.005f, 0.015f}},
    [SKY_NATURE_PEBBLES] = {sky_grow_pebbles, {0, 0.004f, 0.012f}},
    [SKY_NATURE_SHELL] = {sky_grow_shell, {0, 0.002f, 0.006f}},
    [SKY_NATURE_ROCK] = {sky_grow_rock, {0, 0.007f, 0.025f}},
};

bool sky_nature_build(sky_model_part *part, sky_nature kind)
{
    part->level_count = LEVELS;
    for (int level = 0; level < LEVELS; level++) {
        sky_garden garden = {level};
        kinds[kind].grow(&garden);
        part->levels[level] = garden.mesh;
        part->colors[level] = garden.colors.items;
        part->errors[level] = kinds[kind].errors[level];
        if (garden.failed)
            return false;
    }
    return true;
}
