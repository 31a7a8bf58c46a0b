#include "render/gl/shadow_pass.h"

#include "base/hash.h"
#include "render/gl/target.h"
#include "shaders.h"

/* The units are the shadows' alone, because a sampler object overrides the settings of any texture on its
 * unit. */
enum { COMPARING_UNIT = 6, PLAIN_UNIT = 7, ATLAS_UNIT = 8 };

_Static_assert(SKY_MAX_CASCADES == 4, "as shadow.glsl has them");

static GLuint make_sampler(GLint filter, GLint compare_mode)
{
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, compare_mode);
    return sampler;
}

bool sky_gl_shadow_pass_start(sky_gl_shadow_pass *pass, sky_error *err)
{
    glGenTextures(1, &pass->maps);
    glGenTextures(1, &pass->atlas);
    glGenFramebuffers(1, &pass->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    pass->comparing_sampler = make_sampler(GL_LINEAR, GL_COMPARE_REF_TO_TEXTURE);
    pass->plain_sampler = make_sampler(GL_NEAREST, GL_NONE);
    glBindSampler(COMPARING_UNIT, pass->comparing_sampler);
    glBindSampler(PLAIN_UNIT, pass->plain_sampler);
    glBindSampler(ATLAS_UNIT, pass->comparing_sampler);
    return pass->framebuffer || sky_fail(err, SKY_ERR_RENDER_FAILED, "OpenGL gives no framebuffers");
}

void sky_gl_shadow_pass_free(sky_gl_shadow_pass *pass)
{
    sky_gl_painter_free(&pass->painter);
}

typedef struct outlook {
    const sky_view *view;
    sky_gl_window window;
} outlook;

static void set_outlook(GLuint program, const void *data)
{
    const outlook *from = data;
    sky_gl_set_view(program, from->view);
    sky_gl_set_window(program, from->window);
}

bool sky_gl_draw_depth(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry, const sky_draw_list *list,
                       const sky_view *view, sky_gl_window window, sky_error *err)
{
    const sky_gl_shader caster = {
        "caster",
        {sky_glsl_view, sky_glsl_instance, sky_glsl_maps, sky_glsl_caster},
        .heeded = SKY_HAS_VERTEX_COLORS | SKY_IS_TRIPLANAR,
        .given = SKY_HAS_HOLES,
        .begin = set_outlook,
        .data = &(outlook){view, window},
    };
    if (!sky_gl_painter_compile(&pass->painter, &caster, list, err))
        return false;
    sky_gl_painter_draw(&pass->painter, &caster, list, geometry, pass->textures);
    return true;
}

/* Digests */

static uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size)
{
    const uint64_t both[2] = {digest, sky_hash_text((sky_str){bytes, size})};
    return sky_hash_text((sky_str){(const char *)both, sizeof both});
}

static uint64_t digest_batch(uint64_t digest, const sky_draw_list *list, const sky_batch *batch)
{
    const sky_draw_state *state = &batch->state;
    const sky_texture *holes = state->finish ? state->finish->maps[SKY_COLOR_MAP] : NULL;
    const uint64_t numbers[] = {state->part->serial, (uint64_t)state->detail, state->faces,
                                holes ? holes->serial : 0, sky_pose_digest(state)};
    digest = digest_bytes(digest, numbers, sizeof numbers);
    if (state->finish)
        digest = digest_bytes(digest, state->finish, offsetof(sky_finish, number));
    const size_t read = state->finish ? offsetof(sky_instance, emission) : sizeof(sky_affine);
    for (size_t i = 0; i < batch->count; i++)
        digest = digest_bytes(digest, &list->instances.items[batch->first + i], read);
    return digest;
}

/* Of all that decides what a map holds. */
static uint64_t digest_map(const sky_view *view, const sky_draw_list *list, int x, int y, int side)
{
    const int place[] = {x, y, side};
    uint64_t digest =
        digest_bytes(digest_bytes(0, place, sizeof place), view, offsetof(sky_view, orthographic));
    for (size_t i = 0; i < list->batches.count; i++)
        digest = digest_batch(digest, list, &list->batches.items[i]);
    return digest;
}

/* The sun */

static void prepare_layers(sky_gl_shadow_pass *pass, const sky_shadow_plan *plan)
{
    if (plan->side == pass->side && plan->count <= pass->layers)
        return;
    pass->side = plan->side;
    pass->layers = plan->count;
    memset(pass->layer_digests, 0, sizeof pass->layer_digests);
    glBindTexture(GL_TEXTURE_2D_ARRAY, pass->maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, pass->side, pass->side, pass->layers, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
}

static bool draw_cascade(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                         const sky_render_frame *frame, int index, sky_error *err)
{
    const sky_view *view = &frame->shadows.cascades[index].view;
    const uint64_t digest = digest_map(view, &frame->casters[index], 0, 0, pass->side);
    if (digest == pass->layer_digests[index])
        return true;
    pass->layer_digests[index] = digest;
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, pass->maps, 0, index);
    if (!sky_gl_check_framebuffer(pass->side, pass->side, err))
        return false;
    glClear(GL_DEPTH_BUFFER_BIT);
    return sky_gl_draw_depth(pass, geometry, &frame->casters[index], view, SKY_GL_WHOLE_PICTURE, err);
}

static bool draw_cascades(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                          const sky_render_frame *frame, sky_error *err)
{
    prepare_layers(pass, &frame->shadows);
    glViewport(0, 0, pass->side, pass->side);
    glEnable(GL_DEPTH_CLAMP); /* flattens casters onto the near plane rather than losing them */
    bool ok = true;
    for (int i = 0; ok && i < frame->shadows.count; i++)
        ok = draw_cascade(pass, geometry, frame, i, err);
    glDisable(GL_DEPTH_CLAMP);
    return ok;
}

/* Lamps */

static bool prepare_atlas(sky_gl_shadow_pass *pass, const sky_lamp_shadows *shadows, sky_error *err)
{
    if (shadows->width > pass->atlas_width || shadows->height > pass->atlas_height) {
        pass->atlas_width = SKY_MAX(pass->atlas_width, shadows->width);
        pass->atlas_height = SKY_MAX(pass->atlas_height, shadows->height);
        pass->in_atlas.count = 0;
        glBindTexture(GL_TEXTURE_2D, pass->atlas);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, pass->atlas_width, pass->atlas_height, 0,
                     GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, pass->atlas, 0);
    return sky_gl_check_framebuffer(pass->atlas_width, pass->atlas_height, err);
}

static bool is_among(const struct sky_gl_digests *digests, uint64_t digest)
{
    for (size_t i = 0; i < digests->count; i++) {
        if (digests->items[i] == digest)
            return true;
    }
    return false;
}

static bool draw_lamp_map(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry, const sky_lamp_map *map,
                          int side, sky_error *err)
{
    glViewport(map->x, map->y, side, side);
    glScissor(map->x, map->y, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);
    return sky_gl_draw_depth(pass, geometry, &map->casters, &map->view, SKY_GL_WHOLE_PICTURE, err);
}

static bool draw_atlas(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                       const sky_lamp_shadows *shadows, sky_error *err)
{
    bool ok = prepare_atlas(pass, shadows, err);
    const struct sky_gl_digests before = pass->in_atlas;
    pass->in_atlas.count = 0;
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < shadows->count; i++) {
        const sky_lamp_shadow *shadow = &shadows->items[i];
        for (const sky_lamp_map *map = shadow->maps; ok && map < shadow->maps + shadow->map_count; map++) {
            const uint64_t digest = digest_map(&map->view, &map->casters, map->x, map->y, shadow->side);
            pass->in_atlas.items[pass->in_atlas.count++] = digest;
            ok = is_among(&before, digest) || draw_lamp_map(pass, geometry, map, shadow->side, err);
        }
    }
    glDisable(GL_SCISSOR_TEST);
    return ok;
}

bool sky_gl_shadow_pass_draw(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                             const sky_render_frame *frame, sky_error *err)
{
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glActiveTexture(GL_TEXTURE0);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    bool ok = (frame->shadows.count == 0 || draw_cascades(pass, geometry, frame, err)) &&
              (frame->lamp_shadows.count == 0 || draw_atlas(pass, geometry, &frame->lamp_shadows, err));
    glDisable(GL_DEPTH_TEST);
    if (!ok)
        pass->side = pass->atlas_width = pass->atlas_height = 0; /* so that both start afresh */
    return ok;
}

/* Reading them */

static void expose_cascades(GLuint program, const sky_render_frame *frame)
{
    const sky_shadow_plan *plan = &frame->shadows;
    sky_view sun = plan->cascades[0].view;
    sun.eye = frame->view.eye;

    float ends[SKY_MAX_CASCADES] = {0};
    sky_vec3 corners[SKY_MAX_CASCADES] = {0}, sizes[SKY_MAX_CASCADES] = {0};
    for (int i = 0; i < plan->count; i++) {
        const sky_view *view = &plan->cascades[i].view;
        sky_vec3 center = sky_view_from_world(&sun, view->eye);
        ends[i] = plan->cascades[i].end;
        corners[i] = sky_vec3_add(center, (sky_vec3){-view->half_width, -view->half_height, view->near});
        sizes[i] = (sky_vec3){2 * view->half_width, 2 * view->half_height, view->far - view->near};
    }
    sky_gl_set_vec3(program, "sun_right", sun.right);
    sky_gl_set_vec3(program, "sun_up", sun.up);
    glUniform1fv(glGetUniformLocation(program, "cascade_ends"), SKY_MAX_CASCADES, ends);
    glUniform3fv(glGetUniformLocation(program, "cascade_corners"), SKY_MAX_CASCADES, (const float *)corners);
    glUniform3fv(glGetUniformLocation(program, "cascade_sizes"), SKY_MAX_CASCADES, (const float *)sizes);
}

void sky_gl_shadow_pass_expose(const sky_gl_shadow_pass *pass, GLuint program, const sky_render_frame *frame)
{
    sky_gl_set_texture(program, "shadow_tests", COMPARING_UNIT, GL_TEXTURE_2D_ARRAY, pass->maps);
    sky_gl_set_texture(program, "shadow_depths", PLAIN_UNIT, GL_TEXTURE_2D_ARRAY, pass->maps);
    sky_gl_set_texture(program, "lamp_atlas", ATLAS_UNIT, GL_TEXTURE_2D, pass->atlas);
    glActiveTexture(GL_TEXTURE0);
    sky_gl_set_vec2(program, "lamp_atlas_size", (float)pass->atlas_width, (float)pass->atlas_height);
    sky_gl_set_int(program, "cascade_count", frame->shadows.count);
    sky_gl_set_float(program, "shadow_map_size", (float)pass->side);
    sky_gl_set_float(program, "shadow_margin", SKY_SHADOW_MARGIN);
    sky_gl_set_float(program, "shadow_reach", frame->shadows.reach);
    sky_gl_set_float(program, "shadow_softness", frame->environment->shadow_softness);
    expose_cascades(program, frame);
}
