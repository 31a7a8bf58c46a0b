/* Where the cells of a tilemap are in the world. */
#pragma once
#include "systems/sprites/grid.h"

/* From cells, with y running down, to the world. Its z is in the entity's own units. */
sky_affine sky_cells_to_world(sky_entity *entity, const sky_tilemap *map);

/* The reverse, in x and y. False when the map is scaled to nothing. */
bool sky_world_to_cells(const sky_affine *to_world, sky_affine *to_cells);

/* The cell at a point of the world, or one outside the map. */
sky_cell sky_cell_at(sky_entity *entity, const sky_tilemap *map, sky_vec3 point);

/* The cells of the map that a rectangle touches, whose corners are in cells. */
sky_cell_range sky_grid_cover(const sky_grid *grid, sky_vec3 low, sky_vec3 high);
