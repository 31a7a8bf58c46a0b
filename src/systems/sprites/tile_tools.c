/* The tilemap tools, and the work of tilemap_paint. */
#include <inttypes.h>

#include "systems/sprites/sprites.h"
#include "systems/sprites/tile_job.h"
#include "tools/describe.h"

typedef struct painting {
    sky_tile_job job;
    sky_tile_choice choice;
    size_t painted, outside;
} painting;

static void paint(painting *p, sky_cell cell)
{
    sky_lay_tile(&p->job.grid, p->job.layer, &p->job.rules, cell, p->choice);
    *(sky_grid_has(&p->job.grid, cell) ? &p->painted : &p->outside) += 1;
}

static bool paint_cells(painting *p, sky_error *err)
{
    sky_cell cell;
    SKY_JSON_EACH(item, sky_arg_json(p->job.call, "cells")) {
        if (!sky_cell_from_json(item, "each of cells", &cell, err))
            return false;
        paint(p, cell);
    }
    return true;
}

static bool paint_rect(painting *p, sky_error *err)
{
    sky_cell_range range;
    if (!sky_tile_job_rect(&p->job, &range, err))
        return false;
    for (int32_t y = range.first.y; y < range.end.y; y++) {
        for (int32_t x = range.first.x; x < range.end.x; x++)
            paint(p, (sky_cell){x, y});
    }
    return true;
}

/* Flooding */

typedef SKY_ARRAY(sky_cell) cell_list;

static bool are_alike(const sky_tile_job *job, uint32_t a, uint32_t b)
{
    const sky_terrain *terrain = sky_terrain_of(&job->rules, a);
    return (a & SKY_TILE_ID) == (b & SKY_TILE_ID) || (terrain && terrain == sky_terrain_of(&job->rules, b));
}

/* Adds all that is joined to the one cell that the region has. False without memory. */
static bool spread(const sky_tile_job *job, cell_list *region)
{
    static const sky_cell sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const sky_grid *grid = &job->grid;
    const uint32_t tile = sky_grid_get(grid, job->layer, region->items[0]);
    bool *is_in = calloc((size_t)grid->width * (size_t)grid->height, sizeof *is_in), ok = is_in;
    if (ok)
        is_in[sky_grid_place(grid, region->items[0])] = true;
    for (size_t i = 0; ok && i < region->count; i++) {
        for (size_t side = 0; ok && side < SKY_COUNT(sides); side++) {
            const sky_cell cell = {region->items[i].x + sides[side].x, region->items[i].y + sides[side].y};
            if (!sky_grid_has(grid, cell) || is_in[sky_grid_place(grid, cell)] ||
                !are_alike(job, tile, sky_grid_get(grid, job->layer, cell)))
                continue;
            is_in[sky_grid_place(grid, cell)] = true;
            ok = sky_array_push(region, cell);
        }
    }
    free(is_in);
    return ok;
}

static bool paint_flood(painting *p, sky_error *err)
{
    sky_cell start;
    if (!sky_cell_from_json(sky_arg_json(p->job.call, "flood"), "flood", &start, err))
        return false;
    cell_list region = {0};
    const bool ok =
        sky_array_push(&region, start) && (!sky_grid_has(&p->job.grid, start) || spread(&p->job, &region));
    for (size_t i = 0; ok && i < region.count; i++)
        paint(p, region.items[i]);
    sky_array_free(&region);
    return ok || sky_fail_memory(err);
}

static bool tilemap_paint(sky_call *call, sky_error *err)
{
    const bool floods = sky_arg_given(call, "flood"), fills = sky_arg_given(call, "rect");
    if (!floods && !fills && !sky_arg_given(call, "cells"))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "say where to paint, with cells, rect or flood");
    painting p = {{call, sky_arg_entity(call, "entity")}};
    const bool ok = sky_tile_job_open(&p.job, err) &&
                    sky_tile_job_choose(&p.job, sky_arg_json(call, "tile"), &p.choice, err) &&
                    (!floods || paint_flood(&p, err)) && (!fills || paint_rect(&p, err)) &&
                    paint_cells(&p, err) && sky_tile_job_commit(&p.job, p.painted, err);
    if (ok && p.outside > 0)
        sky_warn(call->warnings, "", "%s outside the map; tilemap_from_ascii with `at` makes it larger",
                 sky_counted(call, p.outside, "cell lies", "cells lie"));
    sky_tile_job_close(&p.job);
    return ok;
}

static const sky_param ascii_params[] = {
    {"ascii", SKY_ARG_STRING, "A line for each row from the top, and a character for each cell.",
     .required = true},
    {"legend", SKY_ARG_OBJECT,
     "Characters to ids, or to names of terrains or tiles; null leaves a cell as it is. Unless it says "
     "otherwise, "
     "a dot and a space are empty, a digit is that id, and # is 1."},
    {"entity", SKY_ARG_ENTITY, "The entity to draw on, by id or name. Without it a new one is made."},
    {"name", SKY_ARG_STRING, "Of a new entity; `Tilemap` unless given."},
    {"position", SKY_ARG_VEC3, "Where to put the map's top left corner."},
    {"layer", SKY_ARG_STRING, "Its name; a new one goes on top. The first unless given."},
    {"solid", SKY_ARG_STRING,
     "Which of the layer's tiles are solid; `tiles` goes by solidTiles and the tileset.",
     SKY_CHOICES("none", "all", "tiles")},
    {"at", SKY_ARG_INTEGER, "The cell [x, y] to stamp it at, keeping the rest of the layer.", .list = true},
    {"tilemap", SKY_ARG_OBJECT,
     "Fields of the component to set first, such as tileset, cellSize or autotile."},
    {0},
};

static const sky_param paint_params[] = {
    SKY_ENTITY_PARAM,
    {"tile", SKY_ARG_ANY, "An id, 0 to erase, or the name of a terrain or a tile.", .required = true,
     .mostly_text = true},
    {"layer", SKY_ARG_STRING, "Its name or index. The first unless given."},
    {"cells", SKY_ARG_ANY, "Cells, each as {x, y} or [x, y].", .list = true},
    {"rect", SKY_ARG_INTEGER, "[x, y, width, height] to fill.", .list = true},
    {"flood", SKY_ARG_INTEGER, "The cell [x, y], and all of the same tile or terrain that is joined to it.",
     .list = true},
    {0},
};

static const sky_param inspect_params[] = {
    SKY_ENTITY_PARAM,
    {"layer", SKY_ARG_STRING, "Its name or index. All of them unless given."},
    {"rect", SKY_ARG_INTEGER,
     "[x, y, width, height] to show, at most 256 each way. The top left 64 by 32 unless given.",
     .list = true},
    {"exact", SKY_ARG_BOOL, "Gives each tile of a terrain its own character."},
    {0},
};

static const sky_tool tools[] = {
    {"tilemap_from_ascii", "Draw a tilemap",
     "Makes a 2D tilemap, or one layer of it, from a picture in text. The map grows to fit, and terrains fit "
     "their "
     "neighbors. Without a tileset each id gets a flat color. Example: {\"ascii\": \"#..#\\n####\", "
     "\"legend\": "
     "{\"#\": 3}, \"solid\": \"all\", \"tilemap\": {\"tileset\": \"art/tiles.png\"}}",
     "world", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, ascii_params, .run = sky_tilemap_from_ascii},
    {"tilemap_paint", "Paint tiles",
     "Puts a tile or a terrain in some cells of a tilemap, in a rectangle, or in a flooded region. Cells "
     "count from "
     "[0, 0] at the top left, with y running down. Example: {\"entity\": \"Level\", \"tile\": \"grass\", "
     "\"rect\": "
     "[0, 8, 20, 2]}",
     "world", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, paint_params, .run = tilemap_paint},
    {"tilemap_inspect", "Read a tilemap",
     "Shows a tilemap's layers and its solid cells as pictures in text, with a legend that "
     "tilemap_from_ascii takes "
     "back, and tells where its cells are in the world. During a play it shows what set_tile has done.",
     "world", SKY_TOOL_UNLISTED, inspect_params, .run = sky_tilemap_inspect},
};

const sky_tool_family sky_tilemap_tools = {tools, SKY_COUNT(tools)};
