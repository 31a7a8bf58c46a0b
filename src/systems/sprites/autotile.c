#include "systems/sprites/autotile.h"

#include "base/number.h"
#include "base/suggest.h"
#include "systems/sprites/chance.h"

/* Clockwise from the north, which is the order of their bits in a mask. */
static const sky_cell neighbors[] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};

bool sky_choose_by_name(const sky_tileset *rules, sky_str name, sky_tile_choice *choice, sky_error *err)
{
    SKY_EACH(terrain, rules->terrains) {
        if (sky_str_is(name, terrain->name)) {
            *choice = (sky_tile_choice){.terrain = terrain};
            return true;
        }
    }
    *choice = (sky_tile_choice){sky_tileset_id(rules, name)};
    if (choice->tile)
        return true;

    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    SKY_EACH(terrain, rules->terrains)
        sky_suggest_offer(&suggestion, sky_str_of(terrain->name));
    SKY_JSON_EACH(named, rules->file ? rules->file->names : NULL)
        sky_suggest_offer(&suggestion, sky_json_key(named));
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the tilemap has no terrain or tile \"%.*s\"", SKY_STR_ARG(name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "use an id, or a name from its autotile or from its tileset's terrains or names");
    return false;
}

bool sky_choose_by_id(double id, sky_tile_choice *choice, sky_error *err)
{
    if (!(id >= 0 && id <= UINT32_MAX))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "a tile cannot be %s: its id is from 1 up, and 0 erases",
                        sky_format_general(id).text);
    *choice = (sky_tile_choice){(uint32_t)id};
    return true;
}

static bool is_member(const sky_terrain *terrain, uint32_t tile)
{
    return (tile & SKY_TILE_ID) && sky_tile_ids_have(&terrain->tiles, tile & SKY_TILE_ID);
}

const sky_terrain *sky_terrain_of(const sky_tileset *rules, uint32_t tile)
{
    SKY_EACH(terrain, rules->terrains) {
        if (is_member(terrain, tile))
            return terrain;
    }
    return NULL;
}

static sky_cell neighbor_of(sky_cell cell, size_t way)
{
    return (sky_cell){cell.x + neighbors[way].x, cell.y + neighbors[way].y};
}

static unsigned mask_around(const sky_grid *grid, const sky_tile_layer *layer, const sky_terrain *terrain,
                            sky_cell cell)
{
    unsigned mask = 0;
    for (size_t way = 0; way < SKY_COUNT(neighbors); way++) {
        const sky_cell other = neighbor_of(cell, way);
        if (!sky_grid_has(grid, other) || is_member(terrain, sky_grid_get(grid, layer, other)))
            mask |= 1u << way;
    }
    return mask;
}

/* A corner counts only between two sides, which leaves these masks. */
static size_t blob_index(unsigned mask)
{
    static const uint8_t masks[47] = {0,   1,   4,   5,   7,   16,  17,  20,  21,  23,  28,  29,
                                      31,  64,  65,  68,  69,  71,  80,  81,  84,  85,  87,  92,
                                      93,  95,  112, 113, 116, 117, 119, 124, 125, 127, 193, 197,
                                      199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255};
    const unsigned sides = mask & 0x55, corners = mask & sides << 1 & (sides >> 1 | sides << 7);
    return (size_t)((const uint8_t *)memchr(masks, (int)(sides | corners), sizeof masks) - masks);
}

static unsigned wang_index(unsigned mask)
{
    return (mask & 1) | (mask >> 1 & 2) | (mask >> 2 & 4) | (mask >> 3 & 8);
}

static uint64_t random_index(const sky_terrain *terrain, sky_cell cell)
{
    const uint64_t count = terrain->tiles.count;
    uint64_t weighed = 0, index = 0;
    double total = 0;
    for (const sky_json *weight = sky_json_first(terrain->weights); weight && weighed < count;
         weight = weight->next) {
        total += weight->number;
        weighed++;
    }
    double draw = sky_chance_at((uint32_t)cell.x, (uint32_t)cell.y) * (total + (double)(count - weighed));
    for (const sky_json *weight = sky_json_first(terrain->weights); index < weighed;
         weight = weight->next, index++) {
        if (draw < weight->number)
            return index;
        draw -= weight->number;
    }
    return SKY_MIN(index + (uint64_t)draw, count - 1);
}

static void fit(sky_grid *grid, sky_tile_layer *layer, const sky_terrain *terrain, sky_cell cell)
{
    uint64_t index = 0;
    if (terrain->mode == SKY_TERRAIN_BLOB47)
        index = blob_index(mask_around(grid, layer, terrain, cell));
    else if (terrain->mode == SKY_TERRAIN_WANG16)
        index = wang_index(mask_around(grid, layer, terrain, cell));
    else if (terrain->mode == SKY_TERRAIN_RANDOM)
        index = random_index(terrain, cell);
    sky_grid_set(grid, layer, cell, sky_tile_ids_at(&terrain->tiles, index));
}

/* `terrain` may be NULL. */
static void mend_around(sky_grid *grid, sky_tile_layer *layer, const sky_terrain *terrain, sky_cell cell)
{
    if (!terrain || terrain->mode == SKY_TERRAIN_RANDOM || terrain->mode == SKY_TERRAIN_SINGLE)
        return;
    for (size_t way = 0; way < SKY_COUNT(neighbors); way++) {
        if (is_member(terrain, sky_grid_get(grid, layer, neighbor_of(cell, way))))
            fit(grid, layer, terrain, neighbor_of(cell, way));
    }
}

void sky_lay_tile(sky_grid *grid, sky_tile_layer *layer, const sky_tileset *rules, sky_cell cell,
                  sky_tile_choice choice)
{
    if (!sky_grid_has(grid, cell))
        return;
    const sky_terrain *former = sky_terrain_of(rules, sky_grid_get(grid, layer, cell));
    if (choice.terrain)
        fit(grid, layer, choice.terrain, cell);
    else
        sky_grid_set(grid, layer, cell, choice.tile);
    mend_around(grid, layer, choice.terrain, cell);
    if (former && !is_member(former, sky_grid_get(grid, layer, cell)))
        mend_around(grid, layer, former, cell);
}
