/* The hulls and triangles that have been made of meshes and heightmaps, each once. Zero is the empty stock.
 */
#pragma once
#include "assets/project.h"
#include "base/index.h"
#include "systems/physics/shapes/soup.h"

typedef enum sky_source_kind {
    SKY_FROM_MESH,
    SKY_FROM_MESH_HEIGHTS,
    SKY_FROM_HEIGHTMAP, /* one unit wide and deep, and high for a full sample */
} sky_source_kind;

typedef struct sky_shape_source {
    sky_source_kind kind;
    sky_str name;   /* of the mesh, or the file */
    int resolution; /* of heights; else 0 */
    bool as_hull;
} sky_shape_source;

/* It has a hull, or triangles, or else a flaw. */
typedef struct sky_stocked {
    uint64_t key; /* the same for the same source in every play */
    sky_hull *hull;
    sky_soup soup;
    sky_error flaw;
} sky_stocked;

typedef struct sky_stock {
    sky_index by_key;
} sky_stock;

/* It lasts as long as the stock. The project may be NULL. NULL without memory. */
const sky_stocked *sky_stock_get(sky_stock *stock, const sky_project *project,
                                 const sky_shape_source *source);
void sky_stock_free(sky_stock *stock);

/* heights.c. These fill an empty soup with a grid of so many points a side, and do not finish it. */

bool sky_heights_of_file(sky_soup *grid, int side, const sky_project *project, sky_str path, sky_error *err);

/* The highest of some triangles over each point of their extent. False without memory. */
SKY_MUST_CHECK bool sky_heights_of_soup(sky_soup *grid, int side, const sky_soup *soup);
