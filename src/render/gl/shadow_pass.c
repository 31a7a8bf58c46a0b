#include "render/gl/shadow_pass.h"

#include "render/gl/program.h"
#include "render/gl/target.h"
#include "shaders.h"

/* The units are the shadows' alone, because a sampler object overrides the settings of any texture on its
 * unit. */
enum { COMPARING_UNIT = 6, PLAIN_UNIT = 7 };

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
    glGenFramebuffers(1, &pass->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    pass->comparing_sampler = make_sampler(GL_LINEAR, GL_COMPARE_REF_TO_TEXTURE);
    pass->plain_sampler = make_sampler(GL_NEAREST, GL_NONE);
    glBindSampler(COMPARING_UNIT, pass->comparing_sampler);
    glBindSampler(PLAIN_UNIT, pass->plain_sampler);
    return sky_gl_program_build(&pass->program, "caster",
                                SKY_GLSL(sky_glsl_view, sky_glsl_instance, sky_glsl_caster), err);
}

static int map_size_for(const sky_render_frame *frame)
{
    int side = SKY_MAX(frame->width, frame->height);
    return side <= 800 ? 1024 : side <= 2560 ? 2048 : 4096;
}

/* There is always a layer, so that the surface shader has a whole texture even when it reads none. */
static void prepare_maps(sky_gl_shadow_pass *pass, const sky_render_frame *frame)
{
    int size = map_size_for(frame), layers = SKY_MAX(frame->shadows.count, 1);
    if (size == pass->size && layers <= pass->layers)
        return;
    pass->size = size;
    pass->layers = layers;
    glBindTexture(GL_TEXTURE_2D_ARRAY, pass->maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, size, size, layers, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
}

static bool draw_cascade(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                         const sky_render_frame *frame, int index, sky_error *err)
{
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, pass->maps, 0, index);
    if (!sky_gl_check_framebuffer(pass->size, pass->size, err)) {
        pass->size = 0;
        return false;
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    sky_gl_set_view(pass->program, &frame->shadows.cascades[index].view);
    sky_gl_draw_list(geometry, &frame->casters[index]);
    return true;
}

bool sky_gl_shadow_pass_draw(sky_gl_shadow_pass *pass, const sky_gl_geometry *geometry,
                             const sky_render_frame *frame, sky_error *err)
{
    prepare_maps(pass, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glViewport(0, 0, pass->size, pass->size);
    glUseProgram(pass->program);
    sky_gl_set_window(pass->program, SKY_GL_WHOLE_PICTURE);

    bool ok = true;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP); /* flattens casters onto the near plane rather than losing them */
    for (int i = 0; ok && i < frame->shadows.count; i++)
        ok = draw_cascade(pass, geometry, frame, i, err);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
    return ok;
}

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
    glActiveTexture(GL_TEXTURE0);
    sky_gl_set_int(program, "cascade_count", frame->shadows.count);
    sky_gl_set_float(program, "shadow_map_size", (float)pass->size);
    sky_gl_set_float(program, "shadow_margin", SKY_SHADOW_MARGIN);
    sky_gl_set_float(program, "shadow_reach", frame->shadows.reach);
    sky_gl_set_float(program, "shadow_softness", frame->environment->shadow_softness);
    expose_cascades(program, frame);
}
