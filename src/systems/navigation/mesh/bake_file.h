/* A saved bake: tiles, each under the digest of all that it was baked from. So a stale one is never found. */
#pragma once
#include "assets/project.h"
#include "base/arena.h"
#include "base/index.h"
#include "systems/navigation/mesh/recast.h"

#define SKY_BAKE_ENDING ".navmesh"

typedef struct sky_baked_tile {
    uint64_t key; /* never 0 */
    int32_t x, z;
    sky_nav_bytes bytes;
} sky_baked_tile;

typedef struct sky_bake_file {
    sky_index by_key; /* of sky_baked_tile */
    sky_arena arena;
} sky_bake_file;

/* Fails with invalid_asset for one that is damaged, or from another build. Otherwise as sky_shelf_get. */
const sky_bake_file *sky_bake_file_get(const sky_project *project, sky_str path, sky_error *err);

/* Writing one takes these three in turn, on an empty buffer. */
void sky_bake_file_begin(sky_buf *out);
void sky_bake_file_add(sky_buf *out, const sky_baked_tile *tile);
void sky_bake_file_end(sky_buf *out);
