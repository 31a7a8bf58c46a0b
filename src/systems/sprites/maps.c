#include "systems/sprites/maps.h"

static void forget_rules(sky_open_map *map)
{
    sky_tileset_free(&map->rules);
    sky_tileset_free(&map->file);
    map->has_rules = false;
}

static void destroy(sky_open_map *map, sky_heap *heap)
{
    forget_rules(map);
    sky_grid_free(&map->grid);
    sky_fields_release(heap, &sky_tilemap_def, &map->seen);
    free(map);
}

/* The copy holds on to the component's strings, so that equal addresses mean equal texts. */
static void note(sky_open_map *map, const sky_tilemap *component, sky_heap *heap)
{
    const sky_tilemap *seen = &map->seen;
    if (seen->tileset != component->tileset || seen->solid_tiles != component->solid_tiles ||
        seen->autotile != component->autotile)
        forget_rules(map);
    sky_fields_release(heap, &sky_tilemap_def, &map->seen);
    sky_fields_copy(&sky_tilemap_def, &map->seen, component);
}

/* A script that changes a layer's settings does not undo what set_tile did earlier in the tick. */
static void decode(sky_open_map *map, const sky_tilemap *component)
{
    sky_grid grid = {0};
    if (sky_grid_read(&grid, component, &map->fault)) {
        map->fault.code = SKY_ERR_NONE;
        sky_grid_inherit(&grid, &map->grid);
    } else {
        sky_grid_free(&grid);
    }
    sky_grid_free(&map->grid);
    map->grid = grid;
}

sky_open_map *sky_maps_peek(const sky_maps *maps, sky_id id)
{
    return sky_index_get(&maps->by_id, id);
}

bool sky_open_map_is_fresh(const sky_open_map *map, const sky_tilemap *component)
{
    return map->seen.layers == component->layers && map->seen.width == component->width &&
           map->seen.height == component->height && map->fault.code != SKY_ERR_OUT_OF_MEMORY;
}

static sky_open_map *add(sky_maps *maps, sky_id id)
{
    sky_open_map *map = sky_array_reserve(&maps->all, maps->all.count + 1) ? calloc(1, sizeof *map) : NULL;
    if (!map || !sky_index_put(&maps->by_id, id, map)) {
        free(map);
        return NULL;
    }
    map->id = id;
    return maps->all.items[maps->all.count++] = map;
}

sky_open_map *sky_maps_get(sky_maps *maps, sky_scene *scene, const sky_entity *entity, sky_error *err)
{
    const sky_tilemap *component = sky_entity_component(entity, &sky_tilemap_def);
    sky_open_map *map = sky_maps_peek(maps, entity->id);
    maps->heap = scene->heap;
    if (!map && !(map = add(maps, entity->id))) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    if (!sky_open_map_is_fresh(map, component))
        decode(map, component);
    if (!sky_fields_equal(&sky_tilemap_def, &map->seen, component))
        note(map, component, maps->heap);
    if (map->fault.code)
        *err = map->fault;
    return map->fault.code ? NULL : map;
}

const sky_tileset *sky_open_map_rules(sky_open_map *map, sky_sim *sim, sky_error *err)
{
    const sky_str reference = sky_string_str(map->seen.tileset);
    const sky_edition *edition = NULL;
    if (sky_names_tileset(reference) && !(edition = sky_edition_named(sim, reference, err)))
        return NULL;
    if (!map->has_rules || map->edition != edition) {
        forget_rules(map);
        map->edition = edition;
        map->has_rules = (!edition || sky_tileset_read(&map->file, sky_string_text(edition->path),
                                                       sky_string_str(edition->text), err)) &&
                         sky_tileset_of_map(&map->rules, &map->seen, edition ? &map->file : NULL, err);
    }
    return map->has_rules ? &map->rules : NULL;
}

/* Without memory the changes wait for the next tick. */
static void write_back(sky_maps *maps, sky_open_map *map, sky_scene *scene, sky_entity *entity)
{
    sky_error unused;
    if (sky_maps_get(maps, scene, entity, &unused) && map->grid.is_changed &&
        sky_grid_write(&map->grid, scene, entity, &unused))
        note(map, sky_entity_component(entity, &sky_tilemap_def), maps->heap);
}

void sky_maps_settle(sky_maps *maps, sky_scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < maps->all.count; i++) {
        sky_open_map *map = maps->all.items[i];
        sky_entity *entity = sky_scene_get(scene, map->id);
        if (!entity || !sky_entity_component(entity, &sky_tilemap_def)) {
            sky_index_remove(&maps->by_id, map->id);
            destroy(map, maps->heap);
            continue;
        }
        if (map->grid.is_changed)
            write_back(maps, map, scene, entity);
        maps->all.items[kept++] = map;
    }
    maps->all.count = kept;
}

size_t sky_maps_weigh(const sky_maps *maps)
{
    size_t bytes = 0;
    for (size_t i = 0; i < maps->all.count; i++)
        bytes += sky_string_str(maps->all.items[i]->seen.layers).size;
    return bytes;
}

void sky_maps_free(sky_maps *maps)
{
    for (size_t i = 0; i < maps->all.count; i++)
        destroy(maps->all.items[i], maps->heap);
    sky_array_free(&maps->all);
    sky_index_free(&maps->by_id);
}
