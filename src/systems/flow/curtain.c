/* What covers the picture during a transition. */
#include "brushes.h"
#include "render/sketch.h"
#include "systems/animation/stills.h"
#include "systems/flow/state.h"

void sky_curtain_free(sky_curtain *curtain)
{
    sky_afterimage *afterimage = curtain->afterimage;
    if (afterimage && --afterimage->users == 0) {
        sky_scene_destroy(afterimage->scene);
        free(afterimage);
    }
    *curtain = (sky_curtain){0};
}

void sky_curtain_begin_fade(sky_curtain *curtain, sky_transition fade)
{
    const uint64_t level = curtain->transition.kind == SKY_FADE
                               ? (uint64_t)curtain->level * fade.ticks / curtain->transition.ticks
                               : 0;
    sky_curtain_free(curtain);
    *curtain = (sky_curtain){fade, (uint32_t)level};
}

/* Without memory for the copy, a crossfade is a cut. */
void sky_curtain_drop(sky_curtain *curtain, sky_transition transition, sky_sim *sim)
{
    sky_curtain_free(curtain);
    *curtain = (sky_curtain){transition, transition.ticks, transition.ticks};
    sky_scene *copy = transition.kind == SKY_CROSSFADE ? sky_scene_clone(sky_sim_scene(sim)) : NULL;
    if (copy)
        sky_animators_hold_still(sim, copy);
    curtain->afterimage = copy ? malloc(sizeof *curtain->afterimage) : NULL;
    if (curtain->afterimage)
        *curtain->afterimage = (sky_afterimage){copy, 1};
    else
        sky_scene_destroy(copy);
}

/* It lasts a tick beyond its last step, for the frames that show the way there. */
void sky_curtain_move(sky_curtain *curtain, bool closes)
{
    curtain->level_before = curtain->level;
    if (closes)
        curtain->level += curtain->level < curtain->transition.ticks;
    else if (curtain->level > 0)
        curtain->level--;
    else if (curtain->transition.kind != SKY_NO_TRANSITION)
        sky_curtain_free(curtain);
}

void sky_curtain_paint(sky_sketch *sketch, const void *state)
{
    static const sky_brush brush = {"curtain", sky_glsl_curtain};
    const sky_curtain *curtain = state ? &((const sky_flow *)state)->curtain : NULL;
    if (!curtain || curtain->transition.kind != SKY_FADE)
        return;
    sky_color color = curtain->transition.color;
    color.a *= sky_curtain_opacity(curtain, sketch->alpha);
    sky_sketch_stroke(sketch, &(sky_stroke){&brush, .on_screen = true, .layer = INT32_MAX});
    sky_sketch_quad(
        sketch,
        &(sky_quad){.across.x = (float)sketch->width, .down.y = (float)sketch->height, .color = color});
}

sky_scene *sky_curtain_afterimage(const void *state, double alpha, float *opacity)
{
    const sky_curtain *curtain = &((const sky_flow *)state)->curtain;
    *opacity = sky_curtain_opacity(curtain, alpha);
    return curtain->afterimage && *opacity > 0 ? curtain->afterimage->scene : NULL;
}
