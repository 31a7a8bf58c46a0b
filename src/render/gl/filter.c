#include "render/gl/filter.h"

#include <stdio.h>

enum { FIRST_UNIT = 24 };

void sky_gl_recipe_defines(const sky_gl_recipe *recipe, unsigned switches, char *text, size_t size)
{
    size_t length = 0;
    text[0] = '\0';
    for (int bit = 0; bit < SKY_GL_MOST_SWITCHES; bit++) {
        if (switches >> bit & 1)
            length += (size_t)snprintf(text + length, size - length, "#define %s\n", recipe->switches[bit]);
        assert(length < size);
    }
}

static GLuint compile(sky_gl_filters *filters, const sky_gl_recipe *recipe, unsigned switches)
{
    char defines[256];
    const char *pieces[SKY_COUNT(recipe->pieces) + 2] = {defines};
    sky_gl_recipe_defines(recipe, switches, defines, sizeof defines);
    memcpy(pieces + 1, recipe->pieces, sizeof recipe->pieces);

    GLuint program = 0;
    if (!sky_gl_program_build(&program, recipe->name, pieces, filters->err)) {
        filters->failed = true;
        glDeleteProgram(program);
        return 0;
    }
    struct sky_gl_filter *place = &filters->compiled[filters->compilations++ % SKY_GL_MOST_FILTERS];
    glDeleteProgram(place->program);
    *place = (struct sky_gl_filter){recipe, switches, program};
    return program;
}

static GLuint find(sky_gl_filters *filters, const sky_gl_recipe *recipe, unsigned switches)
{
    for (size_t i = 0; i < SKY_GL_MOST_FILTERS; i++) {
        if (filters->compiled[i].recipe == recipe && filters->compiled[i].switches == switches)
            return filters->compiled[i].program;
    }
    return filters->failed ? 0 : compile(filters, recipe, switches);
}

GLuint sky_gl_filter_use(sky_gl_filters *filters, const sky_gl_recipe *recipe, unsigned switches)
{
    filters->program = find(filters, recipe, switches);
    filters->inputs = 0;
    glUseProgram(filters->program);
    return filters->program;
}

void sky_gl_filter_read_texture(sky_gl_filters *filters, const char *name, GLenum kind, GLuint texture)
{
    sky_gl_set_texture(filters->program, name, FIRST_UNIT + filters->inputs++, kind, texture);
}

void sky_gl_filter_read(sky_gl_filters *filters, const char *name, const sky_gl_target *from)
{
    sky_gl_filter_read_texture(filters, name, sky_gl_target_texture_kind(from), from->texture);
}

bool sky_gl_filter_aim(sky_gl_filters *filters, sky_gl_target *to, sky_gl_target_spec spec)
{
    filters->failed = filters->failed || !sky_gl_target_prepare(to, spec, filters->err);
    if (!filters->failed)
        sky_gl_target_bind(to);
    return !filters->failed;
}

void sky_gl_filter_run(sky_gl_filters *filters, sky_gl_target *to, sky_gl_target_spec spec)
{
    if (!sky_gl_filter_aim(filters, to, spec))
        return;
    sky_gl_set_vec2(filters->program, "target_size", (float)spec.width, (float)spec.height);
    sky_gl_draw_screen(filters->geometry);
}
