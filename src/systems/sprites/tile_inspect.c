/* tilemap_inspect */
#include <inttypes.h>

#include "base/number.h"
#include "systems/sprites/cells.h"
#include "systems/sprites/tile_job.h"
#include "tools/describe.h"
#include "tools/pointing.h"

enum { USUAL_WIDTH = 64, USUAL_HEIGHT = 32, LONGEST_SIDE = 256 };

/* For what is not an id from 1 to 9. None needs an escape in JSON. */
static const char letters[] = "#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@%&*+=~^$!<>()[]{}|/:;-_";

typedef struct inspection {
    sky_tile_job job;
    sky_cell_range range;
    sky_tile_choice meanings[sizeof letters - 1];
    size_t meaning_count;
    bool is_exact, ran_out, is_cut;
} inspection;

static char letter_of(inspection *in, uint32_t tile)
{
    const sky_terrain *terrain = in->is_exact ? NULL : sky_terrain_of(&in->job.rules, tile);
    if (!terrain && tile <= 9)
        return ".123456789"[tile];
    const sky_tile_choice meaning = {terrain ? 0 : tile, terrain};
    for (size_t i = 0; i < in->meaning_count; i++) {
        if (in->meanings[i].tile == meaning.tile && in->meanings[i].terrain == terrain)
            return letters[i];
    }
    if (in->meaning_count == SKY_COUNT(in->meanings)) {
        in->ran_out = true;
        return '?';
    }
    in->meanings[in->meaning_count] = meaning;
    return letters[in->meaning_count++];
}

/* Of a layer, or without one of the solid cells. */
static sky_json *picture_of(inspection *in, const sky_tile_layer *layer)
{
    const sky_tile_job *job = &in->job;
    sky_json *rows = sky_json_array(job->call->arena);
    for (int32_t y = in->range.first.y; y < in->range.end.y; y++) {
        char row[LONGEST_SIDE];
        size_t size = 0;
        for (sky_cell cell = {in->range.first.x, y}; cell.x < in->range.end.x; cell.x++) {
            if (layer)
                row[size++] = letter_of(in, sky_grid_get(&job->grid, layer, cell));
            else
                row[size++] = ".#"[sky_cell_is_solid(&job->grid, &job->rules, cell)];
        }
        sky_json_push(rows, sky_json_string(job->call->arena, (sky_str){row, size}));
    }
    return rows;
}

static sky_json *describe_layer(inspection *in, const sky_tile_layer *layer)
{
    static const char *const solidities[] = {"none", "all", "tiles"};
    sky_arena *arena = in->job.call->arena;
    const sky_grid *grid = &in->job.grid;
    size_t tiles = 0;
    for (size_t i = 0; i < (size_t)grid->width * (size_t)grid->height; i++)
        tiles += (layer->cells[i] & SKY_TILE_ID) != 0;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_text(arena, layer->name));
    sky_json_add(json, "solid", sky_json_text(arena, solidities[layer->solidity]));
    sky_json_add(json, "tiles", sky_json_uint(arena, tiles));
    sky_json_add(json, "rows", picture_of(in, layer));
    return json;
}

static sky_json *legend_of(const inspection *in)
{
    sky_arena *arena = in->job.call->arena;
    sky_json *legend = sky_json_object(arena);
    for (size_t i = 0; i < in->meaning_count; i++) {
        const sky_tile_choice *meaning = &in->meanings[i];
        sky_json_add_copy(arena, legend, (sky_str){&letters[i], 1},
                          meaning->terrain ? sky_json_text(arena, meaning->terrain->name)
                                           : sky_json_uint(arena, meaning->tile));
    }
    return legend;
}

static void describe(inspection *in)
{
    sky_call *call = in->job.call;
    sky_arena *arena = call->arena;
    const sky_grid *grid = &in->job.grid;
    const sky_tilemap *map = sky_entity_component(in->job.entity, &sky_tilemap_def);
    const sky_cell first = in->range.first, end = in->range.end;
    const float rect[] = {(float)first.x, (float)first.y, (float)(end.x - first.x), (float)(end.y - first.y)};
    sky_json_add(call->json, "entity", sky_json_uint(arena, in->job.entity->id));
    sky_json_add(call->json, "width", sky_json_number(arena, grid->width));
    sky_json_add(call->json, "height", sky_json_number(arena, grid->height));
    sky_json_add(call->json, "cellSize", sky_json_float(arena, map->cell_size));
    sky_json_add(call->json, "origin", sky_json_vec3(arena, sky_entity_world_position(in->job.entity)));
    sky_json_add(call->json, "rect", sky_json_floats(arena, rect, 4));

    sky_json *layers = sky_json_add(call->json, "layers", sky_json_array(arena));
    bool has_solid = false;
    for (const sky_tile_layer *layer = grid->layers; layer < grid->layers + grid->count; layer++) {
        if (layer == in->job.layer || !sky_arg_given(call, "layer"))
            sky_json_push(layers, describe_layer(in, layer));
        has_solid |= layer->solidity != SKY_SOLID_NONE;
    }
    sky_json_add(call->json, "legend", legend_of(in));
    if (has_solid && !sky_arg_given(call, "layer"))
        sky_json_add(call->json, "solid", picture_of(in, NULL));
}

/* The text */

static void say_picture(inspection *in, const char *heading, const sky_json *rows)
{
    in->is_cut |= !sky_say_item(in->job.call, "%s", heading);
    SKY_JSON_EACH(row, rows)
        in->is_cut |= !sky_say_item(in->job.call, "%s", row->string);
}

static void say_heading(const inspection *in)
{
    sky_call *call = in->job.call;
    const sky_tilemap *map = sky_entity_component(in->job.entity, &sky_tilemap_def);
    const sky_affine to_world = sky_cells_to_world(in->job.entity, map);
    const sky_cell first = in->range.first, end = in->range.end;
    const sky_vec3 middle =
        sky_affine_point(&to_world, (sky_vec3){(float)first.x + 0.5f, (float)first.y + 0.5f});
    sky_say(call, "%s: %" PRId32 " by %" PRId32 " cells of size %s", sky_entity_title(call, in->job.entity),
            map->width, map->height, sky_format_float(map->cell_size).text);
    sky_say(call,
            "cells [%" PRId32 ", %" PRId32 "] to [%" PRId32 ", %" PRId32
            "]; the middle of the first is at %s",
            first.x, first.y, end.x - 1, end.y - 1, sky_point_text(call->arena, middle, 3));
    sky_buf legend = {0};
    sky_json_write(&legend, sky_json_get(call->json, "legend"));
    sky_say(call, "a dot is empty and a digit is that id%s%s", in->meaning_count ? "; the rest are " : "",
            in->meaning_count ? sky_buf_str(&legend).data : "");
    call->arena->failed |= legend.failed;
    sky_buf_free(&legend);
}

static void say(inspection *in)
{
    sky_call *call = in->job.call;
    say_heading(in);
    SKY_JSON_EACH(layer, sky_json_get(call->json, "layers")) {
        const char *heading = sky_arena_printf(
            call->arena, "layer \"%s\" (%s; solid: %s)",
            sky_excerpt(call, sky_json_str(sky_json_get(layer, "name"))),
            sky_counted(call, (uint64_t)sky_json_get(layer, "tiles")->number, "tile", "tiles"),
            sky_json_get(layer, "solid")->string);
        say_picture(in, heading, sky_json_get(layer, "rows"));
    }
    if (sky_json_get(call->json, "solid"))
        say_picture(in, "solid cells", sky_json_get(call->json, "solid"));
    if (in->is_cut)
        sky_say(call, "the text is full: name a layer, or a smaller rect");
    if (in->ran_out)
        sky_warn(call->warnings, "rect", "there are more kinds of tile than characters, so some show as ?");
}

bool sky_tilemap_inspect(sky_call *call, sky_error *err)
{
    inspection in = {{call, sky_arg_entity(call, "entity")}, .is_exact = sky_arg_bool(call, "exact")};
    bool ok = sky_tile_job_open(&in.job, err);
    in.range.end =
        (sky_cell){SKY_MIN(in.job.grid.width, USUAL_WIDTH), SKY_MIN(in.job.grid.height, USUAL_HEIGHT)};
    ok = ok && (!sky_arg_given(call, "rect") || sky_tile_job_rect(&in.job, &in.range, err));
    in.range.end.x = SKY_MIN(in.range.end.x, in.range.first.x + LONGEST_SIDE);
    in.range.end.y = SKY_MIN(in.range.end.y, in.range.first.y + LONGEST_SIDE);
    if (ok)
        describe(&in);
    if (ok && !call->arena->failed)
        say(&in);
    sky_tile_job_close(&in.job);
    return ok;
}
