#include "systems/sprites/cells.h"

sky_affine sky_cells_to_world(sky_entity *entity, const sky_tilemap *map)
{
    const sky_affine *world = sky_entity_world(entity);
    return (sky_affine){sky_vec3_scale(world->x, map->cell_size), sky_vec3_scale(world->y, -map->cell_size),
                        world->z, world->origin};
}

bool sky_world_to_cells(const sky_affine *to_world, sky_affine *to_cells)
{
    /* 2D games often leave the z of a scale at 0. */
    sky_affine solid = *to_world;
    solid.z = sky_vec3_cross(sky_vec3_normalize(solid.x), sky_vec3_normalize(solid.y));
    return sky_affine_invert(&solid, to_cells);
}

/* NaN gives `least`. */
static int32_t floor_within(double x, int32_t least, int32_t most)
{
    return x >= least ? (int32_t)floor(SKY_MIN(x, most)) : least;
}

/* A division, where an inverse would round, so that the edge of a cell is exactly where a game expects it. */
sky_cell sky_cell_at(sky_entity *entity, const sky_tilemap *map, sky_vec3 point)
{
    sky_affine axes = *sky_entity_world(entity), to_local;
    const sky_vec3 way = sky_vec3_sub(point, axes.origin);
    if (!sky_world_to_cells(&axes, &to_local))
        return (sky_cell){-1, -1};
    const sky_vec3 local = sky_affine_direction(&to_local, way);
    return (sky_cell){floor_within(local.x / map->cell_size, -1, INT32_MAX),
                      floor_within(-local.y / map->cell_size, -1, INT32_MAX)};
}

sky_cell_range sky_grid_cover(const sky_grid *grid, sky_vec3 low, sky_vec3 high)
{
    return (sky_cell_range){
        {floor_within(low.x, 0, grid->width), floor_within(low.y, 0, grid->height)},
        {floor_within(high.x + 1.0, 0, grid->width), floor_within(high.y + 1.0, 0, grid->height)}};
}
