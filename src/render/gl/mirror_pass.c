#include "render/gl/mirror_pass.h"

#include "render/effects.h"
#include "shaders.h"

enum { AROUND = 1 };

/* The soft reflections have this many rows in a picture of any size, so that their blur is a share of it. */
enum { SOFT_ROWS = 120 };

static const sky_gl_recipe mirror_recipe = {"mirror", {sky_glsl_view, sky_glsl_instance, sky_glsl_mirror}};
static const sky_gl_recipe smear_recipe = {"smear", {sky_glsl_screen, sky_glsl_smear}, {"AROUND"}};

static void draw_mirrors(const sky_gl_filters *filters, const sky_draw_list *list)
{
    sky_gl_load_instances(filters->geometry, list);
    for (size_t i = 0; i < list->batches.count; i++) {
        const sky_batch *batch = &list->batches.items[i];
        if (!sky_batch_mirrors(list, batch))
            continue;
        sky_gl_set_float(filters->program, "roughest_mirror", sky_mirror_limit(batch->state.finish));
        sky_gl_draw_batch(filters->geometry, batch);
    }
}

static void trace(sky_gl_mirror_pass *pass, sky_gl_filters *filters, const sky_render_frame *frame,
                  const sky_gl_target *depths)
{
    GLuint program = sky_gl_filter_use(filters, &mirror_recipe, 0);
    if (!sky_gl_filter_aim(filters, &pass->traced, pass->scene.spec))
        return;
    sky_gl_set_window(program, SKY_GL_WHOLE_PICTURE);
    sky_gl_set_view(program, &frame->view);
    sky_gl_filter_read(filters, "depths", depths);
    sky_gl_filter_read(filters, "scene", &pass->scene);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    draw_mirrors(filters, &frame->opaque);
    draw_mirrors(filters, &frame->see_through);
    glDisable(GL_DEPTH_TEST);
}

static void use_smear(sky_gl_filters *filters, unsigned switches, const sky_gl_target *from, float x, float y)
{
    sky_gl_set_vec2(sky_gl_filter_use(filters, &smear_recipe, switches), "stride", x, y);
    sky_gl_filter_read(filters, "source", from);
}

/* A rough floor stretches what it mirrors into upright streaks. */
static void soften(sky_gl_mirror_pass *pass, sky_gl_filters *filters)
{
    const sky_gl_target_spec sharp = pass->sharp.spec;
    const float shrinkage = fmaxf((float)sharp.height / SOFT_ROWS, 1), rows = (float)sharp.height / shrinkage;
    const sky_gl_target_spec soft = {(int)ceilf((float)sharp.width / shrinkage), (int)ceilf(rows),
                                     GL_RGBA16F};
    const float texel = rows / SOFT_ROWS;
    use_smear(filters, AROUND, &pass->sharp, shrinkage / 4, shrinkage / 4);
    sky_gl_filter_run(filters, &pass->smeared, soft);
    use_smear(filters, 0, &pass->smeared, 0.9f * texel, 0);
    sky_gl_filter_run(filters, &pass->soft, soft);
    use_smear(filters, 0, &pass->soft, 0, texel);
    sky_gl_filter_run(filters, &pass->smeared, soft);
    use_smear(filters, 0, &pass->smeared, 0, 2.5f * texel);
    sky_gl_filter_run(filters, &pass->soft, soft);
}

void sky_gl_mirror_pass_draw(sky_gl_mirror_pass *pass, sky_gl_filters *filters, const sky_render_frame *frame,
                             const sky_gl_target *depths)
{
    trace(pass, filters, frame, depths);
    use_smear(filters, AROUND, &pass->traced, 0.5f, 0.5f);
    sky_gl_filter_run(filters, &pass->sharp,
                      (sky_gl_target_spec){depths->spec.width, depths->spec.height, GL_RGBA16F});
    if (!filters->failed)
        soften(pass, filters);
}
