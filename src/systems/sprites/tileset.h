/* What is known of a map's tiles: from a .tileset.json file, and from the tilemap's own fields. */
#pragma once
#include "base/index.h"
#include "systems/sprites/grid.h"
#include "systems/sprites/reading.h"

/* Ids in the order that they were given. */
typedef struct sky_tile_ids {
    sky_span *spans; /* each rises */
    size_t span_count;
    uint64_t count;
} sky_tile_ids;

uint32_t sky_tile_ids_at(const sky_tile_ids *ids, uint64_t index);
bool sky_tile_ids_have(const sky_tile_ids *ids, uint32_t id);

enum { SKY_TERRAIN_BLOB47, SKY_TERRAIN_WANG16, SKY_TERRAIN_RANDOM, SKY_TERRAIN_SINGLE };

/* Tiles among which a cell's neighbors, or chance, choose. */
typedef struct sky_terrain {
    const char *name;
    int32_t mode;
    sky_tile_ids tiles;      /* as many as its mode needs */
    const sky_json *weights; /* an array of numbers, or NULL; a tile that it has none for weighs 1 */
    struct sky_terrain *next;
} sky_terrain;

/* Of a tile that is drawn in a special way. */
typedef struct sky_tile_traits {
    float sort_offset;   /* rows down to where it stands */
    sky_tile_ids frames; /* none unless it is animated */
    float fps;
    bool staggers;
} sky_tile_traits;

/* Zero is the tileset that knows nothing. */
typedef struct sky_tileset {
    sky_arena arena;
    const char *image;
    int32_t tile_size, margin, spacing; /* in pixels; a size of 0 is the tilemap's */
    const sky_json *names;              /* an object of ids, or NULL */
    sky_tile_ids solid;
    sky_terrain *terrains;          /* a map's own, and then its file's */
    sky_index traits;               /* by id */
    const struct sky_tileset *file; /* what a map's own rules add to, or NULL */
} sky_tileset;

/* Told by the ending. */
bool sky_names_tileset(sky_str reference);

/* These two fill a tileset that is zero, and is to be freed after a failure too. */
bool sky_tileset_read(sky_tileset *tileset, const char *path, sky_str bytes, sky_error *err);

/* The map's `solidTiles` and `autotile`, on top of `file`, which may be NULL and is borrowed. */
bool sky_tileset_of_map(sky_tileset *rules, const sky_tilemap *map, const sky_tileset *file, sky_error *err);
void sky_tileset_free(sky_tileset *tileset);

/* As sky_shelf_get. */
const sky_tileset *sky_tileset_get(const sky_project *project, sky_str reference, sky_error *err);

/* The id that a name stands for; 0 when there is none. */
uint32_t sky_tileset_id(const sky_tileset *rules, sky_str name);

/* Whether some layer has a tile in this cell that bodies collide with and that blocks light. */
bool sky_cell_is_solid(const sky_grid *grid, const sky_tileset *rules, sky_cell cell);
