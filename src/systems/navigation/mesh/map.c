#include "systems/navigation/mesh/map.h"

#include "assets/shelf.h"

enum { MOST_TRIANGLES = 4000000, SPARE_TILES = 256 };

/* Its entry has the tile's key in place of an entity. */
typedef struct baked {
    sky_ledger_entry entry;
    sky_nav_bytes bytes;
    bool is_done;
} baked;

static void release_baked(void *record)
{
    free(((baked *)record)->bytes.data);
}

static void release_map(void *made)
{
    sky_nav_map *map = made;
    sky_detour_destroy(map->mesh);
    sky_nav_tiling_free(&map->tiling);
    sky_array_free(&map->props);
    sky_array_free(&map->present);
    sky_ledger_free(&map->pieces, sky_nav_piece_release);
    sky_ledger_free(&map->baked, release_baked);
}

sky_nav_map *sky_nav_map_of(const sky_scene *scene, sky_error *err)
{
    static const sky_loader locker = {sizeof(sky_nav_map), .free = release_map};
    sky_nav_map *map = scene->project ? sky_shelf_locker(scene->project, &locker) : NULL;
    if (!scene->project)
        sky_error_set(err, SKY_ERR_NO_NAVMESH, "the scene has no project to keep its navmesh");
    else if (!map)
        (void)sky_fail_memory(err);
    return map;
}

/* With a little slack, since 0.3 / 0.1 is not quite 3. */
static sky_nav_recipe recipe_of(const sky_nav_settings *settings)
{
    const float slack = 0.001f, size = settings->cell_size, height = settings->cell_height;
    float sine, cosine;
    sky_sincos_degrees(settings->max_slope, &sine, &cosine);
    return (sky_nav_recipe){
        size,
        height,
        cosine - 1e-5f,
        SKY_CLAMP(settings->tile_size, 16, 256),
        (int32_t)ceilf(settings->agent_radius / size - slack),
        SKY_MAX((int32_t)ceilf(settings->agent_height / height - slack), 3),
        (int32_t)floorf(settings->max_climb / height + slack),
    };
}

/* Tiles */

static bool copy_bytes(sky_nav_bytes *to, sky_nav_bytes from, sky_error *err)
{
    if (from.size == 0)
        return true;
    if (!(to->data = malloc(from.size)))
        return sky_fail_memory(err);
    memcpy(to->data, from.data, to->size = from.size);
    return true;
}

static const sky_baked_tile *find_saved(const sky_bake_file *file, const sky_nav_tile *tile)
{
    const sky_baked_tile *saved = file ? sky_index_get(&file->by_key, tile->key) : NULL;
    return saved && saved->x == tile->x && saved->z == tile->z ? saved : NULL;
}

static bool obtain(sky_nav_map *map, sky_scene *scene, const sky_nav_tile *tile, sky_error *err)
{
    baked *record = sky_ledger_see(&map->baked, tile->key, sizeof *record);
    if (!record || record->is_done)
        return record || sky_fail_memory(err);
    const sky_str path = sky_string_str(sky_nav_settings_of(scene)->data);
    sky_error unused; /* nav_path tells of it */
    const sky_baked_tile *saved =
        find_saved(path.size > 0 ? sky_bake_file_get(scene->project, path, &unused) : NULL, tile);
    return record->is_done = saved ? copy_bytes(&record->bytes, saved->bytes, err)
                                   : sky_nav_tile_bake(tile, &map->recipe, &record->bytes, err);
}

static sky_nav_bytes bytes_of(const sky_nav_map *map, size_t tile)
{
    return ((const baked *)sky_ledger_get(&map->baked, map->tiling.tiles.items[tile].key))->bytes;
}

/* A door that opens and shuts, or a rewind, asks for earlier tiles again. So they go only when they pile up:
 * the first sweep forgets that they were seen, and a later one drops them. */
static bool obtain_tiles(sky_nav_map *map, sky_scene *scene, sky_error *err)
{
    const size_t count = map->tiling.tiles.count;
    for (size_t i = 0; i < count; i++) {
        if (!obtain(map, scene, &map->tiling.tiles.items[i], err))
            return false;
    }
    if (map->baked.records.count > 2 * count + SPARE_TILES)
        sky_ledger_sweep(&map->baked, release_baked);
    return true;
}

/* Always from nothing: the links between Detour's tiles would remember the order that they came in. */
static bool join_tiles(sky_nav_map *map, sky_error *err)
{
    const size_t count = sky_nav_map_count_tiles(map);
    if (count == 0) {
        sky_error_set(err, SKY_ERR_NO_NAVMESH, "the scene has nothing to walk on");
        return sky_hint(err, "it needs a floor: a static collider or a mesh that is wider than an agent");
    }
    sky_nav_bytes *tiles = malloc(map->tiling.tiles.count * sizeof *tiles);
    if (!tiles)
        return sky_fail_memory(err);
    for (size_t i = 0, filled = 0; filled < count; i++) {
        tiles[filled] = bytes_of(map, i);
        filled += tiles[filled].size > 0;
    }
    const sky_recast_outcome outcome = sky_detour_create(&map->recipe, tiles, count, &map->mesh);
    free(tiles);
    if (outcome != SKY_RECAST_TOO_INTRICATE)
        return outcome == SKY_RECAST_DONE || sky_fail_memory(err);
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the navmesh has more polygons than its 22 bits can number");
    return sky_hint(err, "raise its cellSize");
}

/* Surveys */

/* Stops at the limit, before the triangles take all memory. */
static bool refresh_pieces(sky_nav_map *map, const sky_scene *scene, uint64_t *digest, bool *has_remade)
{
    map->present.count = map->triangles = 0;
    for (size_t i = 0; i < map->props.count && map->triangles <= MOST_TRIANGLES; i++) {
        const sky_nav_prop *prop = &map->props.items[i];
        sky_nav_piece *piece = sky_ledger_see(&map->pieces, prop->entity->id, sizeof *piece);
        const uint64_t before = piece ? piece->digest : 0;
        if (!piece || !sky_nav_piece_refresh(piece, scene, prop, &map->recipe) ||
            (piece->count > 0 && !sky_array_push(&map->present, piece)))
            return false;
        *has_remade |= piece->digest != before;
        *digest += piece->digest;
        map->triangles += piece->count;
    }
    return true;
}

static bool rebuild(sky_nav_map *map, sky_scene *scene, sky_error *err)
{
    if (map->triangles > MOST_TRIANGLES) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "a navmesh is baked from at most %d triangles",
                      MOST_TRIANGLES);
        return sky_hint(err, "give large models a simple collider, or tag them nav_ignore");
    }
    return sky_nav_tiling_lay_out(&map->tiling, &map->present, &map->recipe, scene, err) &&
           obtain_tiles(map, scene, err) && join_tiles(map, err);
}

bool sky_nav_map_survey(sky_nav_map *map, sky_scene *scene, sky_error *err)
{
    map->surveys++;
    map->recipe = recipe_of(sky_nav_settings_of(scene));
    uint64_t digest = sky_digest_of(&map->recipe, sizeof map->recipe);
    bool has_remade = false; /* equal digests are not enough: the tiling points to the pieces */
    const bool has_pieces = refresh_pieces(map, scene, &digest, &has_remade);
    sky_ledger_sweep(&map->pieces, sky_nav_piece_release);
    if (!has_pieces || has_remade || (digest | 1) != map->digest) {
        sky_detour_destroy(map->mesh);
        map->mesh = NULL;
        const bool ok = has_pieces ? rebuild(map, scene, &map->problem) : sky_fail_memory(&map->problem);
        map->digest = ok || map->problem.code != SKY_ERR_OUT_OF_MEMORY ? digest | 1 : 0;
    }
    if (!map->mesh)
        *err = map->problem;
    return map->mesh;
}

sky_nav_map *sky_nav_map_for(sky_scene *scene, const sky_prop_motion *motion, sky_error *err)
{
    sky_nav_map *map = sky_nav_map_of(scene, err);
    if (!map || !(sky_nav_props_gather(&map->props, scene) || sky_fail_memory(err)))
        return NULL;
    if (motion)
        sky_prop_motion_filter(motion, &map->props);
    return sky_nav_map_survey(map, scene, err) ? map : NULL;
}

/* For tools */

void sky_nav_map_write(const sky_nav_map *map, sky_buf *out)
{
    sky_bake_file_begin(out);
    for (size_t i = 0; i < map->tiling.tiles.count; i++) {
        const sky_nav_tile *tile = &map->tiling.tiles.items[i];
        sky_bake_file_add(out, &(sky_baked_tile){tile->key, tile->x, tile->z, bytes_of(map, i)});
    }
    sky_bake_file_end(out);
}

size_t sky_nav_map_count_stale(const sky_nav_map *map, const sky_bake_file *file)
{
    size_t stale = 0;
    for (size_t i = 0; i < map->tiling.tiles.count; i++)
        stale += !find_saved(file, &map->tiling.tiles.items[i]);
    return stale;
}

size_t sky_nav_map_count_tiles(const sky_nav_map *map)
{
    size_t count = 0;
    for (size_t i = 0; i < map->tiling.tiles.count; i++)
        count += bytes_of(map, i).size > 0;
    return count;
}
