/* From loose triangles to indexed meshes, at full and at lesser detail. */
#include "media/import/importer.h"

enum { FEWEST_TRIANGLES = 128 }; /* that are worth making fewer */

/* How far each level may stray, as a share of the part's longest side. */
static const float most_error[SKY_DETAIL_LEVELS] = {0, 0.006f, 0.03f, 0.08f};

typedef struct indexed {
    sky_corner *corners;
    uint32_t *indices;
    size_t corner_count, index_count;
} indexed;

static indexed join_corners(sky_importer *im, sky_soup *soup)
{
    indexed mesh = {.indices = sky_import_array(im, uint32_t, soup->count), .index_count = soup->count};
    mesh.corner_count = im->optimizer.meshopt_generateVertexRemap(
        mesh.indices, NULL, soup->count, soup->corners, soup->count, sizeof(sky_corner));
    mesh.corners = sky_import_array(im, sky_corner, mesh.corner_count);
    for (size_t i = 0; i < soup->count; i++)
        mesh.corners[mesh.indices[i]] = soup->corners[i];
    free(soup->corners);
    soup->corners = NULL;
    return mesh;
}

/* Keeps just the corners that are used, in the order that draws fastest. */
static void add_level(sky_importer *im, sky_model_part *part, const indexed *mesh, bool colored)
{
    uint32_t *indices = sky_import_array(im, uint32_t, mesh->index_count);
    sky_corner *used = sky_import_array(im, sky_corner, mesh->corner_count);
    im->optimizer.meshopt_optimizeVertexCache(indices, mesh->indices, mesh->index_count, mesh->corner_count);
    const size_t count = im->optimizer.meshopt_optimizeVertexFetch(
        used, indices, mesh->index_count, mesh->corners, mesh->corner_count, sizeof(sky_corner));

    sky_vertex *vertices = sky_import_array(im, sky_vertex, count);
    sky_color *colors = colored ? sky_import_array(im, sky_color, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        vertices[i] = used[i].vertex;
        if (colors)
            colors[i] = used[i].color;
    }
    free(used);
    part->colors[part->level_count] = colors;
    part->levels[part->level_count++] =
        (sky_mesh_data){{vertices, count, count}, {indices, mesh->index_count, mesh->index_count}};
}

void sky_import_levels(sky_importer *im, sky_soup *soup, sky_model_part *part, bool has_neighbors)
{
    indexed mesh = join_corners(im, soup);
    add_level(im, part, &mesh, soup->colored);

    const float *positions = &mesh.corners->vertex.position.x;
    const float size = im->optimizer.meshopt_simplifyScale(positions, mesh.corner_count, sizeof(sky_corner));
    const unsigned options = has_neighbors ? meshopt_SimplifyLockBorder : 0; /* or gaps would open */
    for (int step = 1; step < SKY_DETAIL_LEVELS && mesh.index_count / 3 >= FEWEST_TRIANGLES; step++) {
        float error;
        uint32_t *fewer = sky_import_array(im, uint32_t, mesh.index_count);
        const size_t count = im->optimizer.meshopt_simplify(
            fewer, mesh.indices, mesh.index_count, positions, mesh.corner_count, sizeof(sky_corner),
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
    free(mesh.corners);
    free(mesh.indices);
}
