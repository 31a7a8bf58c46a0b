/* Heightfields: grids of triangles, with rows along x that follow each other along z. */
#include "media/texture.h"
#include "systems/physics/world/stock.h"

#define HIGHEST 1e6f

/* A grid over the span's x and z, all at the height of its bottom. */
static bool lay_grid(sky_soup *grid, int side, sky_span span)
{
    const uint32_t row = (uint32_t)side;
    if (!sky_array_reserve(&grid->points, (size_t)row * row) ||
        !sky_array_reserve(&grid->triangles, (size_t)2 * row * row))
        return false;
    const dvec cell = times(sub(span.max, span.min), 1.0 / (side - 1));
    for (uint32_t z = 0; z < row; z++) {
        for (uint32_t x = 0; x < row; x++) {
            const uint32_t at = z * row + x;
            grid->points.items[grid->points.count++] = narrow(add(span.min, stretch(cell, vec(x, 0, z))));
            if (x + 1 == row || z + 1 == row)
                continue;
            grid->triangles.items[grid->triangles.count++] =
                (sky_soup_triangle){{at, at + row, at + row + 1}};
            grid->triangles.items[grid->triangles.count++] = (sky_soup_triangle){{at, at + row + 1, at + 1}};
        }
    }
    return true;
}

/* From a file */

typedef struct raw_map {
    size_t side;
    uint8_t *bytes;
} raw_map;

static bool load_raw(void *made, sky_loading *loading, sky_error *err)
{
    raw_map *map = made;
    const size_t size = loading->bytes.size;
    map->side = (size_t)sqrt((double)size / 2);
    if (map->side < 2 || map->side * map->side * 2 != size) {
        sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s: its %zu bytes are no square of 16-bit heights",
                      loading->path, size);
        return sky_hint(err, "a heightmap of 257 by 257 has 132098 bytes, and no header");
    }
    map->bytes = (uint8_t *)sky_str_copy(loading->bytes);
    return map->bytes || sky_fail_memory(err);
}

static void free_raw(void *made)
{
    free(((raw_map *)made)->bytes);
}

static const sky_loader raw_loader = {sizeof(raw_map), (size_t)1 << 29, load_raw, free_raw};

/* One or the other. */
typedef struct heightmap {
    const raw_map *raw;
    const sky_texture *image;
    size_t width, height;
} heightmap;

static double height_at(const heightmap *map, size_t x, size_t z)
{
    const size_t at = SKY_MIN(z, map->height - 1) * map->width + SKY_MIN(x, map->width - 1);
    if (map->raw)
        return (map->raw->bytes[2 * at] | map->raw->bytes[2 * at + 1] << 8) / 65535.0;
    if (map->image->format == SKY_TEXELS_FLOAT)
        return fminf(fmaxf(((const float *)map->image->texels)[4 * at], 0), HIGHEST);
    return ((const uint8_t *)map->image->texels)[map->image->format == SKY_TEXELS_RGBA ? 4 * at : at] / 255.0;
}

static double height_between(const heightmap *map, double across_x, double across_z)
{
    const double x = across_x * (double)(map->width - 1), z = across_z * (double)(map->height - 1);
    const size_t column = (size_t)x, row = (size_t)z;
    const double right = x - floor(x), down = z - floor(z);
    return (height_at(map, column, row) * (1 - right) + height_at(map, column + 1, row) * right) *
               (1 - down) +
           (height_at(map, column, row + 1) * (1 - right) + height_at(map, column + 1, row + 1) * right) *
               down;
}

static bool has_ending(sky_str path, const char *ending)
{
    const sky_str wanted = sky_str_of(ending);
    return path.size >= wanted.size &&
           sky_str_equal_ignoring_case(sky_str_slice(path, path.size - wanted.size, path.size), wanted);
}

static bool open_heightmap(heightmap *map, const sky_project *project, sky_str path, sky_error *err)
{
    if (!project)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "the scene has no project to read a heightmap from");
    if (has_ending(path, ".r16") || has_ending(path, ".raw")) {
        const raw_map *raw = sky_shelf_get(project, &raw_loader, path, err);
        if (raw)
            *map = (heightmap){raw, NULL, raw->side, raw->side};
        return raw;
    }
    const sky_texture *image = sky_texture_get(project, path, err);
    if (image)
        *map = (heightmap){NULL, image, (size_t)image->width, (size_t)image->height};
    return image;
}

bool sky_heights_of_file(sky_soup *grid, int side, const sky_project *project, sky_str path, sky_error *err)
{
    heightmap map;
    if (!open_heightmap(&map, project, path, err))
        return false;
    if (!lay_grid(grid, side, span_around(vec(0, 0, 0), vec(0.5, 0, 0.5))))
        return sky_fail_memory(err);
    sky_vec3 *point = grid->points.items;
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++)
            point++->y = (float)height_between(&map, x / (side - 1.0), z / (side - 1.0));
    return true;
}

/* From triangles */

/* Twice the area that they have when seen from above, with a sign. */
static double area_of(dvec a, dvec b, dvec c)
{
    return cross(sub(b, a), sub(c, a)).y;
}

/* The corners' x and z are in cells. */
static void raise_to(sky_soup *grid, int side, dvec a, dvec b, dvec c)
{
    const double whole = area_of(a, b, c), slack = 1e-6;
    const sky_span span =
        span_grown(span_joined(span_joined((sky_span){a, a}, (sky_span){b, b}), (sky_span){c, c}), slack);
    if (fabs(whole) < 1e-12)
        return;
    for (int z = (int)ceil(span.min.z); z <= span.max.z; z++) {
        for (int x = (int)ceil(span.min.x); x <= span.max.x; x++) {
            const dvec point = vec(x, 0, z);
            const dvec weights =
                times(vec(area_of(point, b, c), area_of(a, point, c), area_of(a, b, point)), 1 / whole);
            float *height = &grid->points.items[z * side + x].y;
            if (weights.x >= -slack && weights.y >= -slack && weights.z >= -slack)
                *height = fmaxf(*height, (float)dot(weights, vec(a.y, b.y, c.y)));
        }
    }
}

bool sky_heights_of_soup(sky_soup *grid, int side, const sky_soup *soup)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < soup->points.count; i++)
        sky_bounds_add(&bounds, soup->points.items[i]);
    const sky_span span = {widen(bounds.min), widen(bounds.max)};
    if (!lay_grid(grid, side, span))
        return false;
    const dvec size = sub(span.max, span.min), corner = vec(span.min.x, 0, span.min.z);
    const dvec cells = vec((side - 1) / SKY_MAX(size.x, 1e-9), 1, (side - 1) / SKY_MAX(size.z, 1e-9));
    for (size_t i = 0; i < soup->triangles.count; i++) {
        dvec at[3];
        for (int k = 0; k < 3; k++)
            at[k] =
                stretch(sub(widen(soup->points.items[soup->triangles.items[i].corners[k]]), corner), cells);
        raise_to(grid, side, at[0], at[1], at[2]);
    }
    return true;
}
