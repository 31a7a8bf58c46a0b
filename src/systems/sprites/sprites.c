#include "systems/sprites/sprites.h"

const sky_system sky_sprites_system = {.name = "sprites"};
