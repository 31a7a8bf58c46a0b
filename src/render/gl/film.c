#include "render/gl/film.h"

#include "shaders.h"

enum { MULTISAMPLED = 1, METER_SIDE = 16 };

/* Auto exposure goes this share of the way to a mean of middle grey, so that a night stays darker than a day.
 */
#define MIDDLE_GREY 0.22f
#define ADAPTATION 0.8f
#define MOST_STOPS 3.0f

static const sky_gl_recipe expose_recipe = {
    "expose", {sky_glsl_screen, sky_glsl_film, sky_glsl_expose}, {"MULTISAMPLED"}};
static const sky_gl_recipe meter_recipe = {"meter", {sky_glsl_screen, sky_glsl_film, sky_glsl_meter}};

void sky_gl_film_load(sky_gl_film *film, const sky_render_frame *frame)
{
    const sky_environment *environment = frame->environment;
    film->exposure = frame->style.debug_view == SKY_VIEW_FINAL
                         ? environment->exposure * exp2f(environment->exposure_compensation)
                         : 1;
}

void sky_gl_film_expose(sky_gl_film *film, sky_gl_filters *filters, const sky_gl_target *drawing, int round,
                        int rounds)
{
    const sky_gl_target_spec spec = drawing->spec;
    film->light = rounds == 1 && spec.samples == 1 ? drawing : &film->sum;
    if (film->light == drawing)
        return;

    GLuint program = sky_gl_filter_use(filters, &expose_recipe, spec.samples > 1 ? MULTISAMPLED : 0);
    sky_gl_set_int(program, "samples", spec.samples);
    sky_gl_set_float(program, "exposure", film->exposure);
    sky_gl_filter_read(filters, "drawing", drawing);
    if (round > 0)
        glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    sky_gl_filter_run(filters, &film->sum, (sky_gl_target_spec){spec.width, spec.height, GL_RGBA16F});
    glDisable(GL_BLEND);
}

void sky_gl_film_read(const sky_gl_film *film, sky_gl_filters *filters)
{
    sky_gl_filter_read(filters, "film", film->light);
    sky_gl_set_int(filters->program, "is_summed", film->light == &film->sum);
    sky_gl_set_float(filters->program, "exposure", film->exposure);
}

/* Of the light before it is exposed. */
static float mean_stops(sky_gl_film *film, sky_gl_filters *filters)
{
    struct {
        float stops, weight;
    } patches[METER_SIDE * METER_SIDE] = {0}, sum = {0};
    GLuint program = sky_gl_filter_use(filters, &meter_recipe, 0);
    sky_gl_film_read(film, filters);
    sky_gl_set_float(program, "exposure", 1);
    sky_gl_filter_run(filters, &film->patches, (sky_gl_target_spec){METER_SIDE, METER_SIDE, GL_RG32F});
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(0, 0, METER_SIDE, METER_SIDE, GL_RG, GL_FLOAT, patches);
    for (size_t i = 0; i < SKY_COUNT(patches); i++) {
        sum.stops += patches[i].stops;
        sum.weight += patches[i].weight;
    }
    return sum.stops / sum.weight;
}

void sky_gl_film_meter(sky_gl_film *film, sky_gl_filters *filters, const sky_render_frame *frame)
{
    float wanted = ADAPTATION * (log2f(MIDDLE_GREY) - mean_stops(film, filters));
    wanted = fminf(fmaxf(wanted, -MOST_STOPS), MOST_STOPS);

    /* While editing no time passes, and after a rewind there is nothing to go on from. */
    const float seconds = (float)(frame->time - film->time);
    const bool lags = frame->style.follows_last && film->has_metered && frame->time > 0 && seconds >= 0;
    film->stops =
        wanted + (lags ? (film->stops - wanted) * expf(-frame->environment->adaptation_speed * seconds) : 0);
    film->time = frame->time;
    film->has_metered = true;
    film->exposure *= exp2f(film->stops);
}
