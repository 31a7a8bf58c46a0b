/* Normals for a file that has none: smooth across gentle bends, and sharp at creases. */
#include "media/import/importer.h"

#define CREASE_COSINE 0.82f /* of 35 degrees */

/* Smoothing a point takes the square of the number of its triangles. */
enum { MOST_NEIGHBORS = 512 };

#define NONE UINT32_MAX

sky_vec3 sky_import_direction(sky_vec3 v)
{
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!(length > 0 && isfinite(length)))
        return (sky_vec3){0};
    return (sky_vec3){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length)};
}

static bool is_zero(sky_vec3 v)
{
    return sky_vec3_equal(v, (sky_vec3){0});
}

/* A corner's triangle, as seen from its point. */
typedef struct wedge {
    sky_vec3 normal;
    float angle;
    uint32_t next; /* another at the same point */
} wedge;

static wedge wedge_at(const sky_soup *soup, size_t corner)
{
    const sky_corner *triangle = &soup->corners[corner - corner % 3];
    sky_vec3 edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = sky_import_direction(
            sky_vec3_sub(triangle[(i + 1) % 3].vertex.position, triangle[i].vertex.position));
    const float cosine = -sky_vec3_dot(edges[corner % 3], edges[(corner + 2) % 3]);
    return (wedge){sky_import_direction(sky_vec3_cross(edges[0], edges[1])),
                   (float)sky_acos(SKY_CLAMP(cosine, -1, 1))};
}

/* Corners that see the same wedges get the very same normal, and so can be joined. */
static sky_vec3 smoothed(const wedge *wedges, uint32_t first, sky_vec3 own)
{
    sky_vec3 sum = {0};
    for (uint32_t i = first, count = 0; i != NONE; i = wedges[i].next) {
        if (++count > MOST_NEIGHBORS)
            return own;
        if (sky_vec3_dot(wedges[i].normal, own) > CREASE_COSINE)
            sum = sky_vec3_add(sum, sky_vec3_scale(wedges[i].normal, wedges[i].angle));
    }
    return is_zero(sum) ? own : sky_import_direction(sum);
}

static bool lacks_normals(const sky_soup *soup)
{
    for (size_t i = 0; i < soup->count; i++)
        if (is_zero(soup->corners[i].vertex.normal))
            return true;
    return false;
}

void sky_import_fill_normals(sky_importer *im, sky_soup *soup)
{
    if (!lacks_normals(soup))
        return;
    uint32_t *points = sky_import_array(im, uint32_t, soup->count);
    const struct meshopt_Stream positions = {&soup->corners->vertex.position, sizeof(sky_vec3),
                                             sizeof(sky_corner)};
    const size_t point_count =
        im->optimizer.meshopt_generateVertexRemapMulti(points, NULL, soup->count, soup->count, &positions, 1);

    uint32_t *first =
        memset(sky_import_array(im, uint32_t, point_count), 0xff, point_count * sizeof(uint32_t));
    wedge *wedges = sky_import_array(im, wedge, soup->count);
    for (uint32_t i = 0; i < soup->count; i++) {
        wedges[i] = wedge_at(soup, i);
        wedges[i].next = first[points[i]];
        first[points[i]] = i;
    }
    for (size_t i = 0; i < soup->count; i++) {
        sky_vec3 *normal = &soup->corners[i].vertex.normal;
        if (is_zero(*normal)) /* glTF asks for flat ones */
            *normal = sky_import_is_gltf(im) ? wedges[i].normal
                                             : smoothed(wedges, first[points[i]], wedges[i].normal);
        if (is_zero(*normal))
            normal->y = 1;
    }
    free(wedges);
    free(first);
    free(points);
}
