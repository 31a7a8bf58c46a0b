/* 2D: sprites and their animation, tilemaps, 2D lights and the 2D camera. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_sprites_system;

/* For sprites.c */
extern const sky_builtin_group sky_2d_builtins;
extern const struct sky_tool_family sky_tilemap_tools;
