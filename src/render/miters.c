#include "render/miters.h"

#include "base/hash.h"
#include "base/index.h"

#define LONGEST_MITER 2.0f

/* Positions that differ only by rounding, as at the seam of a sphere, are one. */
static uint64_t key_of(sky_vec3 position, float grain)
{
    /* Adding 0 turns -0 into 0. */
    const float cell[3] = {roundf(position.x / grain) + 0.0f, roundf(position.y / grain) + 0.0f,
                           roundf(position.z / grain) + 0.0f};
    return sky_hash_text((sky_str){(const char *)cell, sizeof cell}) | 1;
}

static float grain_of(const sky_mesh_data *mesh)
{
    float largest = 1e-20f;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        largest = fmaxf(largest, sky_vec3_length(mesh->vertices.items[i].position));
    return largest * 1e-5f;
}

static float angle_at(const sky_mesh_data *mesh, size_t corner)
{
    const sky_vertex *vertices = mesh->vertices.items;
    const uint32_t *triangle = &mesh->indices.items[corner - corner % 3];
    sky_vec3 here = vertices[triangle[corner % 3]].position;
    sky_vec3 a = sky_vec3_sub(vertices[triangle[(corner + 1) % 3]].position, here);
    sky_vec3 b = sky_vec3_sub(vertices[triangle[(corner + 2) % 3]].position, here);
    return atan2f(sky_vec3_length(sky_vec3_cross(a, b)), sky_vec3_dot(a, b));
}

/* Has each vertex point to the sum that it shares with those at its position. */
static bool weld(const sky_mesh_data *mesh, sky_vec4 *sums, sky_vec4 **shared)
{
    sky_index firsts = {0};
    const float grain = grain_of(mesh);
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->vertices.count; i++) {
        const uint64_t key = key_of(mesh->vertices.items[i].position, grain);
        sky_vec4 *first = sky_index_get(&firsts, key);
        shared[i] = first ? first : &sums[i];
        ok = first || sky_index_put(&firsts, key, &sums[i]);
    }
    sky_index_free(&firsts);
    return ok;
}

bool sky_find_miters(const sky_mesh_data *mesh, sky_vec3 *miters)
{
    const size_t count = mesh->vertices.count;
    sky_vec4 *sums = calloc(count + 1, sizeof *sums); /* of normals and of 1, weighted by angle */
    sky_vec4 **shared = calloc(count + 1, sizeof(sky_vec4 *));
    bool ok = sums && shared && weld(mesh, sums, shared);
    for (size_t corner = 0; ok && corner < mesh->indices.count; corner++) {
        const uint32_t vertex = mesh->indices.items[corner];
        const float angle = angle_at(mesh, corner);
        sky_vec3 n = sky_vec3_scale(mesh->vertices.items[vertex].normal, angle);
        sky_vec4 *sum = shared[vertex];
        *sum = (sky_vec4){sum->x + n.x, sum->y + n.y, sum->z + n.z, sum->w + angle};
    }
    for (size_t i = 0; ok && i < count; i++) {
        sky_vec3 sum = {shared[i]->x, shared[i]->y, shared[i]->z};
        miters[i] = sky_vec3_scale(sky_vec3_normalize(sum),
                                   fminf(shared[i]->w / sky_vec3_length(sum), LONGEST_MITER));
    }
    free(shared);
    free(sums);
    return ok;
}
