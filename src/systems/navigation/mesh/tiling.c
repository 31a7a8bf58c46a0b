#include "systems/navigation/mesh/tiling.h"

enum {
    MOST_RADIUS_CELLS = 100, /* Recast measures twice the distance from a wall in a byte */
    MOST_HEAD_ROOM = 255,    /* and the room above a floor in another */
    MOST_TILES = 8192,
    MOST_CELLS = 48000000, /* of all tiles, with their borders */
    MOST_SHARES = 2000000,
    MOST_COVERED_CELLS = 1000000000,
};

/* The tiles that a piece has a say in, before they are known to fit an int. */
typedef struct range {
    double left, right, near, far;
} range;

static double tile_of(const sky_nav_recipe *recipe, float meters, int margin)
{
    return floor(((double)meters / recipe->cell_size + margin) / recipe->tile_size);
}

static range range_of(const sky_nav_piece *piece, const sky_nav_recipe *recipe)
{
    const int border = sky_nav_border(recipe) + 1;
    const sky_bounds *b = &piece->bounds;
    return (range){tile_of(recipe, b->min.x, -border), tile_of(recipe, b->max.x, border),
                   tile_of(recipe, b->min.z, -border), tile_of(recipe, b->max.z, border)};
}

static double tiles_in(range r)
{
    return (r.right - r.left + 1) * (r.far - r.near + 1);
}

/* Limits */

static size_t most_tiles(const sky_nav_recipe *recipe)
{
    const int side = recipe->tile_size + 2 * sky_nav_border(recipe);
    return SKY_MIN(MOST_TILES, MOST_CELLS / (side * side));
}

static bool check_recipe(const sky_nav_recipe *recipe, sky_error *err)
{
    if (recipe->radius > MOST_RADIUS_CELLS) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "a navmesh's agentRadius may be at most %d cells, not %d",
                      MOST_RADIUS_CELLS, recipe->radius);
        return sky_hint(err, "raise its cellSize");
    }
    if (recipe->head_room > MOST_HEAD_ROOM) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "a navmesh's agentHeight may be at most %d cells, not %d",
                      MOST_HEAD_ROOM, recipe->head_room);
        return sky_hint(err, "raise its cellHeight");
    }
    return true;
}

static bool fail_size(const sky_nav_pieces *pieces, const sky_scene *scene, const char *what, size_t limit,
                      sky_error *err)
{
    const sky_nav_piece *largest = pieces->items[0];
    for (size_t i = 1; i < pieces->count; i++)
        largest = pieces->items[i]->cells > largest->cells ? pieces->items[i] : largest;
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the navmesh would take more than %zu %s", limit, what);
    return sky_hint(err, "raise its cellSize, or tag what is not walked on nav_ignore; the largest is \"%s\"",
                    sky_string_text(sky_scene_get(scene, largest->entry.entity)->name));
}

/* Gives the number of shares. */
static bool check_size(const sky_nav_pieces *pieces, const sky_nav_recipe *recipe, const sky_scene *scene,
                       size_t *count, sky_error *err)
{
    const double side = recipe->tile_size + 2 * sky_nav_border(recipe);
    const double overlap = side * side / (recipe->tile_size * recipe->tile_size);
    double shares = 0, cells = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const double tiles = tiles_in(range_of(pieces->items[i], recipe));
        if (tiles > (double)most_tiles(recipe))
            return fail_size(pieces, scene, "tiles", most_tiles(recipe), err);
        shares += tiles;
        cells += pieces->items[i]->cells * overlap;
    }
    if (shares > MOST_SHARES)
        return fail_size(pieces, scene, "entities, counted in each tile that they touch", MOST_SHARES, err);
    *count = (size_t)shares;
    return cells <= MOST_COVERED_CELLS ||
           fail_size(pieces, scene, "cells, counted for each triangle over them", MOST_COVERED_CELLS, err);
}

/* Laying out */

static int compare_places(int32_t x, int32_t z, int32_t other_x, int32_t other_z)
{
    return z != other_z ? (z > other_z) - (z < other_z) : (x > other_x) - (x < other_x);
}

/* Only equal pieces tie. */
static int compare_shares(const void *a, const void *b)
{
    const sky_nav_share *first = a, *second = b;
    const uint64_t one = first->piece->digest, other = second->piece->digest;
    const int by_place = compare_places(first->x, first->z, second->x, second->z);
    return by_place ? by_place : (one > other) - (one < other);
}

static void share_out(sky_nav_tiling *tiling, const sky_nav_piece *piece, const sky_nav_recipe *recipe)
{
    const range r = range_of(piece, recipe);
    for (int32_t z = (int32_t)r.near; z <= (int32_t)r.far; z++) {
        for (int32_t x = (int32_t)r.left; x <= (int32_t)r.right; x++)
            tiling->shares.items[tiling->shares.count++] = (sky_nav_share){x, z, piece};
    }
}

static sky_nav_tile tile_from(const sky_nav_share *first, const sky_nav_share *end,
                              const sky_nav_recipe *recipe)
{
    sky_nav_tile tile = {first->x, first->z, sky_digest_of(recipe, sizeof *recipe), first};
    for (const sky_nav_share *s = first; s < end && s->x == tile.x && s->z == tile.z; s++) {
        const uint64_t parts[] = {tile.key, (uint32_t)tile.x, (uint32_t)tile.z, s->piece->digest};
        tile.key = sky_digest_of(parts, sizeof parts) | 1;
        tile.share_count++;
    }
    return tile;
}

bool sky_nav_tiling_lay_out(sky_nav_tiling *tiling, const sky_nav_pieces *pieces,
                            const sky_nav_recipe *recipe, const sky_scene *scene, sky_error *err)
{
    tiling->shares.count = tiling->tiles.count = 0;
    size_t count = 0;
    if (!check_recipe(recipe, err) || !check_size(pieces, recipe, scene, &count, err))
        return false;
    if (count == 0)
        return true;
    if (!sky_array_reserve(&tiling->shares, count))
        return sky_fail_memory(err);
    for (size_t i = 0; i < pieces->count; i++)
        share_out(tiling, pieces->items[i], recipe);
    qsort(tiling->shares.items, count, sizeof *tiling->shares.items, compare_shares);

    for (const sky_nav_share *next = tiling->shares.items, *end = next + count; next < end;) {
        const sky_nav_tile tile = tile_from(next, end, recipe);
        if (tiling->tiles.count == most_tiles(recipe))
            return fail_size(pieces, scene, "tiles", most_tiles(recipe), err);
        if (!sky_array_push(&tiling->tiles, tile))
            return sky_fail_memory(err);
        next += tile.share_count;
    }
    return true;
}

void sky_nav_tiling_free(sky_nav_tiling *tiling)
{
    sky_array_free(&tiling->shares);
    sky_array_free(&tiling->tiles);
}

static int compare_tiles(const void *a, const void *b)
{
    const sky_nav_tile *first = a, *second = b;
    return compare_places(first->x, first->z, second->x, second->z);
}

const sky_nav_tile *sky_nav_tile_at(const sky_nav_tiling *tiling, const sky_nav_recipe *recipe,
                                    sky_vec3 point)
{
    const sky_nav_tile wanted = {(int32_t)tile_of(recipe, point.x, 0), (int32_t)tile_of(recipe, point.z, 0)};
    return bsearch(&wanted, tiling->tiles.items, tiling->tiles.count, sizeof wanted, compare_tiles);
}

/* Baking */

typedef struct load {
    SKY_ARRAY(sky_nav_triangle) triangles;
    SKY_ARRAY(sky_nav_run) runs;
    bool failed;
} load;

static void add_triangle(void *context, const sky_nav_triangle *triangle)
{
    load *l = context;
    l->failed |= !sky_array_push(&l->triangles, *triangle);
}

static void load_tile(load *l, const sky_nav_tile *tile, const sky_nav_recipe *recipe)
{
    const float width = (float)recipe->tile_size * recipe->cell_size,
                border = (float)(sky_nav_border(recipe) + 1) * recipe->cell_size;
    const float x = (float)tile->x * width, z = (float)tile->z * width;
    const sky_bounds area = {{x - border, 0, z - border}, {x + width + border, 0, z + width + border}};
    for (size_t i = 0; i < tile->share_count; i++) {
        const sky_nav_piece *piece = tile->shares[i].piece;
        const size_t before = l->triangles.count;
        sky_nav_piece_visit(piece, &area, add_triangle, l);
        if (l->triangles.count > before)
            l->failed |= !sky_array_push(&l->runs, (sky_nav_run){l->triangles.count - before, piece->matter});
    }
}

bool sky_nav_tile_bake(const sky_nav_tile *tile, const sky_nav_recipe *recipe, sky_nav_bytes *bytes,
                       sky_error *err)
{
    load l = {0};
    load_tile(&l, tile, recipe);
    const sky_nav_tile_input input = {tile->x, tile->z, l.triangles.items, l.runs.items, l.runs.count};
    const sky_recast_outcome outcome =
        l.failed ? SKY_RECAST_NO_MEMORY : sky_recast_bake(recipe, &input, bytes);
    sky_array_free(&l.triangles);
    sky_array_free(&l.runs);
    if (outcome != SKY_RECAST_TOO_INTRICATE)
        return outcome == SKY_RECAST_DONE || sky_fail_memory(err);
    const double width = (double)recipe->tile_size * recipe->cell_size;
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED,
                  "the navmesh has too many floors or corners in its tile around x = %ld, z = %ld",
                  lround((tile->x + 0.5) * width), lround((tile->z + 0.5) * width));
    return sky_hint(err, "lower its tileSize, or tag small things there nav_ignore");
}
