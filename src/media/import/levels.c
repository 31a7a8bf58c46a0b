/* From loose triangles to indexed meshes, at full and at lesser detail. */
#include "media/import/importer.h"

enum { FEWEST_TRIANGLES = 128 }; /* that are worth making fewer */

/* How far each level may stray, as a share of the part's longest side. */
static const float most_error[SKY_DETAIL_LEVELS] = {0, 0.006f, 0.03f, 0.08f};

/* How far bones are pulled apart, as a share of the part's longest side, to find what bending needs. */
#define PULL 0.08f

typedef struct indexed {
    sky_corner *corners;
    sky_skin_vertex *skin; /* or NULL */
    uint32_t *indices;
    size_t corner_count, index_count;
} indexed;

static indexed join_corners(sky_importer *im, sky_soup *soup)
{
    const struct meshopt_Stream streams[] = {{soup->corners, sizeof(sky_corner), sizeof(sky_corner)},
                                             {soup->skin, sizeof(sky_skin_vertex), sizeof(sky_skin_vertex)}};
    indexed mesh = {.indices = sky_import_array(im, uint32_t, soup->count), .index_count = soup->count};
    mesh.corner_count = im->optimizer.meshopt_generateVertexRemapMulti(
        mesh.indices, NULL, soup->count, soup->count, streams, soup->skin ? 2 : 1);
    mesh.corners = sky_import_array(im, sky_corner, mesh.corner_count);
    mesh.skin = soup->skin ? sky_import_array(im, sky_skin_vertex, mesh.corner_count) : NULL;
    for (size_t i = 0; i < soup->count; i++) {
        mesh.corners[mesh.indices[i]] = soup->corners[i];
        if (mesh.skin)
            mesh.skin[mesh.indices[i]] = soup->skin[i];
    }
    free(soup->corners);
    free(soup->skin);
    soup->corners = NULL;
    soup->skin = NULL;
    return mesh;
}

/* Keeps just the corners that are used, in the order that draws fastest. */
static void add_level(sky_importer *im, sky_model_part *part, const indexed *mesh, bool colored)
{
    uint32_t *indices = sky_import_array(im, uint32_t, mesh->index_count);
    uint32_t *places = sky_import_array(im, uint32_t, mesh->corner_count);
    im->optimizer.meshopt_optimizeVertexCache(indices, mesh->indices, mesh->index_count, mesh->corner_count);
    const size_t count = im->optimizer.meshopt_optimizeVertexFetchRemap(places, indices, mesh->index_count,
                                                                        mesh->corner_count);

    sky_vertex *vertices = sky_import_array(im, sky_vertex, count);
    sky_color *colors = colored ? sky_import_array(im, sky_color, count) : NULL;
    sky_skin_vertex *skin = mesh->skin ? sky_import_array(im, sky_skin_vertex, count) : NULL;
    for (size_t i = 0; i < mesh->index_count; i++) {
        const uint32_t from = indices[i], to = indices[i] = places[from];
        vertices[to] = mesh->corners[from].vertex;
        if (colors)
            colors[to] = mesh->corners[from].color;
        if (skin)
            skin[to] = mesh->skin[from];
    }
    free(places);
    part->colors[part->level_count] = colors;
    part->skin_vertices[part->level_count] = skin;
    part->levels[part->level_count++] =
        (sky_mesh_data){{vertices, count, count}, {indices, mesh->index_count, mesh->index_count}};
}

/* The simplifier sees only shape, and would take the elbow out of a straight arm. So it gets a pose in which
 * each bone has moved off its own way. */
static sky_vec3 *shape_to_simplify(sky_importer *im, const indexed *mesh, const sky_skin *skin)
{
    const float reach = PULL * im->optimizer.meshopt_simplifyScale(&mesh->corners->vertex.position.x,
                                                                   mesh->corner_count, sizeof(sky_corner));
    sky_vec3 *points = sky_import_array(im, sky_vec3, mesh->corner_count);
    for (size_t i = 0; i < mesh->corner_count; i++) {
        points[i] = mesh->corners[i].vertex.position;
        for (int j = 0; mesh->skin && j < SKY_MAX_INFLUENCES; j++) {
            const int bone = skin->bindings[mesh->skin[i].bindings[j]].bone;
            const sky_vec3 way =
                sky_quat_turn(sky_quat_of_degrees((sky_vec3){67.0f * (float)bone, 137.5f * (float)bone, 0}),
                              (sky_vec3){0, 0, reach});
            points[i] = sky_vec3_add(points[i], sky_vec3_scale(way, mesh->skin[i].weights[j]));
        }
    }
    return points;
}

void sky_import_levels(sky_importer *im, sky_soup *soup, sky_model_part *part, bool has_neighbors)
{
    part->skin = sky_import_skin(soup);
    indexed mesh = join_corners(im, soup);
    add_level(im, part, &mesh, soup->colored);

    sky_vec3 *points = shape_to_simplify(im, &mesh, &part->skin);
    const float *positions = &points->x;
    const float size = im->optimizer.meshopt_simplifyScale(positions, mesh.corner_count, sizeof *points);
    const unsigned options = has_neighbors ? meshopt_SimplifyLockBorder : 0; /* or gaps would open */
    for (int step = 1; step < SKY_DETAIL_LEVELS && mesh.index_count / 3 >= FEWEST_TRIANGLES; step++) {
        float error;
        uint32_t *fewer = sky_import_array(im, uint32_t, mesh.index_count);
        const size_t count = im->optimizer.meshopt_simplify(
            fewer, mesh.indices, mesh.index_count, positions, mesh.corner_count, sizeof *points,
            mesh.index_count / 8, most_error[step], options, &error);
        if (count > 0 && count <= mesh.index_count / 4 * 3) {
            /* The error is of the shape alone. Colors and shading stray too, even where that is flat. */
            part->errors[part->level_count] =
                part->errors[part->level_count - 1] + fmaxf(error, most_error[step] / 4) * size;
            memcpy(mesh.indices, fewer, count * sizeof *fewer);
            mesh.index_count = count;
            add_level(im, part, &mesh, soup->colored);
        }
        free(fewer);
    }
    free(points);
    free(mesh.skin);
    free(mesh.corners);
    free(mesh.indices);
}
