#include "systems/sprites/grid.h"

#include <inttypes.h>

#include "base/number.h"
#include "render/sketch.h"
#include "systems/sprites/reading.h"

enum { STRETCH = 256, MOST_LAYERS = 256 };

/* Where STRETCH cells are in their layer's `data`. Zero is one that has to be encoded. */
typedef struct sky_stretch {
    uint32_t start, size;
} stretch;

static size_t cell_count(const sky_grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static bool check_size(int32_t width, int32_t height, size_t layers, sky_error *err)
{
    if (width < 1 || height < 1)
        return sky_fail(err, SKY_ERR_INVALID_TILES, "a tilemap cannot be %" PRId32 " by %" PRId32 " cells",
                        width, height);
    if (layers <= MOST_LAYERS && (uint64_t)width * (uint64_t)height <= SKY_MOST_CELLS / layers)
        return true;
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "a tilemap has at most %d layers, and %d cells in all of them",
                  MOST_LAYERS, SKY_MOST_CELLS);
    return sky_hint(err, "split it into several maps");
}

/* Gives it blank cells, and leaves those that it had to the caller. */
static bool allocate(sky_tile_layer *layer, size_t cells, sky_error *err)
{
    free(layer->stretches);
    layer->stretches = calloc(cells / STRETCH + 1, sizeof(stretch));
    layer->cells = calloc(cells, sizeof *layer->cells);
    return (layer->stretches && layer->cells) || sky_fail_memory(err);
}

/* Reading */

static bool read_solidity(sky_tile_layer *layer, const sky_json *json, sky_error *err)
{
    static const char *const names[] = {"none", "all", "tiles", NULL};
    const sky_json *solid = sky_member_given(json, "solid");
    int32_t choice = sky_json_is(solid, SKY_JSON_BOOL) && solid->boolean ? SKY_SOLID_ALL : SKY_SOLID_NONE;
    if (!sky_json_is(solid, SKY_JSON_BOOL) && !sky_member_choice(json, "solid", names, &choice, err))
        return sky_fail_wanting(solid, "solid", "true, false or \"tiles\"", err);
    layer->solidity = (sky_solidity)choice;
    return true;
}

static bool read_settings(sky_tile_layer *layer, const sky_json *json, sky_error *err)
{
    if (!sky_json_is(json, SKY_JSON_OBJECT))
        return sky_fail_wanting(json, "it", "an object, like {\"name\": \"ground\", \"data\": [0, 1]}", err);
    layer->sorting_layer = -1;
    const bool ok =
        sky_member_text(json, "name", &layer->name, err) && read_solidity(layer, json, err) &&
        sky_member_bool(json, "visible", &layer->visible, err) &&
        sky_member_bool(json, "ySort", &layer->y_sort, err) && sky_member_float(json, "z", &layer->z, err) &&
        sky_member_color(json, "tint", &layer->tint, err) &&
        sky_member_int(json, "order", INT32_MIN, &layer->order, err) &&
        sky_member_choice(json, "sortingLayer", sky_sorting_layer_names, &layer->sorting_layer, err);
    layer->has_order = sky_member_given(json, "order");
    layer->has_sorting_layer = layer->sorting_layer >= 0;
    return ok;
}

/* The tree is too large to keep, since an array has a node for each cell. */
static bool keep_texts(sky_grid *grid, sky_tile_layer *layer, sky_json *json, sky_error *err)
{
    const sky_json *data = sky_json_remove(json, sky_str_of("data"));
    if (data)
        sky_json_write(&layer->data, data);
    else
        sky_buf_puts(&layer->data, "\"\"");
    sky_buf_clear(&grid->scratch);
    sky_json_write(&grid->scratch, json);
    if (grid->scratch.failed || layer->data.failed)
        return sky_fail_memory(err);
    layer->settings =
        (sky_str){sky_arena_text(&grid->arena, sky_buf_str(&grid->scratch)), grid->scratch.size - 1};
    layer->name = sky_arena_text(&grid->arena, sky_str_of(layer->name));
    return !grid->arena.failed || sky_fail_memory(err);
}

static bool read_layer(sky_grid *grid, sky_json *json, sky_error *err)
{
    sky_tile_layer *layer = &grid->layers[grid->count++];
    *layer = (sky_tile_layer){"", .tint = {1, 1, 1, 1}, .visible = true};
    if (read_settings(layer, json, err) && allocate(layer, cell_count(grid), err) &&
        sky_tiles_decode(layer->cells, cell_count(grid), sky_member_given(json, "data"), err))
        return keep_texts(grid, layer, json, err);
    if (layer->name[0])
        sky_error_prefix(err, "the tilemap's layer \"%s\": ", layer->name);
    else
        sky_error_prefix(err, "the tilemap's layer %zu: ", grid->count - 1);
    return false;
}

static bool read_layers(sky_grid *grid, const sky_json *layers, sky_error *err)
{
    if (layers->kind != SKY_JSON_ARRAY)
        return sky_fail_wanting(layers, "a tilemap's layers", "an array", err);
    if (!check_size(grid->width, grid->height, layers->size, err))
        return false;
    grid->layers = sky_arena_array(&grid->arena, sky_tile_layer, layers->size);
    if (!grid->layers)
        return sky_fail_memory(err);
    SKY_JSON_EACH(layer, layers)
        if (!read_layer(grid, layer, err))
            return false;
    return true;
}

bool sky_grid_read(sky_grid *grid, const sky_tilemap *map, sky_error *err)
{
    sky_str text = sky_string_str(map->layers);
    if (sky_str_is(text, "[]") || sky_str_is(text, "null"))
        text = sky_str_of("[{\"name\":\"tiles\"}]");
    grid->width = map->width;
    grid->height = map->height;
    sky_arena arena = {0};
    const sky_json *layers = sky_field_parse_json(&arena, text);
    const bool ok = layers ? read_layers(grid, layers, err) : sky_fail_memory(err);
    sky_arena_free(&arena);
    if (!ok)
        err->line = 0; /* of a text that no one has seen */
    return ok;
}

void sky_grid_free(sky_grid *grid)
{
    for (size_t i = 0; i < grid->count; i++) {
        free(grid->layers[i].cells);
        free(grid->layers[i].stretches);
        sky_buf_free(&grid->layers[i].data);
    }
    sky_arena_free(&grid->arena);
    sky_buf_free(&grid->scratch);
    *grid = (sky_grid){0};
}

/* Writing */

static bool encode_changes(sky_grid *grid, sky_tile_layer *layer)
{
    const size_t cells = cell_count(grid);
    sky_buf *text = &grid->scratch;
    sky_buf_clear(text);
    sky_buf_puts(text, "\"rle");
    const size_t first_comma = text->size;
    for (size_t at = 0; at < cells; at += STRETCH) {
        stretch *piece = &layer->stretches[at / STRETCH];
        const size_t start = text->size;
        if (piece->size > 0)
            sky_buf_append(text, (sky_str){layer->data.data + piece->start, piece->size});
        else
            sky_tiles_encode(text, layer->cells + at, SKY_MIN(STRETCH, cells - at));
        *piece = (stretch){(uint32_t)start, (uint32_t)(text->size - start)};
    }
    sky_buf_put(text, '"');
    if (text->failed) {
        memset(layer->stretches, 0, (cells / STRETCH + 1) * sizeof(stretch));
        return false;
    }
    text->data[first_comma] = ':';
    const sky_buf spare = layer->data;
    layer->data = *text;
    *text = spare;
    layer->is_changed = false;
    return true;
}

bool sky_grid_write(sky_grid *grid, sky_scene *scene, sky_entity *entity, sky_error *err)
{
    for (size_t i = 0; i < grid->count; i++) {
        if (grid->layers[i].is_changed && !encode_changes(grid, &grid->layers[i]))
            return sky_fail_memory(err);
    }
    sky_buf *text = &grid->scratch;
    sky_buf_clear(text);
    for (size_t i = 0; i < grid->count; i++) {
        const sky_tile_layer *layer = &grid->layers[i];
        sky_buf_put(text, i == 0 ? '[' : ',');
        sky_buf_append(text, layer->settings);
        sky_buf_puts(text, layer->settings.size > 1 ? ",\"data\":" : "\"data\":");
        sky_buf_append(text, sky_buf_str(&layer->data));
        sky_buf_put(text, '}');
    }
    sky_buf_put(text, ']');
    if (text->failed)
        return sky_fail_memory(err);
    sky_tilemap *map = sky_entity_edit_component(scene, entity, &sky_tilemap_def, err);
    const sky_field *field = sky_field_find(&sky_tilemap_def, sky_str_of("layers"));
    if (!map || !sky_field_set_text(scene->heap, field, map, sky_buf_str(text), err))
        return false;
    map->width = grid->width;
    map->height = grid->height;
    grid->is_changed = false;
    return true;
}

/* Changing */

void sky_grid_set(sky_grid *grid, sky_tile_layer *layer, sky_cell cell, uint32_t tile)
{
    if (!sky_grid_has(grid, cell) || sky_grid_get(grid, layer, cell) == tile)
        return;
    const size_t at = sky_grid_place(grid, cell);
    layer->cells[at] = tile;
    layer->stretches[at / STRETCH].size = 0;
    layer->is_changed = grid->is_changed = true;
}

void sky_grid_inherit(sky_grid *grid, sky_grid *earlier)
{
    const bool is_alike = grid->width == earlier->width && grid->height == earlier->height;
    for (size_t i = 0; is_alike && i < SKY_MIN(grid->count, earlier->count); i++) {
        sky_tile_layer *to = &grid->layers[i], *from = &earlier->layers[i];
        if (!from->is_changed || !sky_str_equal(sky_buf_str(&to->data), sky_buf_str(&from->data)))
            continue;
        memcpy(to->cells, from->cells, cell_count(grid) * sizeof *to->cells);
        to->is_changed = grid->is_changed = true;
    }
}

bool sky_grid_resize(sky_grid *grid, int32_t width, int32_t height, sky_error *err)
{
    if (width == grid->width && height == grid->height)
        return true;
    bool ok = check_size(width, height, grid->count, err);
    for (size_t i = 0; ok && i < grid->count; i++) {
        sky_tile_layer *layer = &grid->layers[i];
        uint32_t *former = layer->cells;
        ok = allocate(layer, (size_t)width * (size_t)height, err);
        for (size_t y = 0; ok && y < (size_t)SKY_MIN(height, grid->height); y++)
            memcpy(layer->cells + y * (size_t)width, former + y * (size_t)grid->width,
                   (size_t)SKY_MIN(width, grid->width) * sizeof *former);
        free(former);
        layer->is_changed = grid->is_changed = true;
    }
    grid->width = width;
    grid->height = height;
    return ok;
}

/* Finding */

sky_tile_layer *sky_grid_layer(const sky_grid *grid, sky_str name, sky_error *err)
{
    for (size_t i = 0; name.size > 0 && i < grid->count; i++) {
        if (sky_str_is(name, grid->layers[i].name))
            return &grid->layers[i];
    }
    uint64_t index = 0;
    if (name.size == 0 || (sky_parse_uint64(name, &index) && index < grid->count))
        return &grid->layers[index];

    const char *names[MOST_LAYERS + 1] = {0};
    for (size_t i = 0; i < grid->count; i++)
        names[i] = grid->layers[i].name;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the tilemap has no layer \"%.*s\"", SKY_STR_ARG(name));
    sky_hint_names(names, name, err);
    return NULL;
}

uint32_t sky_grid_top(const sky_grid *grid, sky_cell cell)
{
    for (size_t i = grid->count; i-- > 0;) {
        const uint32_t tile = sky_grid_get(grid, &grid->layers[i], cell);
        if (tile & SKY_TILE_ID)
            return tile;
    }
    return 0;
}
