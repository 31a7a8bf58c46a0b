#include "render/gl/scene_pass.h"

#include "render/radiance.h"
#include "shaders.h"

_Static_assert(sizeof(sky_lamp) == 64 && SKY_MAX_LAMPS == 64 && SKY_MAX_CASCADES == 4,
               "as the shaders have them");

bool sky_gl_scene_pass_start(sky_gl_scene_pass *pass, sky_error *err)
{
    /* Binding 0 is where a program looks for a uniform block unless it is told otherwise. */
    glGenBuffers(1, &pass->lamp_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, pass->lamp_buffer);
    return sky_gl_program_build(&pass->surface, "surface",
                                SKY_GLSL(sky_glsl_view, sky_glsl_instance, sky_glsl_environment,
                                         sky_glsl_shadow, sky_glsl_lighting, sky_glsl_surface),
                                err) &&
           sky_gl_program_build(&pass->sky, "sky",
                                SKY_GLSL(sky_glsl_screen, sky_glsl_view, sky_glsl_environment, sky_glsl_sky),
                                err) &&
           sky_gl_program_build(&pass->grid, "grid", SKY_GLSL(sky_glsl_view, sky_glsl_grid), err);
}

static void set_environment(GLuint program, const sky_frame *frame)
{
    const sky_environment *environment = frame->environment;
    sky_gl_set_vec3(program, "sky_top", sky_radiance(environment->sky_top, 1));
    sky_gl_set_vec3(program, "sky_horizon", sky_radiance(environment->sky_horizon, 1));
    sky_gl_set_vec3(program, "ground", sky_radiance(environment->ground, 1));
    sky_gl_set_float(program, "ambient", environment->ambient);
    sky_gl_set_float(program, "reflections", environment->reflections);
    sky_gl_set_float(program, "bounce", environment->gi);
    sky_gl_set_vec3(program, "toward_sun", frame->sun.direction);
    sky_gl_set_vec3(program, "sun_radiance", frame->sun.radiance);
    sky_gl_set_float(program, "sun_size", environment->sun_size);
    sky_gl_set_vec3(program, "fog_color", sky_radiance(environment->fog_color, 1));
    sky_gl_set_float(program, "fog_density", environment->fog_density);
    sky_gl_set_float(program, "fog_height", environment->fog_height);
}

void sky_gl_scene_pass_prepare(const sky_gl_scene_pass *pass, const sky_gl_shadow_pass *shadows,
                               const sky_frame *frame)
{
    const GLuint programs[] = {pass->surface, pass->sky, pass->grid};
    for (size_t i = 0; i < SKY_COUNT(programs); i++) {
        glUseProgram(programs[i]);
        sky_gl_set_view(programs[i], &frame->view);
        set_environment(programs[i], frame);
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
                            const sky_frame *frame, sky_gl_window window, int round)
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    use(pass->surface, window);
    sky_gl_set_int(pass->surface, "noise_round", round);
    sky_gl_draw_list(geometry, &frame->opaque);

    /* The sky comes second, so that it is shaded only where it shows. */
    glDepthMask(GL_FALSE);
    use(pass->sky, window);
    sky_gl_draw_screen(geometry);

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
