#include "render/gl/geometry.h"

#include "render/gl/program.h"

/* The locations in instance.glsl. */
enum { WORLD = SKY_GL_VERTEX_ATTRIBUTES, COLOR = WORLD + 4, EMISSION, FINISH, NUMBERS };

bool sky_gl_geometry_start(sky_gl_geometry *geometry, sky_error *err)
{
    glGenVertexArrays(1, &geometry->empty_array);
    glGenBuffers(1, &geometry->instance_buffer);
    return geometry->instance_buffer || sky_fail(err, SKY_ERR_RENDER_FAILED, "OpenGL gives no buffers");
}

bool sky_gl_geometry_prepare(sky_gl_geometry *geometry, const sky_render_frame *frame, sky_error *err)
{
    sky_gl_meshes_begin_picture(&geometry->meshes);
    const sky_draw_list *list;
    for (size_t i = 0; (list = sky_frame_list(frame, i)); i++) {
        for (size_t b = 0; b < list->batches.count; b++) {
            if (!sky_gl_meshes_need(&geometry->meshes, list->batches.items[b].state.part,
                                    list == &frame->outlines))
                return sky_fail_memory(err);
        }
    }
    return sky_gl_skins_prepare(&geometry->skins, &geometry->meshes, frame) || sky_fail_memory(err);
}

void sky_gl_geometry_free(sky_gl_geometry *geometry)
{
    sky_gl_skins_free(&geometry->skins);
    sky_gl_meshes_free(&geometry->meshes);
}

/* OpenGL 3.3 always draws from instance 0, so the attributes move instead. */
static void point_at_instance(size_t index)
{
    const size_t stride = sizeof(sky_instance), start = index * stride;
    for (GLuint column = 0; column < 4; column++)
        sky_gl_point_at_floats(WORLD + column, 3, stride,
                               start + offsetof(sky_instance, world) + column * sizeof(sky_vec3));
    sky_gl_point_at_floats(COLOR, 4, stride, start + offsetof(sky_instance, albedo));
    sky_gl_point_at_floats(EMISSION, 4, stride, start + offsetof(sky_instance, emission));
    sky_gl_point_at_floats(FINISH, 2, stride, start + offsetof(sky_instance, metallic));
    glEnableVertexAttribArray(NUMBERS);
    glVertexAttribIPointer(NUMBERS, 2, GL_INT, (GLsizei)stride,
                           sky_gl_buffer_offset(start + offsetof(sky_instance, layers)));
    for (GLuint attribute = WORLD; attribute <= NUMBERS; attribute++)
        glVertexAttribDivisor(attribute, 1);
}

static void choose_faces(sky_draw_state state)
{
    glFrontFace(state.mirrored ? GL_CW : GL_CCW);
    glCullFace(state.faces == SKY_BACK_FACES ? GL_FRONT : GL_BACK);
    if (state.faces == SKY_BOTH_FACES)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
}

void sky_gl_load_instances(const sky_gl_geometry *geometry, const sky_draw_list *list)
{
    glBindBuffer(GL_ARRAY_BUFFER, geometry->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instances.count * sizeof(sky_instance)),
                 list->instances.items, GL_STREAM_DRAW);
}

void sky_gl_draw_batch(const sky_gl_geometry *geometry, const sky_batch *batch)
{
    const sky_gl_mesh *mesh = sky_gl_mesh_of(&geometry->meshes, batch->state.part);
    assert(mesh);
    const size_t *first = &mesh->first_index[batch->state.detail];
    size_t first_vertex = 0;
    if (batch->state.stance) {
        sky_gl_skins_bind(&geometry->skins, mesh, &batch->state);
        glBindBuffer(GL_ARRAY_BUFFER, geometry->instance_buffer);
    } else {
        glBindVertexArray(mesh->array);
        first_vertex = mesh->first_vertex[batch->state.detail];
    }
    choose_faces(batch->state);
    point_at_instance(batch->first);
    glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)(first[1] - first[0]), GL_UNSIGNED_INT,
                                      sky_gl_buffer_offset(first[0] * sizeof(uint32_t)),
                                      (GLsizei)batch->count, (GLint)first_vertex);
}

void sky_gl_draw_list(const sky_gl_geometry *geometry, const sky_draw_list *list)
{
    sky_gl_load_instances(geometry, list);
    for (size_t i = 0; i < list->batches.count; i++)
        sky_gl_draw_batch(geometry, &list->batches.items[i]);
}

void sky_gl_draw_strip(const sky_gl_geometry *geometry, int vertices)
{
    glBindVertexArray(geometry->empty_array);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, vertices);
}
