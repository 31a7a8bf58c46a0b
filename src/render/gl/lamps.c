#include "render/gl/lamps.h"

#include "render/gl/program.h"

enum { LAMPS_UNIT = 4, CLUSTERS_UNIT = 5 };

/* As lamps.glsl reads it, four floats at a time. */
typedef struct packed_lamp {
    sky_vec3 position; /* from the eye */
    float range;       /* 0 for a directional light */
    sky_vec3 cone; /* a direction's dot product with this, plus the offset, is 0 at its edge and 1 inside */
    float cone_offset;
    sky_vec3 radiance;
    float specular;
    float size, softening, indirect, layers;

    float x, y, side, spread; /* of its first map. The spread is negative for a cube */
    float near, bias, normal_bias, strength;
    sky_vec3 right;
    float unused;
} packed_lamp;

_Static_assert(sizeof(packed_lamp) == 7 * sizeof(sky_vec4) && SKY_CLUSTER_COLUMNS == 32 &&
                   SKY_CLUSTER_ROWS == 18 && SKY_CLUSTER_SLICES == 16,
               "as lamps.glsl has them");

static void pack_cone(packed_lamp *packed, const sky_lamp *lamp)
{
    const sky_light *light = &lamp->light;
    float outer = (float)sky_cos(sky_radians(light->spot_angle));
    float inner =
        light->inner_angle > 0 ? (float)sky_cos(sky_radians(light->inner_angle)) : outer + (1 - outer) / 5;
    float steepness = 1 / fmaxf(inner - outer, 1e-5f);
    packed->cone = sky_vec3_scale(lamp->direction, steepness);
    packed->cone_offset = -outer * steepness;
}

static void pack_shadow(packed_lamp *packed, const sky_lamp_shadow *shadow)
{
    const sky_lamp_map *map = &shadow->maps[0];
    packed->x = (float)map->x;
    packed->y = (float)map->y;
    packed->side = (float)shadow->side;
    packed->spread = shadow->map_count == 1 ? map->view.half_width : -map->view.half_width;
    packed->near = map->view.near;
    packed->bias = shadow->lamp->light.shadow_bias;
    packed->normal_bias = shadow->lamp->light.shadow_normal_bias;
    packed->strength = shadow->strength;
    packed->right = map->view.right;
}

static packed_lamp pack(const sky_lamp *lamp, const sky_view *view)
{
    const int32_t exact_in_a_float = (1 << 24) - 1;
    const sky_light *light = &lamp->light;
    const bool is_directional = light->kind == SKY_LIGHT_DIRECTIONAL;
    packed_lamp packed = {
        .position =
            is_directional ? sky_vec3_negate(lamp->direction) : sky_vec3_sub(lamp->position, view->eye),
        .range = is_directional ? 0 : light->range,
        .cone_offset = 1,
        .radiance = lamp->radiance,
        .specular = light->specular,
        .size = is_directional ? 0 : light->size,
        .softening = light->attenuation == SKY_ATTENUATION_SMOOTH,
        .indirect = light->indirect,
        .layers = (float)(light->cull_mask & exact_in_a_float),
    };
    if (light->kind == SKY_LIGHT_SPOT)
        pack_cone(&packed, lamp);
    if (lamp->shadow)
        pack_shadow(&packed, lamp->shadow);
    return packed;
}

/* Leaves its buffer bound. */
static void load_table(struct sky_gl_table *table, GLenum format, const void *data, size_t size)
{
    if (!table->buffer) {
        glGenBuffers(1, &table->buffer);
        glGenTextures(1, &table->texture);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, table->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, table->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, table->buffer);
}

void sky_gl_lamps_upload(sky_gl_lamps *lamps, const sky_render_frame *frame)
{
    if (frame->lamps.count == 0)
        return;
    glActiveTexture(GL_TEXTURE0);
    load_table(&lamps->clusters, GL_R32I, frame->clusters.table.items,
               frame->clusters.table.count * sizeof(uint32_t));
    load_table(&lamps->lamps, GL_RGBA32F, NULL, frame->lamps.count * sizeof(packed_lamp));
    packed_lamp *packed = glMapBuffer(GL_TEXTURE_BUFFER, GL_WRITE_ONLY);
    if (!packed)
        return; /* the driver has noted an error */
    for (size_t i = 0; i < frame->lamps.count; i++)
        packed[i] = pack(&frame->lamps.items[i], &frame->view);
    glUnmapBuffer(GL_TEXTURE_BUFFER);
}

void sky_gl_lamps_expose(const sky_gl_lamps *lamps, GLuint program, const sky_render_frame *frame)
{
    const sky_clusters *clusters = &frame->clusters;
    sky_gl_set_texture(program, "lamp_table", LAMPS_UNIT, GL_TEXTURE_BUFFER, lamps->lamps.texture);
    sky_gl_set_texture(program, "cluster_table", CLUSTERS_UNIT, GL_TEXTURE_BUFFER, lamps->clusters.texture);
    sky_gl_set_float(program, "slice_start", clusters->start);
    sky_gl_set_float(program, "slice_unit", clusters->unit);
    sky_gl_set_float(program, "slice_density", clusters->density);
    sky_gl_set_float(program, "lamp_bounce", frame->environment->gi);
}
