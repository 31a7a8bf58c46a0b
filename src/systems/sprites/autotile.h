/* Laying tiles, and terrains whose tiles fit their neighbors. Beyond the edge of a map a terrain goes on. */
#pragma once
#include "systems/sprites/tileset.h"

/* What to put in a cell. */
typedef struct sky_tile_choice {
    uint32_t tile;              /* with its flips; 0 erases */
    const sky_terrain *terrain; /* in place of that, or NULL */
} sky_tile_choice;

/* The name of a terrain or of a tile. Fails with not_found. */
bool sky_choose_by_name(const sky_tileset *rules, sky_str name, sky_tile_choice *choice, sky_error *err);

/* Fails with invalid_value for a number that is no cell. */
bool sky_choose_by_id(double id, sky_tile_choice *choice, sky_error *err);

/* The first that has this tile, or NULL. */
const sky_terrain *sky_terrain_of(const sky_tileset *rules, uint32_t tile);

/* Also mends the neighbors in the terrain that the cell joins by name, and in the one that it leaves. Does
 * nothing outside the map. */
void sky_lay_tile(sky_grid *grid, sky_tile_layer *layer, const sky_tileset *rules, sky_cell cell,
                  sky_tile_choice choice);
