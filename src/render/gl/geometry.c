#include "render/gl/geometry.h"

#include "render/gl/program.h"

/* The locations in instance.glsl. */
enum { POSITION, NORMAL, WORLD, COLOR = WORLD + 4, EMISSION, FINISH, NUMBERS, ATTRIBUTE_COUNT };

static bool build_primitives(sky_gl_geometry *geometry, sky_mesh_data *all)
{
    for (sky_primitive primitive = 0; primitive < SKY_PRIMITIVE_COUNT; primitive++) {
        for (int detail = 0; detail < SKY_DETAIL_LEVELS; detail++) {
            size_t first = all->indices.count;
            if (!sky_primitive_build(all, primitive, detail))
                return false;
            geometry->ranges[primitive][detail] =
                (struct sky_gl_index_range){first, all->indices.count - first};
        }
    }
    return true;
}

static void upload_buffer(GLenum kind, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static void point_at_floats(GLuint attribute, int count, size_t stride, size_t offset)
{
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          sky_gl_buffer_offset(offset));
}

static void upload_primitives(sky_gl_geometry *geometry, const sky_mesh_data *all)
{
    glGenVertexArrays(1, &geometry->mesh_array);
    glBindVertexArray(geometry->mesh_array);
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, all->indices.items, all->indices.count * sizeof(uint32_t));
    upload_buffer(GL_ARRAY_BUFFER, all->vertices.items, all->vertices.count * sizeof(sky_vertex));
    point_at_floats(POSITION, 3, sizeof(sky_vertex), offsetof(sky_vertex, position));
    point_at_floats(NORMAL, 3, sizeof(sky_vertex), offsetof(sky_vertex, normal));
    for (GLuint attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= WORLD);
    }
}

bool sky_gl_geometry_start(sky_gl_geometry *geometry, sky_error *err)
{
    sky_mesh_data all = {0};
    bool ok = build_primitives(geometry, &all);
    if (ok) {
        upload_primitives(geometry, &all);
        glGenVertexArrays(1, &geometry->empty_array);
        glGenBuffers(1, &geometry->instance_buffer);
    }
    sky_mesh_data_free(&all);
    return ok || sky_fail_memory(err);
}

/* OpenGL 3.3 always draws from instance 0, so the attributes move instead. */
static void point_at_instance(size_t index)
{
    const size_t stride = sizeof(sky_instance), start = index * stride;
    for (GLuint column = 0; column < 4; column++)
        point_at_floats(WORLD + column, 3, stride,
                        start + offsetof(sky_instance, world) + column * sizeof(sky_vec3));
    point_at_floats(COLOR, 4, stride, start + offsetof(sky_instance, albedo));
    point_at_floats(EMISSION, 4, stride, start + offsetof(sky_instance, emission));
    point_at_floats(FINISH, 2, stride, start + offsetof(sky_instance, metallic));
    glVertexAttribIPointer(NUMBERS, 2, GL_INT, (GLsizei)stride,
                           sky_gl_buffer_offset(start + offsetof(sky_instance, layers)));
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

void sky_gl_draw_list(const sky_gl_geometry *geometry, const sky_draw_list *list)
{
    glBindVertexArray(geometry->mesh_array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instances.count * sizeof(sky_instance)),
                 list->instances.items, GL_STREAM_DRAW);
    for (size_t i = 0; i < list->batches.count; i++) {
        const sky_batch *batch = &list->batches.items[i];
        struct sky_gl_index_range range = geometry->ranges[batch->state.primitive][batch->state.detail];
        choose_faces(batch->state);
        point_at_instance(batch->first);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT,
                                sky_gl_buffer_offset(range.first * sizeof(uint32_t)), (GLsizei)batch->count);
    }
}

void sky_gl_draw_strip(const sky_gl_geometry *geometry, int vertices)
{
    glBindVertexArray(geometry->empty_array);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, vertices);
}

bool sky_gl_geometry_prepare(sky_gl_geometry *geometry, const sky_render_frame *frame, sky_error *err)
{
    (void)geometry, (void)frame, (void)err;
    return true;
}

void sky_gl_geometry_free(sky_gl_geometry *geometry)
{
    (void)geometry;
}
