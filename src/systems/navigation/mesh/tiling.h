/* Which pieces have a say in which tile, and the limits of a bake. */
#pragma once
#include "systems/navigation/mesh/piece.h"

typedef SKY_ARRAY(const sky_nav_piece *) sky_nav_pieces;

/* One piece in one tile. */
typedef struct sky_nav_share {
    int32_t x, z;
    const sky_nav_piece *piece;
} sky_nav_share;

typedef struct sky_nav_tile {
    int32_t x, z;
    uint64_t key; /* a digest of all that its bake depends on; never 0 */
    const sky_nav_share *shares;
    size_t share_count;
} sky_nav_tile;

/* The same for the same pieces in any order. Zero has no tiles. */
typedef struct sky_nav_tiling {
    SKY_ARRAY(sky_nav_share) shares;
    SKY_ARRAY(sky_nav_tile) tiles; /* by z, and then by x */
} sky_nav_tiling;

/* Fails with limit_exceeded when baking would take too long or too much memory. The scene is for names. */
bool sky_nav_tiling_lay_out(sky_nav_tiling *tiling, const sky_nav_pieces *pieces,
                            const sky_nav_recipe *recipe, const sky_scene *scene, sky_error *err);
void sky_nav_tiling_free(sky_nav_tiling *tiling);

/* NULL where there is nothing. The point must be inside the world. */
const sky_nav_tile *sky_nav_tile_at(const sky_nav_tiling *tiling, const sky_nav_recipe *recipe,
                                    sky_vec3 point);

bool sky_nav_tile_bake(const sky_nav_tile *tile, const sky_nav_recipe *recipe, sky_nav_bytes *bytes,
                       sky_error *err);
