#include "render/gl/environment.h"

#include "render/radiance.h"
#include "shaders.h"

bool sky_gl_environment_start(sky_gl_environment *environment, sky_error *err)
{
    return sky_gl_program_build(
        &environment->sky, "sky",
        SKY_GLSL(sky_glsl_screen, sky_glsl_view, sky_glsl_fog, sky_glsl_environment, sky_glsl_sky), err);
}

void sky_gl_set_fog(GLuint program, const sky_render_frame *frame)
{
    const sky_environment *environment = frame->environment;
    sky_gl_set_vec3(program, "fog_color", sky_radiance(environment->fog_color, 1));
    sky_gl_set_float(program, "fog_density", environment->fog_density);
    sky_gl_set_float(program, "fog_height", environment->fog_height);
}

void sky_gl_set_environment(const sky_gl_environment *pass __attribute__((unused)), GLuint program,
                            const sky_render_frame *frame)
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
}

void sky_gl_draw_sky(const sky_gl_environment *environment, const sky_gl_geometry *geometry,
                     const sky_render_frame *frame, sky_gl_window window)
{
    GLuint program = environment->sky;
    glUseProgram(program);
    sky_gl_set_window(program, window);
    sky_gl_set_view(program, &frame->view);
    sky_gl_set_fog(program, frame);
    sky_gl_set_environment(environment, program, frame);
    sky_gl_draw_screen(geometry);
}
