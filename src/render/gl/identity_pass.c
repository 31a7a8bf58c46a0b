#include "render/gl/identity_pass.h"

#include "render/gl/program.h"
#include "shaders.h"

bool sky_gl_identity_pass_start(sky_gl_identity_pass *pass, sky_error *err)
{
    return sky_gl_program_build(&pass->program, "identity",
                                SKY_GLSL(sky_glsl_view, sky_glsl_instance, sky_glsl_identity), err);
}

bool sky_gl_identity_pass_read(sky_gl_identity_pass *pass, const sky_gl_geometry *geometry,
                               const sky_view *view, const sky_draw_list *list, sky_shape_map *map,
                               sky_error *err)
{
    sky_gl_target_spec spec = {map->width, map->height, GL_RGBA8, .depth = true};
    if (!sky_gl_target_prepare(&pass->target, spec, err))
        return false;
    map->numbers = calloc((size_t)map->width * map->height, sizeof(*map->numbers));
    if (!map->numbers)
        return sky_fail_memory(err);

    sky_gl_target_bind(&pass->target);
    glUseProgram(pass->program);
    sky_gl_set_window(pass->program, SKY_GL_WHOLE_PICTURE);
    sky_gl_set_view(pass->program, view);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    sky_gl_draw_list(geometry, list);
    glDisable(GL_DEPTH_TEST);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(0, 0, map->width, map->height, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, map->numbers);
    return true;
}

static void mark_all(sky_shape *shapes, const sky_draw_list *list, bool hidden)
{
    for (size_t i = 0; i < list->instances.count; i++)
        shapes[list->instances.items[i].shape].hidden = hidden;
}

static void mark_hidden(sky_render_frame *frame, const uint32_t *numbers, size_t count)
{
    sky_shape *shapes = frame->shapes.items;
    mark_all(shapes, &frame->opaque, true);
    mark_all(shapes, &frame->cutouts, false); /* a tree's leaves may show where its trunk does not */
    mark_all(shapes, &frame->see_through, false);
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] > 0 && numbers[i] <= frame->shapes.count)
            shapes[numbers[i] - 1].hidden = false;
    }
}

bool sky_gl_identity_pass_run(sky_gl_identity_pass *pass, const sky_gl_geometry *geometry,
                              sky_render_frame *frame, int width, int height, sky_error *err)
{
    sky_shape_map map = {width, height};
    if (!sky_gl_identity_pass_read(pass, geometry, &frame->view, &frame->opaque, &map, err))
        return false;
    mark_hidden(frame, map.numbers, (size_t)width * height);
    free(map.numbers);
    return true;
}
