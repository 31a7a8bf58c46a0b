#include "render/gl/scene_pass.h"

#include "shaders.h"

_Static_assert(sizeof(sky_lamp) == 64 && SKY_MAX_LAMPS == 64 && SKY_MAX_CASCADES == 4,
               "as the shaders have them");

bool sky_gl_scene_pass_start(sky_gl_scene_pass *pass, sky_error *err)
{
    /* Binding 0 is where a program looks for a uniform block unless it is told otherwise. */
    glGenBuffers(1, &pass->lamp_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, pass->lamp_buffer);
    return sky_gl_program_build(&pass->surface, "surface",
                                SKY_GLSL(sky_glsl_view, sky_glsl_instance, sky_glsl_fog, sky_glsl_environment,
                                         sky_glsl_shadow, sky_glsl_lighting, sky_glsl_surface),
                                err) &&
           sky_gl_program_build(&pass->grid, "grid", SKY_GLSL(sky_glsl_view, sky_glsl_grid), err);
}

void sky_gl_scene_pass_prepare(const sky_gl_scene_pass *pass, const sky_gl_shadow_pass *shadows,
                               const sky_render_frame *frame)
{
    const GLuint programs[] = {pass->surface, pass->grid};
    for (size_t i = 0; i < SKY_COUNT(programs); i++) {
        glUseProgram(programs[i]);
        sky_gl_set_view(programs[i], &frame->view);
        sky_gl_set_fog(programs[i], frame);
        sky_gl_set_environment(pass->environment, programs[i], frame);
    }

    glUseProgram(pass->surface);
    sky_gl_shadow_pass_expose(shadows, pass->surface, frame);
    sky_gl_set_int(pass->surface, "lamp_count", frame->lamps.count);
    glBindBuffer(GL_UNIFORM_BUFFER, pass->lamp_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(frame->lamps.items), frame->lamps.items, GL_STREAM_DRAW);
}

static void use(GLuint program, sky_gl_window window)
{
    glUseProgram(program);
    sky_gl_set_window(program, window);
}

void sky_gl_scene_pass_draw(const sky_gl_scene_pass *pass, const sky_gl_geometry *geometry,
                            const sky_render_frame *frame, sky_gl_window window, int round)
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    use(pass->surface, window);
    sky_gl_set_int(pass->surface, "noise_round", round);
    sky_gl_draw_list(geometry, &frame->opaque);

    /* The sky comes second, so that it is shaded only where it shows. */
    glDepthMask(GL_FALSE);
    sky_gl_draw_sky(pass->environment, geometry, frame, window);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (frame->grid) {
        use(pass->grid, window);
        sky_gl_draw_strip(geometry, 4);
    }
    glUseProgram(pass->surface);
    sky_gl_draw_list(geometry, &frame->see_through);

    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}

bool sky_gl_scene_pass_compile(sky_gl_scene_pass *pass, const sky_render_frame *frame, sky_error *err)
{
    (void)pass, (void)frame, (void)err;
    return true;
}

void sky_gl_scene_pass_free(sky_gl_scene_pass *pass)
{
    (void)pass;
}
