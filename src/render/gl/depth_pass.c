#include "render/gl/depth_pass.h"

#include "shaders.h"

enum { BLUR = 1 };

static const sky_gl_recipe occlusion_recipe = {
    "occlusion", {sky_glsl_screen, sky_glsl_view, sky_glsl_occlusion}, {"BLUR"}};

static void set_uniforms(GLuint program, const void *view)
{
    sky_gl_set_window(program, SKY_GL_WHOLE_PICTURE);
    sky_gl_set_view(program, view);
}

static void draw(sky_gl_depth_pass *pass, sky_gl_filters *filters, const sky_view *view,
                 const sky_draw_list *list, uint32_t heeded)
{
    const sky_gl_shader shader = {"depth",
                                  {sky_glsl_view, sky_glsl_instance, sky_glsl_maps, sky_glsl_depth},
                                  .heeded = heeded,
                                  .begin = set_uniforms,
                                  .data = view};
    filters->failed = filters->failed || !sky_gl_painter_compile(&pass->painter, &shader, list, filters->err);
    if (!filters->failed)
        sky_gl_painter_draw(&pass->painter, &shader, list, filters->geometry, pass->textures);
}

void sky_gl_depth_pass_draw(sky_gl_depth_pass *pass, sky_gl_filters *filters, const sky_render_frame *frame,
                            int width, int height)
{
    static const float depth_of_the_sky[4] = {SKY_DRAWING_REACH};
    if (!sky_gl_filter_aim(filters, &pass->depths,
                           (sky_gl_target_spec){width, height, GL_R32F, .depth = true}))
        return;
    glClearBufferfv(GL_COLOR, 0, depth_of_the_sky);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    draw(pass, filters, &frame->view, &frame->opaque, 0);
    draw(pass, filters, &frame->view, &frame->cutouts, SKY_HAS_HOLES | SKY_HAS_TEXTURE | SKY_IS_TRIPLANAR);
    glDisable(GL_DEPTH_TEST);
}

static void blur(sky_gl_filters *filters, const sky_view *view, const sky_gl_target *from, sky_gl_target *to,
                 bool is_upward)
{
    GLuint program = sky_gl_filter_use(filters, &occlusion_recipe, BLUR);
    sky_gl_set_view(program, view);
    sky_gl_set_vec2(program, "heading", !is_upward, is_upward);
    sky_gl_filter_read(filters, "source", from);
    sky_gl_filter_run(filters, to, from->spec);
}

GLuint sky_gl_depth_pass_occlude(sky_gl_depth_pass *pass, sky_gl_filters *filters,
                                 const sky_render_frame *frame)
{
    GLuint program = sky_gl_filter_use(filters, &occlusion_recipe, 0);
    sky_gl_set_view(program, &frame->view);
    sky_gl_set_float(program, "radius", frame->environment->ao_radius);
    sky_gl_set_float(program, "strength", frame->environment->ao);
    sky_gl_filter_read(filters, "source", &pass->depths);
    sky_gl_filter_run(filters, &pass->occlusion,
                      (sky_gl_target_spec){pass->depths.spec.width, pass->depths.spec.height, GL_RG32F});
    blur(filters, &frame->view, &pass->occlusion, &pass->across, false);
    blur(filters, &frame->view, &pass->across, &pass->occlusion, true);
    return pass->occlusion.texture;
}
