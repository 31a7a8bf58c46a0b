#include "render/gl/skins.h"

#include "base/hash.h"

typedef struct sky_gl_skin {
    sky_draw_state state;
    bool is_outlined;
    size_t vertices, miters; /* where they start in the buffer, in bytes */
} skin;

static uint64_t key_of(const sky_draw_state *state)
{
    const uint64_t numbers[] = {state->stance->digest, state->part->serial, (uint64_t)state->detail};
    return sky_hash_text((sky_str){(const char *)numbers, sizeof numbers}) | 1;
}

static size_t vertex_count(const sky_draw_state *state)
{
    return state->part->levels[state->detail].vertices.count;
}

static bool note(sky_gl_skins *skins, const sky_draw_state *state, bool is_outlined)
{
    const uint64_t key = key_of(state);
    skin *noted = sky_index_get(&skins->by_key, key);
    if (!noted) {
        noted = &skins->all.items[skins->all.count++];
        *noted = (skin){*state};
    }
    noted->is_outlined |= is_outlined;
    return sky_index_put(&skins->by_key, key, noted) &&
           sky_array_reserve(&skins->grips, state->part->skin.binding_count);
}

/* A piece has one level in all lists, so there are no more skins than pieces, and none moves in memory. */
static bool note_all(sky_gl_skins *skins, const sky_render_frame *frame)
{
    const sky_draw_list *list;
    for (size_t i = 0; (list = sky_frame_list(frame, i)); i++) {
        for (size_t b = 0; b < list->batches.count; b++) {
            const sky_draw_state *state = &list->batches.items[b].state;
            if (state->stance && !(sky_array_reserve(&skins->all, frame->pieces.count) &&
                                   note(skins, state, list == &frame->outlines)))
                return false;
        }
    }
    return true;
}

static size_t lay_out(sky_gl_skins *skins)
{
    size_t size = 0;
    for (skin *each = skins->all.items; each < skins->all.items + skins->all.count; each++) {
        each->vertices = size;
        each->miters = size + vertex_count(&each->state) * sizeof(sky_posed_vertex);
        size = each->miters + (each->is_outlined ? vertex_count(&each->state) * sizeof(sky_lanes) : 0);
    }
    return size;
}

static void fill(const skin *each, const sky_gl_mesh *mesh, sky_grip *grips, char *buffer)
{
    const sky_draw_state *state = &each->state;
    const sky_skin_vertex *vertices = state->part->skin_vertices[state->detail];
    sky_skin_grip(&state->part->skin, state->stance->places, grips);
    sky_skin_pose(vertices, vertex_count(state), grips, (void *)(buffer + each->vertices));
    if (each->is_outlined)
        sky_skin_turn(vertices, vertex_count(state), grips,
                      mesh->skin_miters + mesh->first_vertex[state->detail], (void *)(buffer + each->miters));
}

bool sky_gl_skins_prepare(sky_gl_skins *skins, const sky_gl_meshes *meshes, const sky_render_frame *frame)
{
    skins->all.count = 0;
    sky_index_clear(&skins->by_key);
    if (!note_all(skins, frame))
        return false;
    if (skins->all.count == 0)
        return true;
    if (!skins->buffer) {
        glGenVertexArrays(1, &skins->array);
        glGenBuffers(1, &skins->buffer);
    }
    const size_t size = lay_out(skins);
    glBindBuffer(GL_ARRAY_BUFFER, skins->buffer);
    if (size > skins->capacity) {
        skins->capacity = size + size / 4;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)skins->capacity, NULL, GL_STREAM_DRAW);
    }
    char *buffer = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size,
                                    GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!buffer) {
        skins->capacity = 0;
        return false;
    }
    for (const skin *each = skins->all.items; each < skins->all.items + skins->all.count; each++)
        fill(each, sky_gl_mesh_of(meshes, each->state.part), skins->grips.items, buffer);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return true;
}

void sky_gl_skins_bind(const sky_gl_skins *skins, const sky_gl_mesh *mesh, const sky_draw_state *state)
{
    const skin *found = sky_index_get(&skins->by_key, key_of(state));
    assert(found);
    const size_t first = mesh->first_vertex[state->detail], stride = sizeof(sky_posed_vertex);
    glBindVertexArray(skins->array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glDisableVertexAttribArray(SKY_GL_TINT);
    glDisableVertexAttribArray(SKY_GL_MITER);

    glBindBuffer(GL_ARRAY_BUFFER, skins->buffer);
    sky_gl_point_at_floats(SKY_GL_POSITION, 3, stride,
                           found->vertices + offsetof(sky_posed_vertex, position));
    sky_gl_point_at_floats(SKY_GL_NORMAL, 3, stride, found->vertices + offsetof(sky_posed_vertex, normal));
    if (found->is_outlined)
        sky_gl_point_at_floats(SKY_GL_MITER, 3, sizeof(sky_lanes), found->miters);

    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    sky_gl_point_at_floats(SKY_GL_UV, 2, sizeof(sky_vertex),
                           first * sizeof(sky_vertex) + offsetof(sky_vertex, u));
    if (mesh->tints) {
        glBindBuffer(GL_ARRAY_BUFFER, mesh->tints);
        sky_gl_point_at_floats(SKY_GL_TINT, 4, 0, first * sizeof(sky_vec4));
    }
}

void sky_gl_skins_free(sky_gl_skins *skins)
{
    sky_array_free(&skins->all);
    sky_index_free(&skins->by_key);
    sky_array_free(&skins->grips);
}
