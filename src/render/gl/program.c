#include "render/gl/program.h"

#include "shaders.h"

enum { MAX_PIECES = 48 };

static bool attach_stage(GLuint program, GLenum stage, const char *const *pieces, char *log, int log_size)
{
    const char *sources[MAX_PIECES] = {
        "#version 330 core\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
        sky_glsl_common,
    };
    int count = 3;
    for (; *pieces; pieces++) {
        assert(count < MAX_PIECES);
        sources[count++] = *pieces;
    }

    GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log_size, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

bool sky_gl_program_build(GLuint *program, const char *name, const char *const *pieces, sky_error *err)
{
    char log[sizeof(err->message)] = "";
    GLint linked = 0;
    *program = glCreateProgram();
    if (attach_stage(*program, GL_VERTEX_SHADER, pieces, log, sizeof(log)) &&
        attach_stage(*program, GL_FRAGMENT_SHADER, pieces, log, sizeof(log))) {
        glLinkProgram(*program);
        glGetProgramiv(*program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(*program, sizeof(log), NULL, log);
    }
    return linked || sky_fail(err, SKY_ERR_RENDER_FAILED, "the driver rejects the %s shader: %s", name, log);
}

void sky_gl_set_int(GLuint program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

void sky_gl_set_float(GLuint program, const char *name, float value)
{
    glUniform1f(glGetUniformLocation(program, name), value);
}

void sky_gl_set_vec2(GLuint program, const char *name, float x, float y)
{
    glUniform2f(glGetUniformLocation(program, name), x, y);
}

void sky_gl_set_vec3(GLuint program, const char *name, sky_vec3 value)
{
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void sky_gl_set_texture(GLuint program, const char *name, int unit, GLenum kind, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
    sky_gl_set_int(program, name, unit);
}

void sky_gl_set_window(GLuint program, sky_gl_window window)
{
    sky_gl_set_vec2(program, "window_scale", window.scale_x, window.scale_y);
    sky_gl_set_vec2(program, "window_shift", window.shift_x, window.shift_y);
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    sky_gl_set_vec2(program, "target_size", (float)viewport[2], (float)viewport[3]);
}

void sky_gl_set_view(GLuint program, const sky_view *view)
{
    sky_gl_set_vec3(program, "eye", view->eye);
    sky_gl_set_vec3(program, "view_right", view->right);
    sky_gl_set_vec3(program, "view_up", view->up);
    sky_gl_set_vec3(program, "view_forward", view->forward);
    sky_gl_set_vec2(program, "view_half_size", view->half_width, view->half_height);
    sky_gl_set_float(program, "view_near", view->near);
    sky_gl_set_float(program, "view_far", view->far);
    sky_gl_set_int(program, "orthographic", view->orthographic);
}
