#include "render/gl/identity_pass.h"

#include "render/gl/program.h"
#include "shaders.h"

bool sky_gl_identity_pass_start(sky_gl_identity_pass *pass, sky_error *err)
{
    return sky_gl_program_build(&pass->program, "identity",
                                SKY_GLSL(sky_glsl_view, sky_glsl_instance, sky_glsl_identity), err);
}

static void draw(const sky_gl_identity_pass *pass, const sky_gl_geometry *geometry, const sky_frame *frame)
{
    sky_gl_target_bind(&pass->target);
    glUseProgram(pass->program);
    sky_gl_set_window(pass->program, SKY_GL_WHOLE_PICTURE);
    sky_gl_set_view(pass->program, &frame->view);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    sky_gl_draw_list(geometry, &frame->opaque);
    glDisable(GL_DEPTH_TEST);
}

static void mark_hidden(sky_frame *frame, const uint32_t *numbers, size_t count)
{
    sky_shape *shapes = frame->shapes.items;
    for (size_t i = 0; i < frame->opaque.instances.count; i++)
        shapes[frame->opaque.instances.items[i].shape].hidden = true;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] > 0 && numbers[i] <= frame->shapes.count)
            shapes[numbers[i] - 1].hidden = false;
    }
}

bool sky_gl_identity_pass_run(sky_gl_identity_pass *pass, const sky_gl_geometry *geometry, sky_frame *frame,
                              int width, int height, sky_error *err)
{
    if (!sky_gl_target_prepare(&pass->target, (sky_gl_target_spec){width, height, GL_RGBA8, .depth = true},
                               err))
        return false;
    size_t count = (size_t)width * height;
    uint32_t *numbers = calloc(count, sizeof(*numbers));
    if (!numbers)
        return sky_fail_memory(err);

    draw(pass, geometry, frame);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, numbers);
    mark_hidden(frame, numbers, count);
    free(numbers);
    return true;
}
