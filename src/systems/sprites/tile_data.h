/* The `data` of a tilemap's layer: an array of ids, "rle:4*0,2,2", or "b64z:" and packed bytes. */
#pragma once
#include "base/json.h"

/* A cell is an id, 0 for none, and three flips. The diagonal one comes first. */
#define SKY_TILE_FLIP_X 0x80000000u
#define SKY_TILE_FLIP_Y 0x40000000u
#define SKY_TILE_FLIP_DIAGONAL 0x20000000u
#define SKY_TILE_ID 0x1fffffffu

/* Fills `count` cells that are zero. `data` may be NULL or empty. Fails with invalid_tiles. */
bool sky_tiles_decode(uint32_t *cells, size_t count, const sky_json *data, sky_error *err);

/* Appends the cells as runs, each after a comma. */
void sky_tiles_encode(sky_buf *out, const uint32_t *cells, size_t count);
