#include "render/gl/optics.h"

#include "shaders.h"

/* Bloom */

/* The glow is a blend of this many of the smallest levels, so its width is a share of the picture's. */
enum { GLOW_LEVELS = 6, SMALLEST_BLOOM_SIDE = 6 };

enum { PICK = 1, SHRINK = 2, GROW = 4 };

static const sky_gl_recipe bloom_recipe = {
    "bloom", {sky_glsl_screen, sky_glsl_film, sky_glsl_bloom}, {"PICK", "SHRINK", "GROW"}};

static bool can_shrink(const sky_gl_target *level)
{
    return SKY_MIN(level->spec.width, level->spec.height) >= 2 * SMALLEST_BLOOM_SIDE;
}

void sky_gl_optics_bloom(sky_gl_optics *optics, sky_gl_filters *filters, const sky_gl_film *film,
                         const sky_environment *environment)
{
    sky_gl_target *levels = optics->bloom;
    sky_gl_set_float(sky_gl_filter_use(filters, &bloom_recipe, PICK), "threshold",
                     environment->bloom_threshold);
    sky_gl_film_read(film, filters);
    sky_gl_filter_run(filters, &levels[0], sky_gl_half_of(film->light->spec, GL_RGBA16F));

    int last = 0;
    for (; last + 1 < SKY_GL_BLOOM_LEVELS && can_shrink(&levels[last]); last++) {
        sky_gl_filter_use(filters, &bloom_recipe, SHRINK);
        sky_gl_filter_read(filters, "source", &levels[last]);
        sky_gl_filter_run(filters, &levels[last + 1], sky_gl_half_of(levels[last].spec, GL_RGBA16F));
    }

    const int finest = SKY_MAX(last + 1 - GLOW_LEVELS, 0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = last; i > finest; i--) {
        sky_gl_filter_use(filters, &bloom_recipe, GROW);
        sky_gl_filter_read(filters, "source", &levels[i]);
        sky_gl_filter_run(filters, &levels[i - 1], levels[i - 1].spec);
    }
    glDisable(GL_BLEND);
    optics->glow = &levels[finest];
}

/* Focus */

enum { MEASURE = 1, DEPTH_OF_FIELD = 2, GATHER = 4, FILL = 8 };
enum { TAPS = 56, HASTY_TAPS = 16 };

/* In meters, for a sensor 24 mm high. Games take in a wide view, and a true lens for that would blur nothing.
 */
#define HALF_SENSOR 0.012f
#define SHORTEST_LENS 0.05f

static const sky_gl_recipe focus_recipe = {"focus",
                                           {sky_glsl_screen, sky_glsl_film, sky_glsl_focus},
                                           {"MEASURE", "DEPTH_OF_FIELD", "GATHER", "FILL"}};

static void set_lens(GLuint program, const sky_render_frame *frame)
{
    const sky_view *view = &frame->view;
    sky_gl_set_float(program, "aperture", fmaxf(frame->style.lens.aperture, 0.01f));
    sky_gl_set_float(program, "focus_distance", frame->style.lens.focus_distance);
    sky_gl_set_float(program, "tilt_shift", frame->style.lens.tilt_shift);
    sky_gl_set_float(program, "focal_length",
                     view->orthographic ? SHORTEST_LENS
                                        : fmaxf(HALF_SENSOR / view->half_height, SHORTEST_LENS));
}

void sky_gl_optics_defocus(sky_gl_optics *optics, sky_gl_filters *filters, const sky_gl_film *film,
                           const sky_gl_target *depths, const sky_render_frame *frame,
                           const sky_effects *effects)
{
    const sky_gl_target_spec spec = sky_gl_half_of(film->light->spec, GL_RGBA16F);
    set_lens(sky_gl_filter_use(filters, &focus_recipe,
                               MEASURE | (effects->has_depth_of_field ? DEPTH_OF_FIELD : 0)),
             frame);
    sky_gl_film_read(film, filters);
    sky_gl_filter_read(filters, "depths", depths);
    sky_gl_filter_run(filters, &optics->blurred, spec);

    sky_gl_set_int(sky_gl_filter_use(filters, &focus_recipe, GATHER), "taps",
                   effects->is_hasty ? HASTY_TAPS : TAPS);
    sky_gl_filter_read(filters, "source", &optics->blurred);
    sky_gl_filter_run(filters, &optics->gathered, spec);

    sky_gl_filter_use(filters, &focus_recipe, FILL);
    sky_gl_filter_read(filters, "source", &optics->gathered);
    sky_gl_filter_run(filters, &optics->blurred, spec);
}
