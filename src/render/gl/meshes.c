#include "render/gl/meshes.h"

#include "render/gl/program.h"
#include "render/gl/textures.h"
#include "render/miters.h"
#include "render/radiance.h"

void sky_gl_point_at_floats(GLuint attribute, int count, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          sky_gl_buffer_offset(offset));
}

static GLuint make_buffer(GLenum kind, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

static void fill(GLenum kind, const size_t first[2], const void *items, size_t item_size)
{
    glBufferSubData(kind, (GLintptr)(first[0] * item_size), (GLsizeiptr)((first[1] - first[0]) * item_size),
                    items);
}

static void upload_levels(sky_gl_mesh *mesh, const sky_model_part *part)
{
    const int levels = part->level_count;
    for (int i = 0; i < levels; i++) {
        mesh->first_index[i + 1] = mesh->first_index[i] + part->levels[i].indices.count;
        mesh->first_vertex[i + 1] = mesh->first_vertex[i] + part->levels[i].vertices.count;
    }
    glGenVertexArrays(1, &mesh->array);
    glBindVertexArray(mesh->array);
    mesh->indices = make_buffer(GL_ELEMENT_ARRAY_BUFFER, NULL, mesh->first_index[levels] * sizeof(uint32_t));
    mesh->vertices = make_buffer(GL_ARRAY_BUFFER, NULL, mesh->first_vertex[levels] * sizeof(sky_vertex));
    for (int i = 0; i < levels; i++) {
        fill(GL_ELEMENT_ARRAY_BUFFER, &mesh->first_index[i], part->levels[i].indices.items, sizeof(uint32_t));
        fill(GL_ARRAY_BUFFER, &mesh->first_vertex[i], part->levels[i].vertices.items, sizeof(sky_vertex));
    }
    sky_gl_point_at_floats(SKY_GL_POSITION, 3, sizeof(sky_vertex), offsetof(sky_vertex, position));
    sky_gl_point_at_floats(SKY_GL_NORMAL, 3, sizeof(sky_vertex), offsetof(sky_vertex, normal));
    sky_gl_point_at_floats(SKY_GL_UV, 2, sizeof(sky_vertex), offsetof(sky_vertex, u));
}

static GLuint add_attribute(const sky_gl_mesh *mesh, GLuint attribute, int floats, const void *items,
                            size_t count)
{
    glBindVertexArray(mesh->array);
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, items, count * (size_t)floats * sizeof(float));
    sky_gl_point_at_floats(attribute, floats, 0, 0);
    return buffer;
}

static bool upload_tints(sky_gl_mesh *mesh, const sky_model_part *part)
{
    const size_t count = mesh->first_vertex[part->level_count];
    sky_vec4 *tints = calloc(count + 1, sizeof *tints), *next = tints;
    if (!tints)
        return false;
    for (int level = 0; level < part->level_count; level++) {
        for (size_t i = 0; i < part->levels[level].vertices.count; i++) {
            sky_vec3 linear = sky_radiance(part->colors[level][i], 1);
            *next++ = (sky_vec4){linear.x, linear.y, linear.z, part->colors[level][i].a};
        }
    }
    mesh->tints = add_attribute(mesh, SKY_GL_TINT, 4, tints, count);
    free(tints);
    return true;
}

static bool upload_miters(sky_gl_mesh *mesh, const sky_model_part *part)
{
    const size_t count = mesh->first_vertex[part->level_count];
    sky_vec3 *miters = calloc(count + 1, sizeof *miters);
    bool ok = miters;
    for (int level = 0; ok && level < part->level_count; level++)
        ok = sky_find_miters(&part->levels[level], miters + mesh->first_vertex[level]);
    if (ok)
        mesh->miters = add_attribute(mesh, SKY_GL_MITER, 3, miters, count);
    free(miters);
    return ok;
}

/* A miter is a sum of normals, so those of the skin give one that turns with the bones. */
static bool find_skin_miters(const sky_model_part *part, int level, sky_vec3 *miters)
{
    sky_mesh_data mesh = part->levels[level];
    sky_vertex *vertices = calloc(mesh.vertices.count + 1, sizeof *vertices);
    for (size_t i = 0; vertices && i < mesh.vertices.count; i++)
        vertices[i] = (sky_vertex){mesh.vertices.items[i].position, part->skin_vertices[level][i].normal};
    mesh.vertices.items = vertices;
    const bool ok = vertices && sky_find_miters(&mesh, miters);
    free(vertices);
    return ok;
}

static bool keep_skin_miters(sky_gl_mesh *mesh, const sky_model_part *part)
{
    sky_vec3 *miters = calloc(mesh->first_vertex[part->level_count] + 1, sizeof *miters);
    bool ok = miters;
    for (int level = 0; ok && level < part->level_count; level++)
        ok = find_skin_miters(part, level, miters + mesh->first_vertex[level]);
    if (ok)
        mesh->skin_miters = miters;
    else
        free(miters);
    return ok;
}

static sky_gl_mesh *add(sky_gl_meshes *meshes, const sky_model_part *part)
{
    sky_gl_mesh *mesh = calloc(1, sizeof *mesh);
    if (!mesh || !sky_array_reserve(&meshes->all, meshes->all.count + 1) ||
        !sky_index_put(&meshes->by_serial, part->serial, mesh)) {
        free(mesh);
        return NULL;
    }
    mesh->serial = part->serial;
    upload_levels(mesh, part);
    return meshes->all.items[meshes->all.count++] = mesh;
}

bool sky_gl_meshes_need(sky_gl_meshes *meshes, const sky_model_part *part, bool outlined)
{
    sky_gl_mesh *mesh = sky_index_get(&meshes->by_serial, part->serial);
    if (!mesh && !(mesh = add(meshes, part)))
        return false;
    mesh->last_picture = meshes->picture;
    return (!part->colors[0] || mesh->tints || upload_tints(mesh, part)) &&
           (!outlined || mesh->miters || upload_miters(mesh, part)) &&
           (!outlined || !part->skin.bindings || mesh->skin_miters || keep_skin_miters(mesh, part));
}

static void destroy(sky_gl_mesh *mesh)
{
    free(mesh->skin_miters);
    free(mesh);
}

static void drop(sky_gl_meshes *meshes, sky_gl_mesh *mesh)
{
    const GLuint buffers[] = {mesh->indices, mesh->vertices, mesh->tints, mesh->miters};
    glDeleteVertexArrays(1, &mesh->array);
    glDeleteBuffers(SKY_COUNT(buffers), buffers);
    sky_index_remove(&meshes->by_serial, mesh->serial);
    destroy(mesh);
}

void sky_gl_meshes_begin_picture(sky_gl_meshes *meshes)
{
    meshes->picture++;
    for (size_t i = meshes->all.count; i-- > 0;) {
        if (meshes->picture - meshes->all.items[i]->last_picture >= SKY_GL_IDLE_PICTURES) {
            drop(meshes, meshes->all.items[i]);
            meshes->all.items[i] = meshes->all.items[--meshes->all.count];
        }
    }
}

void sky_gl_meshes_free(sky_gl_meshes *meshes)
{
    while (meshes->all.count > 0)
        destroy(meshes->all.items[--meshes->all.count]);
    sky_array_free(&meshes->all);
    sky_index_free(&meshes->by_serial);
}
