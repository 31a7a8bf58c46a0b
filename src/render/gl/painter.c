#include "render/gl/painter.h"

#include "render/gl/program.h"

typedef struct sky_gl_variant variant;

static uint32_t features_of(const sky_gl_shader *shader, const sky_finish *finish)
{
    if (!finish)
        return 0;
    return (finish->features & shader->heeded) | shader->given |
           (finish->features & SKY_IS_UNLIT ? 0 : shader->given_if_lit);
}

static variant *find(const sky_gl_painter *painter, const sky_gl_shader *shader, uint32_t features)
{
    for (size_t i = 0; i < painter->variants.count; i++) {
        variant *v = &painter->variants.items[i];
        if (v->features == features && v->edition == shader->edition && strcmp(v->name, shader->name) == 0)
            return v;
    }
    return NULL;
}

static bool build(sky_gl_painter *painter, const sky_gl_shader *shader, uint32_t features, sky_error *err)
{
#define DEFINITION(name) "#define " #name "\n",
    static const char *const definitions[] = {SKY_FEATURES(DEFINITION)};
    const char *pieces[SKY_FEATURE_COUNT + SKY_COUNT(shader->pieces)];
    for (int i = 0; i < SKY_FEATURE_COUNT; i++)
        pieces[i] = features >> i & 1 ? definitions[i] : "";
    memcpy(pieces + SKY_FEATURE_COUNT, shader->pieces, sizeof shader->pieces);

    variant built = {shader->name, shader->edition, features};
    return sky_gl_program_build(&built.program, shader->name, pieces, err) &&
           (sky_array_push(&painter->variants, built) || sky_fail_memory(err));
}

bool sky_gl_painter_compile(sky_gl_painter *painter, const sky_gl_shader *shader, const sky_draw_list *list,
                            sky_error *err)
{
    for (size_t i = 0; i < list->batches.count; i++) {
        uint32_t features = features_of(shader, list->batches.items[i].state.finish);
        if (!find(painter, shader, features) && !build(painter, shader, features, err))
            return false;
    }
    return true;
}

static void set_finish(GLuint program, const sky_finish *finish, sky_gl_textures *textures)
{
    static const char *const names[SKY_MAP_COUNT] = {"color_map", "normal_map", "orm_map", "emissive_map"};
    for (int unit = 0; unit < SKY_MAP_COUNT; unit++) {
        bool holds_colors = unit == SKY_COLOR_MAP || unit == SKY_EMISSIVE_MAP;
        glActiveTexture(GL_TEXTURE0 + unit);
        GLuint texture =
            sky_gl_texture_of(textures, finish->maps[unit], holds_colors ? SKY_GL_COLORS : SKY_GL_NUMBERS);
        sky_gl_set_texture(program, names[unit], unit, GL_TEXTURE_2D, texture);
    }
    glActiveTexture(GL_TEXTURE0);
    sky_gl_set_vec2(program, "tiling", finish->tiling_u, finish->tiling_v);
    sky_gl_set_float(program, "normal_strength", finish->normal_strength);
    sky_gl_set_float(program, "occlusion_strength", finish->occlusion_strength);
    sky_gl_set_float(program, "clearcoat", finish->clearcoat);
    sky_gl_set_float(program, "clearcoat_roughness", finish->clearcoat_roughness);
    sky_gl_set_float(program, "subsurface", finish->subsurface);
    sky_gl_set_float(program, "rim", finish->rim);
    sky_gl_set_float(program, "outline", finish->outline);
    sky_gl_set_float(program, "alpha_cutoff", finish->alpha_cutoff);
}

static void take_up(sky_gl_painter *painter, const sky_gl_shader *shader, const sky_finish *finish,
                    sky_gl_textures *textures)
{
    variant *v = find(painter, shader, features_of(shader, finish));
    assert(v);
    glUseProgram(v->program);
    if (v->last_list != painter->lists)
        shader->begin(v->program, shader->data);
    v->last_list = painter->lists;
    if (finish)
        set_finish(v->program, finish, textures);
}

void sky_gl_painter_draw(sky_gl_painter *painter, const sky_gl_shader *shader, const sky_draw_list *list,
                         const sky_gl_geometry *geometry, sky_gl_textures *textures)
{
    if (list->batches.count == 0)
        return;
    painter->lists++;
    sky_gl_load_instances(geometry, list);
    for (size_t i = 0; i < list->batches.count; i++) {
        const sky_batch *batch = &list->batches.items[i];
        if (i == 0 || batch->state.finish != batch[-1].state.finish)
            take_up(painter, shader, batch->state.finish, textures);
        sky_gl_draw_batch(geometry, batch);
    }
}

void sky_gl_painter_free(sky_gl_painter *painter)
{
    sky_array_free(&painter->variants);
}
