#include "render/effects.h"

enum { BALANCED_SAMPLES = 4 };

#define FAST_SCALE 0.5f
#define SMALLEST_SCALE 0.1f

float sky_mirror_limit(const sky_finish *finish)
{
    if (finish->features & (SKY_IS_UNLIT | SKY_IS_TOON))
        return 0;
    return finish->features & (SKY_HAS_ORM_MAP | SKY_HAS_CLEARCOAT) ? 2 : SKY_ROUGHEST_MIRROR;
}

bool sky_batch_mirrors(const sky_draw_list *list, const sky_batch *batch)
{
    const float limit = sky_mirror_limit(batch->state.finish);
    for (size_t i = batch->first; i < batch->first + batch->count; i++) {
        if (list->instances.items[i].roughness < limit)
            return true;
    }
    return false;
}

static bool has_mirror(const sky_draw_list *list)
{
    for (size_t i = 0; i < list->batches.count; i++) {
        if (sky_batch_mirrors(list, &list->batches.items[i]))
            return true;
    }
    return false;
}

static bool has_solids(const sky_render_frame *frame)
{
    return frame->opaque.instances.count + frame->cutouts.instances.count > 0;
}

/* Sprites and text alone are cheap to draw, and would suffer most from fewer pixels. */
static float choose_scale(const sky_render_frame *frame)
{
    if (frame->style.render_scale > 0)
        return SKY_CLAMP(frame->style.render_scale, SMALLEST_SCALE, 1);
    bool saves = frame->style.quality == SKY_QUALITY_FAST && frame->shapes.count > 0;
    return fminf(frame->environment->render_scale, saves ? FAST_SCALE : 1);
}

static int choose_samples(const sky_render_frame *frame)
{
    const sky_quality quality = frame->style.quality;
    return quality == SKY_QUALITY_FAST       ? 1
           : quality == SKY_QUALITY_BALANCED ? SKY_MIN(frame->samples, BALANCED_SAMPLES)
                                             : frame->samples;
}

static void choose_finish(sky_effects *effects, const sky_render_frame *frame)
{
    const sky_environment *environment = frame->environment;
    effects->meters = environment->auto_exposure;
    effects->blooms = environment->bloom_intensity > 0;
    effects->has_depth_of_field = frame->style.lens.aperture > 0 && has_solids(frame);
    effects->defocuses = effects->has_depth_of_field || frame->style.lens.tilt_shift > 0;
    effects->smooths_edges = effects->is_hasty && environment->taa && frame->shapes.count > 0;
    effects->sharpening = effects->is_hasty ? 0 : environment->sharpen;
    effects->fringes = environment->chromatic_aberration;
    effects->grain = environment->grain;
}

sky_effects sky_effects_of(const sky_render_frame *frame)
{
    const sky_style *style = &frame->style;
    const sky_debug_view view = style->debug_view;
    sky_effects effects = {
        .scale = choose_scale(frame),
        .samples = choose_samples(frame),
        .is_hasty = style->quality == SKY_QUALITY_FAST,
        .is_graded = view == SKY_VIEW_FINAL,
    };
    if (effects.is_graded)
        choose_finish(&effects, frame);

    const bool has_depth = has_solids(frame);
    const bool is_lit = effects.is_graded || view == SKY_VIEW_LIGHTING || view == SKY_VIEW_SPECULAR;
    effects.occludes =
        has_depth && frame->environment->ao > 0 && (view == SKY_VIEW_AO || (is_lit && !effects.is_hasty));
    effects.mirrors = has_depth && frame->environment->ssr > 0 && effects.is_graded && !style->clay &&
                      style->quality == SKY_QUALITY_FULL &&
                      (has_mirror(&frame->opaque) || has_mirror(&frame->see_through));
    return effects;
}
