/* The tilemaps that are in use, decoded.
 *
 * Between two ticks this is only a cache: the tiles are in the components, where tools, hashes and rewinds
 * find them. Within a tick scripts change the cells here, and at its end each changed map is written back. */
#pragma once
#include "systems/sprites/tileset.h"

typedef struct sky_open_map {
    sky_id id;
    sky_grid grid;
    sky_error fault;  /* why it has no grid, if it has a code */
    sky_tilemap seen; /* a copy of the component that all this was made from */
    uint64_t used_in; /* 1 more than the frame in which a script last asked for it */

    bool has_rules;
    sky_tileset rules, file;
    const sky_edition *edition; /* of the file, or NULL */
} sky_open_map;

/* Zero is the empty cache. */
typedef struct sky_maps {
    sky_heap *heap;
    SKY_ARRAY(sky_open_map *) all;
    sky_index by_id;
} sky_maps;

/* Of an entity that has a tilemap. Borrowed until that changes, or the tick ends. NULL on failure. */
sky_open_map *sky_maps_get(sky_maps *maps, sky_scene *scene, const sky_entity *entity, sky_error *err);

/* What is there without decoding, however stale; or NULL. */
sky_open_map *sky_maps_peek(const sky_maps *maps, sky_id id);
bool sky_open_map_is_fresh(const sky_open_map *map, const sky_tilemap *component);

/* Its terrains, names and solid tiles, as the play has read them. NULL on failure. With these and its grid,
 * sky_cell_is_solid tells what a body collides with. */
const sky_tileset *sky_open_map_rules(sky_open_map *map, sky_sim *sim, sky_error *err);

/* Writes back what has changed, and forgets the maps that are gone. */
void sky_maps_settle(sky_maps *maps, sky_scene *scene);

/* The bytes of their components' texts. */
size_t sky_maps_weigh(const sky_maps *maps);
void sky_maps_free(sky_maps *maps);
