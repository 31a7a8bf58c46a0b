/* Recast and Detour, for C. Nothing here throws, and every answer depends on the arguments alone. */
#pragma once
#include "base/bounds.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Baking */

/* What a bake is for. Tiles are laid out from the world's origin, so none depends on what lies far away. */
typedef struct sky_nav_recipe {
    float cell_size, cell_height;
    float least_upness;           /* the y of the steepest walkable normal */
    int32_t tile_size, radius;    /* in cells */
    int32_t head_room, max_climb; /* in cell heights */
} sky_nav_recipe;

/* How many cells around a tile have a say in it. */
static inline int sky_nav_border(const sky_nav_recipe *recipe)
{
    return recipe->radius + 3;
}

typedef enum sky_nav_matter {
    SKY_NAV_SHELL,    /* only its faces are there */
    SKY_NAV_SOLID,    /* convex and filled, so that there is no floor inside */
    SKY_NAV_OBSTACLE, /* takes away the ground that it stands on, and offers none */
} sky_nav_matter;

/* Counter-clockwise from the side that is walked on. */
typedef struct sky_nav_triangle {
    sky_vec3 a, b, c;
} sky_nav_triangle;

/* Triangles in a row that belong to one thing. */
typedef struct sky_nav_run {
    size_t count;
    sky_nav_matter matter;
} sky_nav_run;

typedef struct sky_nav_tile_input {
    int32_t x, z;
    const sky_nav_triangle *triangles;
    const sky_nav_run *runs;
    size_t run_count;
} sky_nav_tile_input;

/* A tile in Detour's format, to free(). Zero is a tile with nothing to walk on. */
typedef struct sky_nav_bytes {
    unsigned char *data;
    size_t size;
} sky_nav_bytes;

typedef enum sky_recast_outcome {
    SKY_RECAST_DONE,
    SKY_RECAST_NO_MEMORY,
    SKY_RECAST_TOO_INTRICATE,
} sky_recast_outcome;

sky_recast_outcome sky_recast_bake(const sky_nav_recipe *recipe, const sky_nav_tile_input *input,
                                   sky_nav_bytes *tile);

/* Whether bytes from outside are a tile for this place that Detour can be trusted with. */
bool sky_recast_tile_is_sound(sky_nav_bytes tile, int32_t x, int32_t z);

/* The mesh */

typedef struct sky_detour sky_detour;

/* Joins copies of tiles that are not empty. Their order decides between equally good routes. */
sky_recast_outcome sky_detour_create(const sky_nav_recipe *recipe, const sky_nav_bytes *tiles, size_t count,
                                     sky_detour **made);
void sky_detour_destroy(sky_detour *mesh);

enum { SKY_NAV_POLYGON_CORNERS = 6 };
typedef void sky_polygon_visitor(void *context, const sky_vec3 *corners, int count);
void sky_detour_each_polygon(const sky_detour *mesh, sky_polygon_visitor *visit, void *context);

/* A place on the mesh. It means nothing to another one. */
typedef struct sky_nav_spot {
    sky_vec3 position;
    uint32_t polygon; /* 0 for nowhere */
} sky_nav_spot;

/* The nearest spot inside the box, where a meter of height counts as `height_weight` meters sideways. */
sky_nav_spot sky_detour_nearest(const sky_detour *mesh, sky_vec3 point, const sky_bounds *within,
                                float height_weight);

/* Where a short, straight walk ends that slides along the walls in its way. */
sky_nav_spot sky_detour_slide(const sky_detour *mesh, sky_nav_spot from, sky_vec3 toward);

/* Where a straight walk to the point's x and z ends: nowhere if a wall is in the way. */
sky_nav_spot sky_detour_beeline(const sky_detour *mesh, sky_nav_spot from, sky_vec3 toward);

/* The caller may change the corners, which last until the mesh's next route. */
typedef struct sky_nav_route {
    sky_nav_spot *corners; /* the first is the start */
    size_t count;
    bool is_whole; /* else it ends as near to the goal as it gets */
    size_t effort; /* about how many polygons were searched */
} sky_nav_route;

/* A goal that is nowhere is only approached. */
sky_nav_route sky_detour_route(sky_detour *mesh, sky_nav_spot from, sky_nav_spot goal);

#ifdef __cplusplus
}
#endif
