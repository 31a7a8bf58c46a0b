#include "systems/physics/world/stock.h"

#include "media/model.h"
#include "scene/components.h"
#include "systems/physics/world/mark.h"

#define FARTHEST_POINT 1e7

static bool is_sane(sky_vec3 point)
{
    return length(widen(point)) <= FARTHEST_POINT;
}

/* Leaves out the triangles that have a corner out of reach. */
static bool add_mesh(sky_soup *soup, const sky_mesh_data *mesh)
{
    const size_t first = soup->points.count;
    if (!sky_array_reserve(&soup->points, first + mesh->vertices.count) ||
        !sky_array_reserve(&soup->triangles, soup->triangles.count + mesh->indices.count / 3))
        return false;
    const sky_vertex *vertices = mesh->vertices.items;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        soup->points.items[soup->points.count++] =
            is_sane(vertices[i].position) ? vertices[i].position : (sky_vec3){0};
    for (size_t i = 0; i + 2 < mesh->indices.count; i += 3) {
        sky_soup_triangle triangle = {0};
        bool is_whole = true;
        for (size_t k = 0; k < 3; k++) {
            is_whole &= is_sane(vertices[mesh->indices.items[i + k]].position);
            triangle.corners[k] = (uint32_t)first + mesh->indices.items[i + k];
        }
        if (is_whole)
            soup->triangles.items[soup->triangles.count++] = triangle;
    }
    return true;
}

static bool read_mesh(sky_soup *soup, const sky_project *project, sky_str name, sky_error *err)
{
    const size_t primitive = sky_name_index(sky_primitive_names, name);
    if (primitive < SKY_PRIMITIVE_COUNT) {
        sky_mesh_data mesh = {0};
        const bool ok = sky_primitive_build(&mesh, primitive, 0) && add_mesh(soup, &mesh);
        sky_mesh_data_free(&mesh);
        return ok || sky_fail_memory(err);
    }
    const sky_model *model = sky_model_get(project, name, err);
    if (!model)
        return false;
    for (size_t i = 0; i < model->part_count; i++)
        if (!add_mesh(soup, &model->parts[i].levels[0]))
            return sky_fail_memory(err);
    return soup->triangles.count > 0 ||
           sky_fail(err, SKY_ERR_INVALID_ASSET, "%.*s has no triangles", SKY_STR_ARG(name));
}

static bool read_source(sky_soup *soup, const sky_project *project, const sky_shape_source *source,
                        sky_error *err)
{
    if (source->kind == SKY_FROM_MESH)
        return read_mesh(soup, project, source->name, err);
    if (source->kind == SKY_FROM_HEIGHTMAP)
        return sky_heights_of_file(soup, source->resolution, project, source->name, err);
    sky_soup mesh = {0};
    const bool ok = read_mesh(&mesh, project, source->name, err) &&
                    (sky_heights_of_soup(soup, source->resolution, &mesh) || sky_fail_memory(err));
    sky_soup_free(&mesh);
    return ok;
}

/* False without memory. */
static bool make(sky_stocked *made, const sky_project *project, const sky_shape_source *source)
{
    sky_error err = {0};
    const bool is_read = read_source(&made->soup, project, source, &err);
    if (is_read && !source->as_hull)
        return sky_soup_finish(&made->soup);
    if (!is_read)
        made->flaw = err;
    else if ((made->hull = malloc(sizeof *made->hull)))
        sky_hull_build(made->hull, made->soup.points.items, made->soup.points.count);
    sky_soup_free(&made->soup);
    return is_read ? made->hull != NULL : err.code != SKY_ERR_OUT_OF_MEMORY;
}

static void destroy(sky_stocked *stocked)
{
    if (!stocked)
        return;
    sky_soup_free(&stocked->soup);
    free(stocked->hull);
    free(stocked);
}

const sky_stocked *sky_stock_get(sky_stock *stock, const sky_project *project, const sky_shape_source *source)
{
    const uint64_t form = (uint64_t)source->resolution << 8 | source->kind << 1 | source->as_hull;
    const uint64_t key = mark_uint(sky_hash_text(source->name), form) | 1;
    sky_stocked *stocked = sky_index_get(&stock->by_key, key);
    if (stocked)
        return stocked;
    stocked = calloc(1, sizeof *stocked);
    if (!stocked || !make(stocked, project, source) || !sky_index_put(&stock->by_key, key, stocked)) {
        destroy(stocked);
        return NULL;
    }
    stocked->key = key;
    return stocked;
}

void sky_stock_free(sky_stock *stock)
{
    for (size_t i = 0; i < stock->by_key.capacity; i++)
        if (stock->by_key.entries[i].key)
            destroy(stock->by_key.entries[i].value);
    sky_index_free(&stock->by_key);
}
