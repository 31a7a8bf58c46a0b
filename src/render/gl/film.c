#include "render/gl/film.h"

#include "shaders.h"

/* The glow is a blend of this many of the smallest levels, so its width is a share of the picture's. */
enum { GLOW_LEVELS = 6, SMALLEST_BLOOM_SIDE = 6 };

_Static_assert(SKY_TONEMAP_ACES == 0 && SKY_TONEMAP_AGX == 1 && SKY_TONEMAP_NEUTRAL == 2 &&
                   SKY_TONEMAP_FILMIC == 3,
               "as tonemap.glsl has them");

static bool build(GLuint *program, const char *name, const char *variant, const char *source, sky_error *err)
{
    return sky_gl_program_build(program, name, SKY_GLSL(sky_glsl_screen, sky_glsl_film, variant, source),
                                err);
}

bool sky_gl_film_start(sky_gl_film *film, sky_error *err)
{
    return build(&film->expose, "expose", "", sky_glsl_expose, err) &&
           build(&film->expose_samples, "expose", "#define MULTISAMPLED\n", sky_glsl_expose, err) &&
           build(&film->bloom_pick, "bloom", "#define PICK\n", sky_glsl_bloom, err) &&
           build(&film->bloom_shrink, "bloom", "#define SHRINK\n", sky_glsl_bloom, err) &&
           build(&film->bloom_grow, "bloom", "#define GROW\n", sky_glsl_bloom, err) &&
           build(&film->develop, "develop", sky_glsl_tonemap, sky_glsl_develop, err);
}

bool sky_gl_film_load(sky_gl_film *film, int width, int height, sky_error *err)
{
    if (!sky_gl_target_prepare(&film->light, (sky_gl_target_spec){width, height, GL_RGBA16F}, err) ||
        !sky_gl_target_prepare(&film->print, (sky_gl_target_spec){width, height, GL_RGBA8}, err))
        return false;
    sky_gl_target_bind(&film->light);
    glClear(GL_COLOR_BUFFER_BIT);
    return true;
}

/* Runs the program in use over `to`, with `from` as its source. */
static void filter(GLuint program, const sky_gl_geometry *geometry, const sky_gl_target *from,
                   const sky_gl_target *to)
{
    sky_gl_target_bind(to);
    sky_gl_set_texture(program, "source", 0, sky_gl_target_texture_kind(from), from->texture);
    sky_gl_draw_screen(geometry);
}

void sky_gl_film_expose(const sky_gl_film *film, const sky_gl_geometry *geometry,
                        const sky_gl_target *drawing, const sky_environment *environment)
{
    GLuint program = drawing->spec.samples > 1 ? film->expose_samples : film->expose;
    glUseProgram(program);
    sky_gl_set_int(program, "samples", drawing->spec.samples);
    sky_gl_set_float(program, "exposure", environment->exposure * exp2f(environment->exposure_compensation));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    filter(program, geometry, drawing, &film->light);
    glDisable(GL_BLEND);
}

/* The number of levels, or 0 on failure. */
static int prepare_bloom(sky_gl_film *film, sky_error *err)
{
    sky_gl_target_spec spec = film->light.spec;
    int count = 0;
    do {
        spec.width = (spec.width + 1) / 2;
        spec.height = (spec.height + 1) / 2;
        if (!sky_gl_target_prepare(&film->bloom[count++], spec, err))
            return 0;
    } while (count < SKY_GL_BLOOM_LEVELS && SKY_MIN(spec.width, spec.height) >= 2 * SMALLEST_BLOOM_SIDE);
    return count;
}

bool sky_gl_film_bloom(sky_gl_film *film, const sky_gl_geometry *geometry, const sky_environment *environment,
                       sky_error *err)
{
    int count = prepare_bloom(film, err);
    if (count == 0)
        return false;

    glUseProgram(film->bloom_pick);
    sky_gl_set_float(film->bloom_pick, "threshold", environment->bloom_threshold);
    filter(film->bloom_pick, geometry, &film->light, &film->bloom[0]);
    glUseProgram(film->bloom_shrink);
    for (int i = 1; i < count; i++)
        filter(film->bloom_shrink, geometry, &film->bloom[i - 1], &film->bloom[i]);

    int finest = SKY_MAX(count - GLOW_LEVELS, 0);
    glUseProgram(film->bloom_grow);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = count - 1; i > finest; i--)
        filter(film->bloom_grow, geometry, &film->bloom[i], &film->bloom[i - 1]);
    glDisable(GL_BLEND);
    film->glow = film->bloom[finest].texture;
    return true;
}

void sky_gl_film_develop(const sky_gl_film *film, const sky_gl_geometry *geometry,
                         const sky_environment *environment, sky_gl_window window)
{
    GLuint program = film->develop;
    glUseProgram(program);
    sky_gl_set_window(program, window);
    sky_gl_set_texture(program, "glow", 1, GL_TEXTURE_2D, environment->bloom_intensity > 0 ? film->glow : 0);
    sky_gl_set_float(program, "bloom_intensity", environment->bloom_intensity);
    sky_gl_set_int(program, "tonemap", environment->tonemap);
    sky_gl_set_float(program, "saturation", environment->saturation);
    sky_gl_set_float(program, "contrast", environment->contrast);
    sky_gl_set_float(program, "vignette", environment->vignette);
    filter(program, geometry, &film->light, &film->print);
}
