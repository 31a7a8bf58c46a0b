/* A tilemap's `layers`, decoded into cells that can be read and changed, and written back.
 *
 * The text of a layer is kept in stretches, so that writing back encodes only those that have changed. */
#pragma once
#include "scene/scene.h"
#include "systems/sprites/components.h"
#include "systems/sprites/tile_data.h"

enum { SKY_MOST_CELLS = 1 << 24 }; /* in all the layers of a map */

typedef enum sky_solidity { SKY_SOLID_NONE, SKY_SOLID_ALL, SKY_SOLID_LISTED } sky_solidity;

typedef struct sky_tile_layer {
    const char *name;
    uint32_t *cells; /* by rows from the top */
    sky_solidity solidity;
    sky_color tint;
    float z;
    int32_t sorting_layer, order; /* they count if it has them */
    bool has_sorting_layer, has_order, visible, y_sort;

    sky_str settings; /* the JSON of all but its data, without the closing brace */
    sky_buf data;     /* the JSON of that, as last read or written */
    struct sky_stretch *stretches;
    bool is_changed; /* since then */
} sky_tile_layer;

/* Zero is the empty grid. */
typedef struct sky_grid {
    int32_t width, height;
    sky_tile_layer *layers; /* at least one */
    size_t count;
    bool is_changed;
    sky_arena arena;
    sky_buf scratch;
} sky_grid;

typedef struct sky_cell {
    int32_t x, y; /* from the top left */
} sky_cell;

/* From `first` up to, and not including, `end`. */
typedef struct sky_cell_range {
    sky_cell first, end;
} sky_cell_range;

/* Fills an empty grid, which is to be freed after a failure too. A map without layers gets a blank one. */
bool sky_grid_read(sky_grid *grid, const sky_tilemap *map, sky_error *err);
void sky_grid_free(sky_grid *grid);

/* Sets the `layers` and the size of the entity's tilemap. */
bool sky_grid_write(sky_grid *grid, sky_scene *scene, sky_entity *entity, sky_error *err);

/* Takes from an earlier grid the changes that it has not written, in each layer that has the same data. */
void sky_grid_inherit(sky_grid *grid, sky_grid *earlier);

/* Keeps the top left. After a failure the grid is fit only to be freed. */
bool sky_grid_resize(sky_grid *grid, int32_t width, int32_t height, sky_error *err);

/* By name, else by index; an empty name is the first. NULL with not_found. */
sky_tile_layer *sky_grid_layer(const sky_grid *grid, sky_str name, sky_error *err);

static inline bool sky_grid_has(const sky_grid *grid, sky_cell cell)
{
    return cell.x >= 0 && cell.x < grid->width && cell.y >= 0 && cell.y < grid->height;
}

/* In a layer's `cells`. */
static inline size_t sky_grid_place(const sky_grid *grid, sky_cell cell)
{
    return (size_t)cell.y * (size_t)grid->width + (size_t)cell.x;
}

/* With its flips; 0 outside the map. */
static inline uint32_t sky_grid_get(const sky_grid *grid, const sky_tile_layer *layer, sky_cell cell)
{
    return sky_grid_has(grid, cell) ? layer->cells[sky_grid_place(grid, cell)] : 0;
}

/* The same in the highest layer that has a tile there. */
uint32_t sky_grid_top(const sky_grid *grid, sky_cell cell);

/* Does nothing outside the map. */
void sky_grid_set(sky_grid *grid, sky_tile_layer *layer, sky_cell cell, uint32_t tile);
