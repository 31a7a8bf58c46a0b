#include "render/gl/darkroom.h"

#include "render/grade.h"
#include "render/lut.h"
#include "shaders.h"

/* Developing */

_Static_assert(SKY_TONEMAP_ACES == 0 && SKY_TONEMAP_AGX == 1 && SKY_TONEMAP_NEUTRAL == 2 &&
                   SKY_TONEMAP_FILMIC == 3,
               "a tonemap is the number of its switch");

enum { BLOOM = 16, DEFOCUS = 32, LOOK = 64, LUT = 128 };

static const sky_gl_recipe develop_recipe = {
    "develop",
    {sky_glsl_screen, sky_glsl_film, sky_glsl_tonemap, sky_glsl_develop},
    {"ACES", "AGX", "NEUTRAL", "FILMIC", "BLOOM", "DEFOCUS", "LOOK", "LUT"},
};

/* For debug views. */
static const sky_environment ungraded = {.tonemap = SKY_TONEMAP_NONE, .saturation = 1, .contrast = 1};

static void set_look(GLuint program, const sky_look *look)
{
    sky_gl_set_float(program, "look_saturation", look->saturation);
    sky_gl_set_float(program, "look_punch", look->punch);
    sky_gl_set_vec3(program, "look_black", look->black);
    sky_gl_set_vec3(program, "look_white", look->white);
    sky_gl_set_vec3(program, "look_shadows", look->shadows);
    sky_gl_set_vec3(program, "look_highlights", look->highlights);
}

static void set_lut(sky_gl_darkroom *darkroom, sky_gl_filters *filters, const sky_lut *lut)
{
    if (!darkroom->lut || darkroom->lut_serial != lut->serial) {
        darkroom->lut_serial = lut->serial;
        sky_gl_texture_open(&darkroom->lut, GL_TEXTURE_3D, GL_CLAMP_TO_EDGE);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA16F, lut->size, lut->size, lut->size, 0, GL_RGB, GL_FLOAT,
                     lut->entries);
    }
    sky_gl_filter_read_texture(filters, "lut", GL_TEXTURE_3D, darkroom->lut);
    sky_gl_set_vec3(filters->program, "lut_low", lut->low);
    sky_gl_set_vec3(filters->program, "lut_high", lut->high);
}

static unsigned choose_development(const sky_environment *environment, const sky_lut *lut,
                                   const sky_effects *effects)
{
    unsigned switches = environment->tonemap == SKY_TONEMAP_NONE ? 0 : 1U << environment->tonemap;
    if (environment->look_strength > 0)
        switches |= lut ? LUT : environment->look != SKY_LOOK_NONE ? LOOK : 0;
    return switches | (effects->blooms ? BLOOM : 0) | (effects->defocuses ? DEFOCUS : 0);
}

static void use_developer(sky_gl_darkroom *darkroom, sky_gl_filters *filters, const sky_render_frame *frame,
                          const sky_effects *effects)
{
    const sky_environment *environment = effects->is_graded ? frame->environment : &ungraded;
    const unsigned switches = choose_development(environment, frame->lut, effects);
    GLuint program = sky_gl_filter_use(filters, &develop_recipe, switches);
    sky_gl_set_float(program, "bloom_intensity", environment->bloom_intensity);
    sky_gl_set_vec3(program, "white_balance", sky_white_balance(environment));
    sky_gl_set_float(program, "vignette", environment->vignette);
    sky_gl_set_float(program, "saturation", environment->saturation);
    sky_gl_set_float(program, "contrast", environment->contrast);
    sky_gl_set_float(program, "look_strength", environment->look_strength);
    if (switches & LOOK)
        set_look(program, sky_look_of(environment));
    if (switches & LUT)
        set_lut(darkroom, filters, frame->lut);
}

/* Retouching */

enum { SMOOTH = 1, SHARPEN = 2, FRINGES = 4, GRAIN = 8 };

/* At a chromaticAberration of 1, red lies this share of the way from the middle farther out than blue. */
#define WIDEST_FRINGE 0.016f

/* Each grain is gone in this many seconds. */
#define GRAIN_SECONDS (1.0 / 24)

static const sky_gl_recipe retouch_recipe = {
    "retouch", {sky_glsl_screen, sky_glsl_retouch}, {"SMOOTH", "SHARPEN", "FRINGES", "GRAIN"}};

int sky_gl_darkroom_reach(const sky_render_frame *frame, const sky_effects *effects)
{
    const float fringe = effects->fringes * WIDEST_FRINGE * (float)SKY_MAX(frame->width, frame->height) / 2;
    return (int)ceilf(fringe + 4 / effects->scale);
}

static const sky_gl_target *retouch(sky_gl_darkroom *darkroom, sky_gl_filters *filters, double time,
                                    const sky_effects *effects, sky_gl_window window)
{
    const unsigned switches = (effects->smooths_edges ? SMOOTH : 0) |
                              (effects->sharpening > 0 ? SHARPEN : 0) | (effects->fringes > 0 ? FRINGES : 0) |
                              (effects->grain > 0 ? GRAIN : 0);
    if (!switches)
        return &darkroom->developed;

    GLuint program = sky_gl_filter_use(filters, &retouch_recipe, switches);
    sky_gl_set_window(program, window);
    sky_gl_set_float(program, "sharpening", effects->sharpening);
    sky_gl_set_float(program, "fringe_width", effects->fringes * WIDEST_FRINGE / 2);
    sky_gl_set_float(program, "grain", effects->grain);
    sky_gl_set_int(program, "grain_seed", (int)fmod(time / GRAIN_SECONDS, 1e6));
    sky_gl_filter_read(filters, "source", &darkroom->developed);
    sky_gl_filter_run(filters, &darkroom->retouched, darkroom->developed.spec);
    return &darkroom->retouched;
}

static void enlarge(sky_gl_darkroom *darkroom, sky_gl_filters *filters, const sky_gl_target *print, int width,
                    int height)
{
    if (!sky_gl_filter_aim(filters, &darkroom->enlarged, (sky_gl_target_spec){width, height, GL_RGBA8}))
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, print->framebuffer);
    glBlitFramebuffer(0, 0, print->spec.width, print->spec.height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      GL_LINEAR);
    sky_gl_target_bind(&darkroom->enlarged);
}

void sky_gl_darkroom_print(sky_gl_darkroom *darkroom, sky_gl_filters *filters, const sky_gl_film *film,
                           const sky_gl_optics *optics, const sky_render_frame *frame,
                           const sky_effects *effects, const sky_gl_tile *tile)
{
    const sky_gl_target_spec spec = {film->light->spec.width, film->light->spec.height, GL_RGBA8};
    use_developer(darkroom, filters, frame, effects);
    sky_gl_set_window(filters->program, tile->window);
    sky_gl_film_read(film, filters);
    if (effects->blooms)
        sky_gl_filter_read(filters, "glow", optics->glow);
    if (effects->defocuses)
        sky_gl_filter_read(filters, "blurred", &optics->blurred);
    sky_gl_filter_run(filters, &darkroom->developed, spec);

    const sky_gl_target *print = retouch(darkroom, filters, frame->time, effects, tile->window);
    if (spec.width != tile->width || spec.height != tile->height)
        enlarge(darkroom, filters, print, tile->width, tile->height);
}
