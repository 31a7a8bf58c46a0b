#include <inttypes.h>

#include "render/shape.h"
#include "systems/sprites/cells.h"
#include "systems/sprites/chance.h"
#include "systems/sprites/easel.h"

enum {
    MOST_TILES_IN_VIEW = 1 << 17, /* of a layer; past that, one tile stands for a square of cells */
    SHADOW_REACH = 256,           /* in cells from a light */
};

/* Of a cell, so that rounding opens no crack between two. */
#define OVERLAP (1.0f / 32768)

typedef struct painter {
    sky_easel *easel;
    sky_entity *entity;
    const sky_tilemap *map;
    const sky_grid *grid;
    sky_affine to_world, to_cells;
    double time;

    const sky_tileset *file;    /* or NULL */
    const sky_texture *texture; /* NULL for flat colors */
    int64_t tile_size, margin, pitch, columns, tile_count;
    uint32_t stray; /* an id that the texture has no tile for, or 0 */
} painter;

/* The tiles */

static bool open_tileset(painter *p, sky_error *err)
{
    const sky_project *project = p->easel->sketch->scene->project;
    sky_str image = sky_string_str(p->map->tileset);
    if (sky_names_tileset(image)) {
        if (!(p->file = sky_tileset_get(project, image, err)))
            return false;
        image = sky_str_of(p->file->image);
    }
    if (image.size == 0)
        return true;
    const sky_texture *texture = sky_texture_get(project, image, err);
    if (!texture)
        return false;
    const int64_t spacing = p->file ? p->file->spacing : 0;
    p->tile_size = p->file && p->file->tile_size ? p->file->tile_size : p->map->tile_size;
    p->margin = p->file ? p->file->margin : 0;
    p->pitch = p->tile_size + spacing;
    if (p->tile_size < 1 || 2 * p->margin + p->tile_size > SKY_MIN(texture->width, texture->height))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "%.*s is %d by %d pixels, and has no tile of %" PRId64,
                        SKY_STR_ARG(image), texture->width, texture->height, p->tile_size);
    p->columns = (texture->width - 2 * p->margin + spacing) / p->pitch;
    p->tile_count = p->columns * ((texture->height - 2 * p->margin + spacing) / p->pitch);
    p->texture = sky_easel_recolor(p->easel, p->entity, texture, image, p->map->palette);
    return true;
}

static sky_vec4 uv_of(const painter *p, uint32_t id)
{
    const int64_t x = p->margin + (id - 1) % p->columns * p->pitch,
                  y = p->margin + (id - 1) / p->columns * p->pitch;
    const sky_cutout cutout = {p->texture, {(float)x, (float)y, (float)p->tile_size, (float)p->tile_size}};
    return sky_cutout_uv(&cutout);
}

/* Each id is a golden angle further round the hues, which keeps any few of them apart. */
static sky_color color_of_id(uint32_t id)
{
    const double hue = 6 * fmod(0.3 + (id - 1) * 0.6180339887, 1);
    const double channels[] = {fabs(hue - 3) - 1, 2 - fabs(hue - 2), 2 - fabs(hue - 4)};
    float muted[3];
    for (size_t i = 0; i < 3; i++)
        muted[i] = (float)(0.3 + 0.45 * SKY_CLAMP(channels[i], 0, 1));
    return (sky_color){muted[0], muted[1], muted[2], 1};
}

static sky_color multiply(sky_color a, sky_color b)
{
    return (sky_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static uint32_t frame_of(const painter *p, const sky_tile_traits *traits, sky_cell cell)
{
    const double count = (double)traits->frames.count;
    const double lead =
        traits->staggers ? floor(sky_chance_at((uint32_t)cell.y, (uint32_t)cell.x) * count) : 0;
    return sky_tile_ids_at(&traits->frames, (uint64_t)fmod(p->time * fabsf(traits->fps) + lead, count));
}

/* Painting */

static sky_vec3 corner_of(const painter *p, int32_t x, int32_t y)
{
    return sky_affine_point(&p->to_world, (sky_vec3){(float)x, (float)y});
}

/* The edges come from the very corners that the neighbors have. */
static sky_quad quad_of(const painter *p, sky_cell_range cells)
{
    const sky_vec3 corner = corner_of(p, cells.first.x, cells.first.y);
    const sky_vec3 across = sky_vec3_sub(corner_of(p, cells.end.x, cells.first.y), corner);
    const sky_vec3 down = sky_vec3_sub(corner_of(p, cells.first.x, cells.end.y), corner);
    return (sky_quad){sky_vec3_sub(corner, sky_vec3_scale(sky_vec3_add(across, down), OVERLAP)),
                      sky_vec3_scale(across, 1 + 2 * OVERLAP),
                      sky_vec3_scale(down, 1 + 2 * OVERLAP),
                      {0, 0, 1, 1}};
}

static void mirror(sky_vec3 *corner, sky_vec3 *edge)
{
    *corner = sky_vec3_add(*corner, *edge);
    *edge = sky_vec3_negate(*edge);
}

static void flip(sky_quad *quad, uint32_t tile)
{
    if (tile & SKY_TILE_FLIP_X)
        mirror(&quad->corner, &quad->across);
    if (tile & SKY_TILE_FLIP_Y)
        mirror(&quad->corner, &quad->down);
    if (tile & SKY_TILE_FLIP_DIAGONAL)
        *quad = (sky_quad){quad->corner, quad->down, quad->across, quad->uv};
}

/* `foot` is where the latest stroke of a layer that sorts by y stands. */
static void paint_tile(painter *p, sky_coat coat, uint32_t tile, sky_cell_range cells, float *foot)
{
    uint32_t id = tile & SKY_TILE_ID;
    const sky_tile_traits *traits = p->file ? sky_index_get(&p->file->traits, id) : NULL;
    if (traits && traits->frames.count > 0 && !(id = frame_of(p, traits, cells.first)))
        return;
    if (p->texture && id > p->tile_count) {
        p->stray = id;
        return;
    }
    if (coat.y_sorts) {
        const sky_vec3 stand = {(float)cells.first.x,
                                (float)cells.end.y + (traits ? traits->sort_offset : 0)};
        const sky_vec3 place = sky_affine_point(&p->to_world, stand);
        if (place.y != *foot)
            sky_easel_stroke(p->easel, &coat, place);
        *foot = place.y;
    }
    sky_quad quad = quad_of(p, cells);
    flip(&quad, tile);
    if (p->texture)
        quad.uv = uv_of(p, id);
    else
        coat.color = multiply(coat.color, color_of_id(id));
    sky_easel_quad(p->easel, &coat, &quad);
}

static sky_affine box_of(const painter *p)
{
    const sky_quad whole = quad_of(p, (sky_cell_range){.end = {p->grid->width, p->grid->height}});
    return sky_quad_box(&whole);
}

static sky_cell_range cells_in_view(const painter *p)
{
    const sky_view *view = p->easel->sketch->view;
    const sky_affine box = box_of(p);
    sky_hull hull;
    if (!sky_is_drawable(&box) || !sky_view_clip(view, &box, &hull))
        return (sky_cell_range){0};
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (int i = 0; i < hull.count; i++)
        sky_bounds_add(&bounds, sky_affine_point(&p->to_cells, sky_view_to_world(view, hull.points[i])));
    const sky_vec3 spare = {0.5f, 0.5f};
    return sky_grid_cover(p->grid, sky_vec3_sub(bounds.min, spare), sky_vec3_add(bounds.max, spare));
}

static sky_coat coat_of(const painter *p, const sky_tile_layer *layer)
{
    const sky_tilemap *map = p->map;
    const int64_t order = (int64_t)map->order + (layer - p->grid->layers);
    return (sky_coat){p->entity,
                      p->texture,
                      .nearest = map->filter == SKY_TILES_NEAREST,
                      .lit = map->lit,
                      .y_sorts = layer->y_sort,
                      .sorting_layer = layer->has_sorting_layer ? layer->sorting_layer : map->sorting_layer,
                      .order = layer->has_order ? layer->order : (int32_t)SKY_MIN(order, INT32_MAX),
                      .color = multiply(map->color, layer->tint)};
}

static void paint_layer(painter *p, const sky_tile_layer *layer)
{
    const sky_cell_range seen = cells_in_view(p);
    const double area = (double)(seen.end.x - seen.first.x) * (seen.end.y - seen.first.y);
    const int32_t step = area > MOST_TILES_IN_VIEW ? (int32_t)ceil(sqrt(area / MOST_TILES_IN_VIEW)) : 1;
    const sky_coat coat = coat_of(p, layer);
    float foot = NAN;
    if (!coat.y_sorts)
        sky_easel_stroke(p->easel, &coat, p->to_world.origin);
    for (int32_t y = seen.first.y - seen.first.y % step; y < seen.end.y; y += step) {
        for (int32_t x = seen.first.x - seen.first.x % step; x < seen.end.x; x += step) {
            const uint32_t tile = sky_grid_get(p->grid, layer, (sky_cell){x, y});
            const sky_cell end = {SKY_MIN(x + step, p->grid->width), SKY_MIN(y + step, p->grid->height)};
            if (tile & SKY_TILE_ID)
                paint_tile(p, coat, tile, (sky_cell_range){{x, y}, end}, &foot);
        }
    }
}

static void paint_layers(painter *p)
{
    const sky_vec3 origin = p->to_world.origin;
    for (const sky_tile_layer *layer = p->grid->layers; layer < p->grid->layers + p->grid->count; layer++) {
        p->to_world.origin = sky_vec3_add(origin, sky_vec3_scale(p->to_world.z, layer->z));
        if (layer->visible)
            paint_layer(p, layer);
    }
    p->to_world.origin = origin;
    if (!p->stray)
        return;
    sky_error fault;
    sky_error_set(&fault, SKY_ERR_INVALID_TILES, "tile %" PRIu32 " is not drawn, since %s has only %" PRId64,
                  p->stray, sky_string_text(p->map->tileset), p->tile_count);
    sky_error_hint(&fault, "check tileSize");
    sky_sketch_warn(p->easel->sketch, p->entity, &fault);
}

/* Shadows */

/* `rules` is NULL when every tile does. */
static bool blocks_light(const painter *p, const sky_tileset *rules, sky_cell cell)
{
    return rules ? sky_cell_is_solid(p->grid, rules, cell) : sky_grid_top(p->grid, cell) != 0;
}

static void add_open_sides(const painter *p, const sky_tileset *rules, sky_shadow2d *shadow, sky_cell cell)
{
    static const sky_cell corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const sky_cell beyond[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    const bool is_mirrored = sky_vec3_cross(p->to_world.x, p->to_world.y).z > 0;
    for (size_t side = 0; side < SKY_COUNT(beyond); side++) {
        if (blocks_light(p, rules, (sky_cell){cell.x + beyond[side].x, cell.y + beyond[side].y}))
            continue;
        const sky_cell from = corners[side + is_mirrored], to = corners[side + !is_mirrored];
        sky_shadow2d_add_edge(shadow, corner_of(p, cell.x + from.x, cell.y + from.y),
                              corner_of(p, cell.x + to.x, cell.y + to.y));
    }
}

/* The light's own cell is left open, for a torch on a wall. */
static void cast_shadow(const painter *p, const sky_tileset *rules, sky_shadow2d *shadow)
{
    const sky_vec3 middle = sky_affine_point(&p->to_cells, shadow->light);
    const float cells_a_meter =
        SKY_MAX(1 / sky_vec3_length(p->to_world.x), 1 / sky_vec3_length(p->to_world.y));
    const float reach = SKY_MIN(shadow->radius * cells_a_meter, SHADOW_REACH);
    const sky_cell_range near = sky_grid_cover(p->grid, (sky_vec3){middle.x - reach, middle.y - reach},
                                               (sky_vec3){middle.x + reach, middle.y + reach});
    const sky_cell own = sky_cell_at(p->entity, p->map, shadow->light);
    for (sky_cell cell = near.first; cell.y < near.end.y; cell.y++) {
        for (cell.x = near.first.x; cell.x < near.end.x; cell.x++) {
            if ((cell.x != own.x || cell.y != own.y) && blocks_light(p, rules, cell))
                add_open_sides(p, rules, shadow, cell);
        }
    }
}

static void cast_shadows(const painter *p)
{
    sky_lighting2d *lighting = &p->easel->lighting;
    bool has_solid_layer = false;
    for (size_t i = 0; i < p->grid->count; i++)
        has_solid_layer |= p->grid->layers[i].solidity != SKY_SOLID_NONE;
    sky_tileset rules = {0};
    sky_error fault;
    if (!sky_tileset_of_map(&rules, p->map, p->file, &fault))
        sky_sketch_warn(p->easel->sketch, p->entity, &fault);
    for (size_t i = 0; i < lighting->shadow_count; i++)
        cast_shadow(p, has_solid_layer ? &rules : NULL, &lighting->shadows[i]);
    sky_tileset_free(&rules);
}

void sky_paint_tilemap(sky_easel *easel, sky_entity *entity)
{
    sky_error fault;
    const sky_open_map *decoded = sky_maps_get(easel->maps, easel->sketch->scene, entity, &fault);
    if (!decoded) {
        sky_sketch_warn(easel->sketch, entity, &fault);
        return;
    }
    const sky_figure *figure = sky_figure_find(easel->state, entity);
    painter p = {easel,
                 entity,
                 &decoded->seen,
                 &decoded->grid,
                 sky_cells_to_world(entity, &decoded->seen),
                 .time = figure ? figure->age : 0};
    p.to_world.origin = sky_easel_snap(easel, p.to_world.origin);
    if (!sky_world_to_cells(&p.to_world, &p.to_cells))
        return;
    if (!open_tileset(&p, &fault))
        sky_sketch_warn(easel->sketch, entity, &fault);
    paint_layers(&p);
    if (p.map->cast_shadows && easel->lighting.shadow_count > 0)
        cast_shadows(&p);
    sky_sketch_mark(easel->sketch, entity, box_of(&p));
}
